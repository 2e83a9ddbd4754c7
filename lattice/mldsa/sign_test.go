package mldsa

import (
	"bytes"
	"crypto"
	"crypto/sha3"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var _ crypto.Signer = (*PrivateKey)(nil)

var sets = []Parameters{MLDSA44(), MLDSA65(), MLDSA87()}

func eachSet(t *testing.T, test func(*testing.T, Parameters)) {
	for _, params := range sets {
		t.Run(params.String(), func(t *testing.T) { test(t, params) })
	}
}

func eachSetAndKernel(t *testing.T, test func(*testing.T, Parameters)) {
	testutil.EachKernel(t, func(t *testing.T) { eachSet(t, test) }, backend.MLDSA, backend.SHAKEBatch)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func newKey(t testing.TB, params Parameters) *PrivateKey {
	return must(NewPrivateKey(params, testutil.NewRand(t).Bytes(PrivateKeySize)))
}

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if text := fmt.Sprint(err); !strings.HasPrefix(text, "mldsa: ") || !strings.Contains(text, cause) {
		t.Errorf("got error %v, want one about %q", err, cause)
	}
}

func muOf(pk *PublicKey, context string, message []byte) []byte {
	return sha3.SumSHAKE256(slices.Concat(sha3.SumSHAKE256(pk.Bytes(), 64), []byte{0, byte(len(context))}, []byte(context), message), 64)
}

var contexts = []string{"", "a", "\x00", strings.Repeat("a", 255)}

func TestSignAndVerify(t *testing.T) {
	eachSetAndKernel(t, func(t *testing.T, params Parameters) {
		rand, key := testutil.NewRand(t), newKey(t, params)
		public := must(NewPublicKey(params, key.PublicKey().Bytes()))
		for i, context := range contexts {
			message, rnd, opts := rand.Bytes(70*i), rand.Bytes(32), &Options{Context: context}
			sig := must(key.Sign(bytes.NewReader(rnd), message, opts))
			if !bytes.Equal(sig, must(key.Sign(bytes.NewReader(rnd), muOf(public, context, message), MLDSAMu))) {
				t.Error("μ gives another signature")
			}
			for _, other := range contexts {
				if err := Verify(public, message, sig, &Options{Context: other}); (err == nil) != (other == context) {
					t.Errorf("signed with context %q, verified with %q: %v", context, other, err)
				}
			}
			wantError(t, Verify(key.PublicKey(), append(message, 0), sig, opts), "invalid signature")
			for range 8 {
				forged := bytes.Clone(sig)
				forged[rand.IntN(len(sig))] ^= 1 << rand.IntN(8)
				wantError(t, Verify(public, message, forged, opts), "invalid signature")
			}
		}
	})
}

func TestRandomness(t *testing.T) {
	key := newKey(t, MLDSA44())
	fixed, zeros := must(key.SignDeterministic(nil, nil)), bytes.NewReader(make([]byte, 33))
	if !bytes.Equal(fixed, must(key.Sign(zeros, nil, nil))) || zeros.Len() != 1 {
		t.Error("32 zero bytes do not give the deterministic signature")
	}
	if a, b := must(key.Sign(nil, nil, nil)), must(key.Sign(nil, nil, nil)); bytes.Equal(a, b) || Verify(key.PublicKey(), nil, a, nil) != nil {
		t.Error("a nil source gives the same signature twice, or an invalid one")
	}
	broken := errors.New("broken source")
	for source, want := range map[io.Reader]error{iotest.ErrReader(broken): broken, bytes.NewReader(make([]byte, 31)): io.ErrUnexpectedEOF} {
		if sig, err := key.Sign(source, nil, nil); sig != nil || !errors.Is(err, want) {
			t.Errorf("got error %v, want %v and no signature", err, want)
		}
	}
}

// These have the shape of Options, but who knows what meaning.
type (
	foreignOptions struct{ Context string }
	valueOptions   struct{ Context string }
)

func (*foreignOptions) HashFunc() crypto.Hash { return 0 }
func (valueOptions) HashFunc() crypto.Hash    { return 0 }

func TestOptions(t *testing.T) {
	key := newKey(t, MLDSA44())
	plain := must(key.SignDeterministic(nil, nil))
	for _, opts := range []crypto.SignerOpts{crypto.Hash(0), (*Options)(nil), &Options{}} {
		if !bytes.Equal(must(key.SignDeterministic(nil, opts)), plain) {
			t.Errorf("%#v is not the same as nil", opts)
		}
	}
	long := &Options{Context: strings.Repeat("a", 256)}
	for opts, cause := range map[crypto.SignerOpts]string{
		long: "context length 256", crypto.SHA512: "hash is SHA-512", MLDSAMu: "mu length 65",
		&foreignOptions{"a"}: "opts must be", (*foreignOptions)(nil): "opts must be", valueOptions{"a"}: "opts must be",
	} {
		wantError(t, errorOf(key.Sign(nil, make([]byte, 65), opts)), cause)
		wantError(t, errorOf(key.SignDeterministic(make([]byte, 65), opts)), cause)
	}
	wantError(t, Verify(key.PublicKey(), nil, plain, long), "context length 256")
}

func TestBadSignatures(t *testing.T) {
	eachSet(t, func(t *testing.T, params Parameters) {
		key, size := newKey(t, params), params.SignatureSize()
		sig := must(key.SignDeterministic(nil, nil))
		for _, bad := range [][]byte{nil, sig[:size-1], append(sig, 0)} {
			wantError(t, Verify(key.PublicKey(), nil, bad, nil), fmt.Sprintf("signature length %d, want %d", len(bad), size))
		}
		wantError(t, Verify(key.PublicKey(), nil, bytes.Repeat([]byte{0xff}, size), nil), "malformed hint")
		wantError(t, Verify(key.PublicKey(), nil, make([]byte, size), nil), "z is out of range")
	})
}

func TestAllocations(t *testing.T) {
	eachSet(t, func(t *testing.T, params Parameters) {
		rand, key, opts := testutil.NewRand(t), newKey(t, params), &Options{Context: "a"}
		var sig []byte
		for _, source := range []io.Reader{nil, rand} {
			if n := testing.AllocsPerRun(3, func() { sig = must(key.Sign(source, nil, opts)) }); n != 1 {
				t.Errorf("Sign allocates %v times, want only its result", n)
			}
		}
		testutil.NoAllocs(t, "Verify", func() { must(0, Verify(key.PublicKey(), nil, sig, opts)) })
	})
}

// Nothing that a peer sends panics, and no second signature of the message verifies.
func FuzzVerify(f *testing.F) {
	var publics, sigs [][]byte
	for i, params := range sets {
		key := newKey(f, params)
		publics, sigs = append(publics, key.PublicKey().Bytes()), append(sigs, must(key.SignDeterministic(nil, nil)))
		f.Add(uint8(i), publics[i], sigs[i])
	}
	f.Fuzz(func(t *testing.T, set uint8, encoding, sig []byte) {
		set %= 3
		public, err := NewPublicKey(sets[set], encoding)
		if err != nil {
			return
		}
		if !bytes.Equal(public.Bytes(), encoding) {
			t.Error("the key is written otherwise")
		}
		if err := Verify(public, nil, sig, nil); (err == nil) != (bytes.Equal(encoding, publics[set]) && bytes.Equal(sig, sigs[set])) {
			t.Errorf("wrong verdict: %v", err)
		}
	})
}
