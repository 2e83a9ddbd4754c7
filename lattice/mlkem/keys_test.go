package mlkem_test

import (
	"bytes"
	cryptorand "crypto/rand"
	"crypto/sha3"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"sync"
	"testing"
	"testing/iotest"

	"github.com/ctcrypto/ctcrypto/internal/lattice/kem"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
)

func TestEqual(t *testing.T) {
	seed := testutil.NewRand(t).Bytes(mlkem.SeedSize)
	for i, s := range sets {
		dk := must(s.newPrivate(seed))
		ek := dk.Public().(publicKey)
		for j, other := range sets {
			key := must(other.newPrivate(seed))
			if dk.Equal(key) != (i == j) || ek.Equal(must(other.newPublic(key.Encapsulator().Bytes()))) != (i == j) {
				t.Errorf("%s and %s, from one seed, compare wrongly", s, other)
			}
		}
		for _, at := range []int{0, mlkem.SeedSize - 1} { // in d, and in z
			near := bytes.Clone(seed)
			near[at] ^= 1
			if dk.Equal(must(s.newPrivate(near))) {
				t.Errorf("%s: Equal ignores byte %d of the seed", s, at)
			}
		}
		public := ek.Bytes()
		otherRho := slices.Concat(public[:len(public)-1], []byte{^public[len(public)-1]})
		zero, one := must(s.newPublic(withCoefficient(public, 511, 0))), must(s.newPublic(withCoefficient(public, 511, 1)))
		if ek.Equal(must(s.newPublic(otherRho))) || zero.Equal(one) || ek.Equal(nil) || dk.Equal(nil) || dk.Equal(ek) {
			t.Errorf("%s: different keys are equal", s)
		}
	}
}

func TestKeysShareNoMemory(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		want := s.key(t)
		seed, public := want.Bytes(), want.Encapsulator().Bytes()
		dk, ek := must(s.newPrivate(seed)), must(s.newPublic(public))
		for _, b := range [][]byte{seed, public, dk.Bytes(), ek.Bytes()} {
			clear(b)
		}
		if !dk.Equal(s.key(t)) || !ek.Equal(want.Public()) {
			t.Error("clearing an argument or a result changed a key")
		}
	})
}

func TestZeroKeys(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		good := s.key(t)
		for _, dk := range s.zeroPrivate {
			_, err := dk.Decapsulate(make([]byte, s.ciphertextSize))
			wantError(t, err, "uninitialised")
			if dk.Bytes() != nil || dk.Public() != nil || dk.Encapsulator() != nil || dk.Equal(dk) || good.Equal(dk) {
				t.Error("a zero private key has a value")
			}
			dk.Wipe()
		}
		for _, ek := range s.zeroPublic {
			if ek.Bytes() != nil || ek.Equal(ek) || good.Public().(publicKey).Equal(ek) {
				t.Error("a zero public key has a value")
			}
			testutil.MustPanic(t, "uninitialised", func() { ek.Encapsulate() })
		}
	})
}

func TestWipe(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		dk := s.key(t)
		public := dk.Encapsulator().Bytes()
		dk.Wipe()
		dk.Wipe()
		_, err := dk.Decapsulate(make([]byte, s.ciphertextSize))
		wantError(t, err, "wiped")
		if dk.Bytes() != nil || dk.Equal(dk) {
			t.Error("a wiped key has a value")
		}
		same(t, "the public key", dk.Encapsulator().Bytes(), public)
	})
}

// A use that races with Wipe gives the right key or an error.
func TestConcurrentUse(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		dk := s.key(t)
		var group sync.WaitGroup
		for worker := range 4 {
			group.Go(func() {
				for i := range 20 {
					want, c := dk.Encapsulator().Encapsulate()
					if got, err := dk.Decapsulate(c); err == nil && !bytes.Equal(got, want) {
						t.Error("wrong shared key")
					}
					if worker == 0 && i == 15 {
						dk.Wipe()
					}
				}
			})
		}
		group.Wait()
	})
}

// readFrom replaces crypto/rand for the length of a test.
func readFrom(t *testing.T, source io.Reader) {
	system := cryptorand.Reader
	t.Cleanup(func() { cryptorand.Reader = system })
	cryptorand.Reader = source
}

func TestBrokenRandomSource(t *testing.T) {
	readFrom(t, iotest.ErrReader(errors.New("no entropy")))
	eachSet(t, func(t *testing.T, s set) {
		_, err := s.generate()
		wantError(t, err, "no entropy")
		testutil.MustPanic(t, "no entropy", func() { s.key(t).Encapsulator().Encapsulate() })
	})
}

func printsNoSecret[Key any](t *testing.T, parse func([]byte) (*Key, error), name string) {
	// z is the only secret that leaves the public key alone.
	seed := testutil.NewRand(t).Bytes(mlkem.SeedSize)
	a, b := must(parse(seed)), must(parse(slices.Concat(seed[:32], seed[:32])))
	testutil.KeyPrintsNoSecret(t, a, b)
	testutil.KeyPrintsNoSecret(t, *a, *b)
	if got := fmt.Sprintf("%#v", a); got != name {
		t.Errorf("it prints as %s, want %s", got, name)
	}
}

func TestPrinting(t *testing.T) {
	printsNoSecret(t, mlkem.NewDecapsulationKey512, "mlkem.DecapsulationKey512")
	printsNoSecret(t, mlkem.NewDecapsulationKey768, "mlkem.DecapsulationKey768")
	printsNoSecret(t, mlkem.NewDecapsulationKey1024, "mlkem.DecapsulationKey1024")
}

func TestEncodersGetAnError(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		dk := s.key(t)
		for _, key := range []any{dk, dk.Public()} {
			for _, v := range []any{key, reflect.ValueOf(key).Elem().Interface()} {
				_, err := json.Marshal(v)
				wantError(t, err, "keys.Marshal")
			}
			wantError(t, json.Unmarshal([]byte("{}"), key), "keys.Parse")
		}
	})
}

// A fixedSource gives the same bytes to every read.
type fixedSource []byte

func (s fixedSource) Read(p []byte) (int, error) { return copy(p, s), nil }

// operations returns each use of a secret, and the secrets that they come to hold.
func operations(t *testing.T, s set) (ops map[string]func(), secrets [][]byte) {
	dk := s.key(t)
	seed, ek := dk.Bytes(), dk.Encapsulator()
	readFrom(t, fixedSource(seed)) // so m is d
	_, valid := ek.Encapsulate()
	wrong := make([]byte, len(valid))
	long, hash := kem.LongKey(s.Params, seed), sha3.Sum256(ek.Bytes())
	rhoSigma := sha3.Sum512(slices.Concat(seed[:32], []byte{byte(s.publicSize / 384)}))
	keyAndRandomness := sha3.Sum512(slices.Concat(seed[:32], hash[:]))
	return map[string]func(){
		"generate":    func() { must(s.generate()).Wipe() },
		"from a seed": func() { must(s.newPrivate(seed)).Equal(dk) },
		"long key":    func() { kem.LongKey(s.Params, seed) },
		"encapsulate": func() { ek.Encapsulate() },
		"decapsulate": func() { must(dk.Decapsulate(valid)) },
		"reject":      func() { must(dk.Decapsulate(wrong)) },
	}, [][]byte{seed, rhoSigma[32:], long[:64], keyAndRandomness[:], rejection(dk, wrong)}
}

func TestStackIsCleared(t *testing.T) {
	eachKernel(t, func(t *testing.T, s set) {
		ops, secrets := operations(t, s)
		for name, op := range ops {
			t.Run(name, func(t *testing.T) { testutil.ClearsItsStack(t, op, secrets...) })
		}
	})
}

func TestNoKeyInDumps(t *testing.T) {
	ops, secrets := operations(t, sets[1])
	for name, op := range ops {
		t.Run(name, func(t *testing.T) { testutil.NoSecretInDumps(t, op, secrets...) })
	}
}
