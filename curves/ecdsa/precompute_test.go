package ecdsa

import (
	stdecdsa "crypto/ecdsa"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// Each signature is made to give a chosen u1 and u2, under a key d·G whose table
// shares entries with G's. Where u1 + u2·d is 0 there is no valid one.
func TestPrecomputedVerdicts(t *testing.T) {
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		n := c.order()
		mod := func(x *big.Int) *big.Int { return x.Mod(x, n) }
		times := func(x, y *big.Int) *big.Int { return mod(new(big.Int).Mul(x, y)) }
		arbitrary := mod(new(big.Int).SetBytes(rand.Bytes(c.size())))
		one, minusOne := big.NewInt(1), mod(big.NewInt(-1))
		edges := []*big.Int{minusOne, arbitrary, one, big.NewInt(64)}
		if testing.Short() {
			edges = edges[:2]
		}

		type signed struct {
			plain, precomputed *PublicKey
			digest, sig        []byte
			valid              bool
		}
		var cases []signed
		for _, d := range edges {
			plain := must(ParseRawPrivateKey(c.Curve, c.bytes(d))).PublicKey()
			precomputed, std := plain.Precompute(), must(stdecdsa.ParseUncompressedPublicKey(c.std, must(plain.Bytes())))
			for _, u2 := range edges[:len(edges)/2+1] {
				for _, u1 := range []*big.Int{new(big.Int), times(u2, d), times(minusOne, times(u2, d))} {
					r, k := one, mod(new(big.Int).Add(u1, times(u2, d)))
					if k.Sign() != 0 {
						point := must(must(ParseRawPrivateKey(c.Curve, c.bytes(k))).PublicKey().Bytes())
						r = mod(new(big.Int).SetBytes(point[1:][:c.size()]))
					}
					s := times(r, new(big.Int).ModInverse(u2, n))
					e := times(u1, s)
					digest := c.bytes(e.Lsh(e, uint(8*c.size()-c.bits)))
					valid := stdecdsa.Verify(std, digest, r, s)
					if valid != (k.Sign() != 0) {
						t.Fatalf("d = %x, u1 = %x, u2 = %x: Go's verdict is %v", d, u1, u2, valid)
					}
					cases = append(cases, signed{plain, precomputed, digest, slices.Concat(c.bytes(r), c.bytes(s)), valid})
				}
			}
		}
		testutil.EachKernel(t, func(t *testing.T) {
			for i, s := range cases {
				if backend.NISTCurves.Select() == backend.Reference && i%7 != 0 {
					continue // it is slow, and has no exceptional case
				}
				if VerifyP1363(s.precomputed, s.digest, s.sig) != s.valid || VerifyP1363(s.plain, s.digest, s.sig) != s.valid {
					t.Errorf("digest %x, signature %x: want %v", s.digest, s.sig, s.valid)
				}
				other := slices.Clone(s.digest)
				if other[0] ^= 1; VerifyP1363(s.precomputed, other, s.sig) != VerifyP1363(s.plain, other, s.sig) {
					t.Errorf("digest %x, signature %x: the verdicts differ", other, s.sig)
				}
			}
		}, backend.NISTCurves)
	})
}

func TestPrecomputedKey(t *testing.T) {
	for _, none := range []*PublicKey{nil, {}} {
		if none.Precompute() != nil {
			t.Error("a nil or zero key gave a key")
		}
	}
	eachCurve(t, func(t *testing.T, c testCurve, rand *testutil.Rand) {
		priv, digest := must(GenerateKey(c.Curve, rand)), rand.Bytes(32)
		plain, sig := priv.PublicKey(), must(SignASN1(rand, priv, digest))
		key := plain.Precompute()
		for _, verb := range []string{"%v", "%s"} {
			if n := len(fmt.Sprintf(verb, key)); n > 5000 {
				t.Errorf("%s prints %d bytes of the key", verb, n)
			}
		}
		if !key.Equal(plain) || !plain.Equal(key) || !slices.Equal(must(key.Bytes()), must(plain.Bytes())) {
			t.Error("the keys differ")
		}
		if key.point == plain.point || key.Precompute() != key {
			t.Error("want one table, in the new key alone")
		}
		if VerifyP1363(key, digest, make([]byte, 2*c.size())) || VerifyASN1(key, digest[1:], sig) {
			t.Error("a bad signature was accepted")
		}
		testutil.EachKernel(t, func(t *testing.T) {
			testutil.NoAllocs(t, "VerifyASN1", func() { VerifyASN1(key, digest, sig) })
		}, backend.NISTCurves)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				if !VerifyASN1(key, digest, sig) || !VerifyASN1(plain.Precompute(), digest, sig) {
					t.Error("rejected")
				}
			})
		}
		group.Wait()
	})
}
