package ed25519

import (
	"bytes"
	"crypto"
	std "crypto/ed25519"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var _ crypto.Signer = (*PrivateKey)(nil)

func eachKernel(t *testing.T, test func(*testing.T)) {
	testutil.EachKernel(t, test, backend.Field, backend.Curve25519, backend.TableScan)
}

func newKey(t testing.TB) *PrivateKey { return NewKeyFromSeed(testutil.NewRand(t).Bytes(SeedSize)) }

func wantError(t *testing.T, err error, cause string) {
	t.Helper()
	if text := fmt.Sprint(err); !strings.HasPrefix(text, "ed25519: ") || !strings.Contains(text, cause) {
		t.Errorf("got error %v, want one about %q", err, cause)
	}
}

var variants = []Options{
	{}, {Context: "a"}, {Context: "b"}, {Context: strings.Repeat("a", 255)},
	{Hash: crypto.SHA512}, {Hash: crypto.SHA512, Context: "a"},
}

// Signing is deterministic, so equal signatures have passed both ways.
func TestWithStandardLibrary(t *testing.T) {
	eachKernel(t, func(t *testing.T) {
		random := testutil.NewRand(t)
		for _, n := range testutil.Lengths(260) {
			seed, message := random.Bytes(SeedSize), random.Bytes(n)
			ours, theirs := NewKeyFromSeed(seed), std.NewKeyFromSeed(seed)
			public, err := NewPublicKey(theirs[SeedSize:])
			if err != nil || !public.Equal(ours.Public()) || !bytes.Equal(ours.Seed(), seed) {
				t.Fatalf("seed %x gives another key (error %v)", seed, err)
			}
			want := std.Sign(theirs, message)
			if got := Sign(ours, message); !bytes.Equal(got, want) || !Verify(public, message, want) {
				t.Fatalf("seed %x, %d bytes: got %x, want %x, which must verify", seed, n, got, want)
			}
		}
	})
}

func TestVariants(t *testing.T) {
	key, message := newKey(t), testutil.NewRand(t).Bytes(64)
	for _, opts := range variants {
		want, _ := std.NewKeyFromSeed(key.Seed()).Sign(nil, message, (*std.Options)(&opts))
		spellings := []crypto.SignerOpts{&opts}
		if opts.Context == "" {
			spellings = append(spellings, opts.HashFunc())
		}
		if opts == (Options{}) {
			spellings = append(spellings, nil, (*Options)(nil))
		}
		for _, spelling := range spellings {
			if got, err := key.Sign(nil, message, spelling); err != nil || !bytes.Equal(got, want) {
				t.Errorf("%#v: got %x, %v, want %x", spelling, got, err, want)
			}
		}
		for _, other := range variants {
			if err := VerifyWithOptions(key.PublicKey(), message, want, &other); (err == nil) != (other == opts) {
				t.Errorf("signed as %v, verified as %v: %v", opts, other, err)
			}
		}
	}
}

func TestBadOptions(t *testing.T) {
	key, message := newKey(t), make([]byte, 32)
	for cause, opts := range map[string]*Options{
		"SHA-256":            {Hash: crypto.SHA256},
		"digest length 32":   {Hash: crypto.SHA512},
		"context length 256": {Context: strings.Repeat("a", 256)},
	} {
		_, err := key.Sign(nil, message, opts)
		wantError(t, err, cause)
		wantError(t, VerifyWithOptions(key.PublicKey(), message, Sign(key, message), opts), cause)
	}
	_, err := key.Sign(nil, message, &std.Options{Context: "would be lost"})
	wantError(t, err, "this package's *Options")
}

// The cases of small order and of non-canonical points are in testvectors.
func TestBadSignatures(t *testing.T) {
	key, message := newKey(t), []byte("message")
	public, sig := key.PublicKey(), Sign(key, message)
	for _, bit := range testutil.Lengths(8*SignatureSize - 1) {
		forged := slices.Clone(sig)
		if forged[bit/8] ^= 1 << (bit % 8); Verify(public, message, forged) {
			t.Errorf("accepted with bit %d flipped", bit)
		}
	}
	for _, bad := range [][]byte{nil, sig[:32], sig[:63], slices.Concat(sig, []byte{0})} {
		wantError(t, VerifyWithOptions(public, message, bad, nil), "signature length")
	}
	wantError(t, VerifyWithOptions(public, message, bytes.Repeat([]byte{0xff}, 64), nil), "S is not below")
	for _, none := range []*PublicKey{nil, {}} {
		wantError(t, VerifyWithOptions(none, message, make([]byte, 64), nil), "uninitialised")
	}
}

func TestNoAllocs(t *testing.T) {
	key, message := newKey(t), make([]byte, 64)
	eachKernel(t, func(t *testing.T) {
		testutil.NoAllocs(t, "Sign and Verify", func() {
			if !Verify(key.PublicKey(), message, Sign(key, message)) {
				t.Error("rejected")
			}
		})
	})
	opts := &variants[3]
	sig, _ := key.Sign(nil, message, opts)
	testutil.NoAllocs(t, "VerifyWithOptions", func() { VerifyWithOptions(key.PublicKey(), message, sig, opts) })
}

// FuzzVerify checks that any key and signature get Go's verdict. Under the keys
// of small order among the seeds, a mutation often stays valid.
func FuzzVerify(f *testing.F) {
	key, identity := newKey(f), [32]byte{1}
	f.Add(key.PublicKey().Bytes(), []byte("message"), Sign(key, []byte("message")), "")
	for _, small := range [][32]byte{identity, {}, {0: 1, 31: 0x80}} {
		f.Add(small[:], []byte{}, append(identity[:], make([]byte, 32)...), "context")
	}
	f.Fuzz(func(t *testing.T, public, message, sig []byte, context string) {
		want := len(public) == PublicKeySize && std.VerifyWithOptions(public, message, sig, &std.Options{Context: context}) == nil
		parsed, err := NewPublicKey(public)
		if err == nil {
			if !bytes.Equal(parsed.Bytes(), public) {
				t.Errorf("re-encoded as %x", parsed.Bytes())
			}
			err = VerifyWithOptions(parsed, message, sig, &Options{Context: context})
		}
		if (err == nil) != want {
			t.Errorf("got %v, and Go's verdict is %v", err, want)
		}
	})
}
