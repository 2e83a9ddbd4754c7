package ed25519

import (
	std "crypto/ed25519"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/ctcrypto/ctcrypto/curves/internal/curve25519"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestPrecomputedKey(t *testing.T) {
	for _, none := range []*PublicKey{nil, {}} {
		if none.Precompute() != nil {
			t.Error("a nil or zero key gave a key")
		}
	}
	priv, message := newKey(t), testutil.NewRand(t).Bytes(64)
	plain, sig := priv.PublicKey(), Sign(priv, message)
	key := plain.Precompute()
	for _, verb := range []string{"%v", "%s"} {
		if n := len(fmt.Sprintf(verb, key)); n > 5000 {
			t.Errorf("%s prints %d bytes of the key", verb, n)
		}
	}
	if !key.Equal(plain) || !plain.Equal(key) || !slices.Equal(key.Bytes(), plain.Bytes()) {
		t.Error("the keys differ")
	}
	if plain.table != nil || key.table == nil || key.Precompute() != key {
		t.Error("want one table, in the new key alone")
	}
	for _, opts := range variants {
		sig, _ := priv.Sign(nil, message, &opts)
		for _, other := range variants {
			if err := VerifyWithOptions(key, message, sig, &other); (err == nil) != (other == opts) {
				t.Errorf("signed as %v, verified as %v: %v", opts, other, err)
			}
		}
	}
	eachKernel(t, func(t *testing.T) { testutil.NoAllocs(t, "Verify", func() { Verify(key, message, sig) }) })
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if !Verify(key, message, sig) || !Verify(plain.Precompute(), message, sig) {
				t.Error("rejected")
			}
		})
	}
	group.Wait()
}

// Under a key of small order, S = 0 and an R of small order are valid for some
// messages, if R is canonical. Keys of mixed order are in curve25519's TestVerify.
func TestPrecomputedSmallOrder(t *testing.T) {
	var encodings [][32]byte
	for _, low := range []byte{0xec, 0xed, 0xee} { // y is -1, or 0 or 1 plus the prime
		y := [32]byte(slices.Repeat([]byte{0xff}, 32))
		y[0], y[31] = low, 0x7f
		encodings = append(encodings, y)
	}
	encodings = append(encodings, [32]byte{}, [32]byte{1})
	order := [32]byte{0xed, 0xd3, 0xf5, 0x5c, 0x1a, 0x63, 0x12, 0x58, 0xd6, 0x9c, 0xf7, 0xa2, 0xde, 0xf9, 0xde, 0x14, 31: 0x10}
	for y := byte(2); len(encodings) < 7; y++ { // the two y of order 8
		var p curve25519.Point
		var e [32]byte
		if p.Decode(&[32]byte{y}) == 1 {
			p.ScalarMult(&order, &p).Encode(&e)
			if e[31] &= 0x7f; !slices.Contains(encodings, e) {
				encodings = append(encodings, e)
			}
		}
	}
	for _, e := range encodings {
		e[31] |= 0x80
		encodings = append(encodings, e)
	}

	random, accepted := testutil.NewRand(t), 0
	for i, a := range encodings {
		if testing.Short() && i%6 != 0 {
			continue
		}
		plain, err := NewPublicKey(a[:])
		if err != nil {
			t.Fatal(err)
		}
		key := plain.Precompute()
		for _, r := range encodings {
			message, sig := random.Bytes(8), append(r[:], make([]byte, 32)...)
			want := std.Verify(a[:], message, sig)
			if want {
				accepted++
			}
			for kernel := range testutil.Kernels(backend.Curve25519) {
				if Verify(key, message, sig) != want || Verify(plain, message, sig) != want {
					t.Errorf("%s: A = %x, R = %x, message %x: want %v", kernel, a, r, message, want)
				}
			}
		}
	}
	if accepted == 0 && !testing.Short() { // the identity accepts R = identity for every message
		t.Error("no signature was valid")
	}
}
