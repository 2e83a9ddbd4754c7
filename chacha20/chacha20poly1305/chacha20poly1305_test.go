package chacha20poly1305

import (
	"bytes"
	"crypto/cipher"
	"fmt"
	"testing"

	xcrypto "golang.org/x/crypto/chacha20poly1305"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

type constructor func(key []byte) (cipher.AEAD, error)

func (c constructor) must(t testing.TB, key []byte) cipher.AEAD {
	t.Helper()
	a, err := c(key)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func conformance(t *testing.T, ours, oracle constructor) {
	key := testutil.NewRand(t).Bytes(KeySize)
	testutil.AEAD(t, ours.must(t, key), oracle.must(t, key))
}

func TestAEAD(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) { conformance(t, New, xcrypto.New) }, backend.ChaCha20Poly1305)
}

// The extended nonce is dealt with above the kernels, so one of them will do.
func TestAEADX(t *testing.T) { conformance(t, NewX, xcrypto.NewX) }

// Ciphertexts of all ones and all zeros give Poly1305 its longest carries.
func TestExtremeCiphertext(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		for _, n := range testutil.Lengths(1100) {
			key, nonce := rand.Bytes(KeySize), rand.Bytes(NonceSize)
			ours, oracle := constructor(New).must(t, key), constructor(xcrypto.New).must(t, key)
			for _, fill := range []byte{0, 0xff} {
				text := bytes.Repeat([]byte{fill}, n)
				plain, aad := oracle.Seal(nil, nonce, text, nil)[:n], text[:n%50]
				want := oracle.Seal(nil, nonce, plain, aad)
				if !bytes.Equal(ours.Seal(nil, nonce, plain, aad), want) {
					t.Fatalf("Seal to %d bytes of %#x is wrong", n, fill)
				}
				if got, err := ours.Open(nil, nonce, want, aad); err != nil || !bytes.Equal(got, plain) {
					t.Fatalf("Open of %d bytes of %#x is wrong (error: %v)", n, fill, err)
				}
			}
		}
	}, backend.ChaCha20Poly1305)
}

func TestKeySize(t *testing.T) {
	for _, construct := range []constructor{New, NewX} {
		for _, n := range []int{0, 16, 31, 33} {
			if a, err := construct(make([]byte, n)); a != nil || err != errKeySize {
				t.Errorf("a key of %d bytes gives %v, %v", n, a, err)
			}
		}
	}
}

func TestPrintsNoSecret(t *testing.T) {
	rand := testutil.NewRand(t)
	for _, construct := range []constructor{New, NewX} {
		testutil.KeyPrintsNoSecret(t, construct.must(t, rand.Bytes(KeySize)), construct.must(t, rand.Bytes(KeySize)))
	}
}

func BenchmarkAEAD(b *testing.B) {
	key, nonce, aad := make([]byte, KeySize), make([]byte, NonceSize), make([]byte, 13)
	for _, n := range []int{64, 256, 512, 1350, 16384} {
		for _, side := range []struct {
			name string
			new  constructor
		}{{"ours", New}, {"Go", xcrypto.New}} {
			a := side.new.must(b, key)
			plain, out := make([]byte, n), make([]byte, 0, n+Overhead)
			sealed := a.Seal(nil, nonce, plain, aad)
			b.Run(fmt.Sprintf("Seal/%d/%s", n, side.name), func(b *testing.B) {
				b.SetBytes(int64(n))
				for b.Loop() {
					a.Seal(out, nonce, plain, aad)
				}
			})
			b.Run(fmt.Sprintf("Open/%d/%s", n, side.name), func(b *testing.B) {
				b.SetBytes(int64(n))
				for b.Loop() {
					if _, err := a.Open(out, nonce, sealed, aad); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
