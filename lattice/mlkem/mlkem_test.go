package mlkem_test

import (
	"bytes"
	"crypto"
	"crypto/sha3"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kem"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
)

type privateKey interface {
	crypto.Decapsulator
	Bytes() []byte
	Public() crypto.PublicKey
	Equal(crypto.PrivateKey) bool
	Wipe()
}

type publicKey interface {
	crypto.Encapsulator
	Equal(crypto.PublicKey) bool
}

// A set is the API of one parameter set.
type set struct {
	*kem.Params
	publicSize, ciphertextSize int

	generate    func() (privateKey, error)
	newPrivate  func([]byte) (privateKey, error)
	newPublic   func([]byte) (publicKey, error)
	zeroPrivate []privateKey // nil, and the zero value
	zeroPublic  []publicKey
}

func newSet[D, E any, PD interface {
	*D
	privateKey
}, PE interface {
	*E
	publicKey
}](p *kem.Params, publicSize, ciphertextSize int, generate func() (PD, error), newPrivate func([]byte) (PD, error), newPublic func([]byte) (PE, error)) set {
	return set{p, publicSize, ciphertextSize,
		func() (privateKey, error) { return generate() },
		func(b []byte) (privateKey, error) { return newPrivate(b) },
		func(b []byte) (publicKey, error) { return newPublic(b) },
		[]privateKey{PD(nil), PD(new(D))}, []publicKey{PE(nil), PE(new(E))}}
}

var sets = []set{
	newSet(kem.MLKEM512, mlkem.EncapsulationKeySize512, mlkem.CiphertextSize512,
		mlkem.GenerateKey512, mlkem.NewDecapsulationKey512, mlkem.NewEncapsulationKey512),
	newSet(kem.MLKEM768, mlkem.EncapsulationKeySize768, mlkem.CiphertextSize768,
		mlkem.GenerateKey768, mlkem.NewDecapsulationKey768, mlkem.NewEncapsulationKey768),
	newSet(kem.MLKEM1024, mlkem.EncapsulationKeySize1024, mlkem.CiphertextSize1024,
		mlkem.GenerateKey1024, mlkem.NewDecapsulationKey1024, mlkem.NewEncapsulationKey1024),
}

func eachSet(t *testing.T, test func(*testing.T, set)) {
	for _, s := range sets {
		t.Run(s.String(), func(t *testing.T) { test(t, s) })
	}
}

// eachKernel is eachSet on every kernel of the ring and of the batched Keccak.
func eachKernel(t *testing.T, test func(*testing.T, set)) {
	testutil.EachKernel(t, func(t *testing.T) { eachSet(t, test) }, backend.MLKEM, backend.SHAKEBatch)
}

// key returns a key that the test's name determines.
func (s set) key(t testing.TB) privateKey {
	return must(s.newPrivate(testutil.NewRand(t).Bytes(mlkem.SeedSize)))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same(t testing.TB, what string, got, want []byte) {
	t.Helper()
	if !bytes.Equal(got, want) {
		t.Fatalf("%s is %x, want %x", what, got, want)
	}
}

func wantError(t testing.TB, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Fatalf("error %v, want one with %q", err, cause)
	}
}

// stride thins a long loop out for an emulator.
func stride() int {
	if testing.Short() {
		return 97
	}
	return 1
}

// rejection is the key that a wrong ciphertext gives.
func rejection(dk privateKey, ciphertext []byte) []byte {
	return sha3.SumSHAKE256(slices.Concat(dk.Bytes()[32:], ciphertext), mlkem.SharedKeySize)
}

func TestRoundTrip(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		dk := must(s.generate())
		public := dk.Encapsulator().Bytes()
		ek := must(s.newPublic(public))
		same(t, "the parsed key", ek.Bytes(), public)
		shared, c := ek.Encapsulate()
		if len(public) != s.publicSize || len(c) != s.ciphertextSize || len(shared) != mlkem.SharedKeySize {
			t.Errorf("lengths %d, %d and %d", len(public), len(c), len(shared))
		}
		same(t, "the shared key", must(dk.Decapsulate(c)), shared)
		same(t, "the shared key, from the seed", must(must(s.newPrivate(dk.Bytes())).Decapsulate(c)), shared)
		if again, _ := ek.Encapsulate(); bytes.Equal(again, shared) || dk.Equal(must(s.generate())) {
			t.Error("the randomness repeats")
		}
	})
}

func TestImplicitRejection(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		dk := s.key(t)
		_, valid := dk.Encapsulator().Encapsulate()
		_, foreign := must(s.generate()).Encapsulator().Encapsulate()
		check := func(what string, c []byte) { same(t, what, must(dk.Decapsulate(c)), rejection(dk, c)) }
		check("the key of another's ciphertext", foreign)
		check("the key of zeros", make([]byte, len(valid)))
		check("the key of ones", bytes.Repeat([]byte{0xff}, len(valid)))
		for i := 0; i < len(valid); i += stride() {
			c := bytes.Clone(valid)
			c[i] ^= 1 << (i % 8)
			check(fmt.Sprint("the key with a wrong byte ", i), c)
		}
	})
}

// withCoefficient returns a public key with one coefficient replaced.
func withCoefficient(public []byte, at, value int) []byte {
	b := bytes.Clone(public)
	for i := range 12 {
		bit := 12*at + i
		b[bit/8] = b[bit/8]&^(1<<(bit%8)) | byte(value>>i&1<<(bit%8))
	}
	return b
}

func TestCoefficientsMustBeBelowQ(t *testing.T) {
	const q = 3329
	testutil.EachKernel(t, func(t *testing.T) {
		eachSet(t, func(t *testing.T, s set) {
			public := s.key(t).Encapsulator().Bytes()
			for at := 0; at < (len(public)-32)*8/12; at += stride() {
				largest := withCoefficient(public, at, q-1)
				same(t, "the parsed key", must(s.newPublic(largest)).Bytes(), largest)
				// The second value takes each from q to 4095 somewhere.
				for _, value := range []int{q, 4095 - at%(4096-q)} {
					_, err := s.newPublic(withCoefficient(public, at, value))
					wantError(t, err, "coefficient is not below q")
				}
			}
		})
	}, backend.MLKEM)
}

func TestWrongLengths(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		dk := s.key(t)
		try := func(what string, size int, use func([]byte) error) {
			for _, n := range []int{0, 1, 32, size - 1, size + 1, size + 384, 1 << 16} {
				wantError(t, use(make([]byte, n)), fmt.Sprintf("%s %s length %d, want %d", s, what, n, size))
			}
		}
		try("seed", mlkem.SeedSize, func(b []byte) error { _, err := s.newPrivate(b); return err })
		try("encapsulation key", s.publicSize, func(b []byte) error { _, err := s.newPublic(b); return err })
		try("ciphertext", s.ciphertextSize, func(b []byte) error { _, err := dk.Decapsulate(b); return err })
		try("decapsulation key", s.LongKeySize(), func(b []byte) error { _, err := kem.ParseLongKey(s.Params, b); return err })
		if kem.LongKey(s.Params, make([]byte, 63)) != nil {
			t.Error("a short seed has a long form")
		}
	})
}

func TestStaysInsideItsInputs(t *testing.T) {
	region := testutil.NewGuarded(t, 4096)
	eachKernel(t, func(t *testing.T, s set) {
		dk := s.key(t)
		for _, place := range testutil.Placements {
			shared, c := must(s.newPublic(place(region, dk.Encapsulator().Bytes()))).Encapsulate()
			placed := place(region, c)
			same(t, "the shared key", must(dk.Decapsulate(placed)), shared)
			same(t, "the ciphertext afterwards", placed, c)
		}
	})
}

func TestAllocations(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		dk := s.key(t)
		ek := dk.Encapsulator()
		_, c := ek.Encapsulate()
		if n := testing.AllocsPerRun(10, func() { dk.Decapsulate(c) }); n > 1 {
			t.Errorf("Decapsulate allocates %v times for one result", n)
		}
		if n := testing.AllocsPerRun(10, func() { ek.Encapsulate() }); n > 2 {
			t.Errorf("Encapsulate allocates %v times for two results", n)
		}
	})
}

func FuzzEncapsulationKey(f *testing.F) {
	for _, s := range sets {
		public := s.key(f).Encapsulator().Bytes()
		f.Add(public)
		f.Add(withCoefficient(public, 300, 3329))
	}
	f.Fuzz(func(t *testing.T, b []byte) {
		for _, s := range sets {
			valid := len(b) == s.publicSize
			for i := 0; valid && i < len(b)-32; i += 3 {
				valid = int(b[i])|int(b[i+1]&15)<<8 < 3329 && int(b[i+1])>>4|int(b[i+2])<<4 < 3329
			}
			ek, err := s.newPublic(b)
			if valid != (err == nil) {
				t.Fatalf("%s: valid is %v, error %v", s, valid, err)
			}
			if valid {
				same(t, "the parsed key", ek.Bytes(), b)
				ek.Encapsulate()
			}
		}
	})
}

func FuzzCiphertext(f *testing.F) {
	var keys []privateKey
	for _, s := range sets {
		keys = append(keys, s.key(f))
		f.Add(testutil.NewRand(f).Bytes(s.ciphertextSize))
	}
	f.Fuzz(func(t *testing.T, c []byte) {
		for i, s := range sets {
			shared, err := keys[i].Decapsulate(c)
			if len(c) == s.ciphertextSize {
				same(t, "the shared key", shared, rejection(keys[i], c))
			} else {
				wantError(t, err, "ciphertext length")
			}
		}
	})
}
