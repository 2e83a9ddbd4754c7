package rsa

import (
	"crypto"
	_ "crypto/md5"
	"crypto/rand"
	stdrsa "crypto/rsa"
	"crypto/sha256"
	"math/big"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// Neither package tests for primality, so the factors can lie right at the bound.
func TestClosePrimesAreRefusedAsInGo(t *testing.T) {
	for _, size := range []int{1024, 2047, 2048, 2049} {
		p := new(big.Int).Sqrt(shifted(3, size-2, 0))
		p.SetBit(p, 0, 1)
		for offset, weak := range map[int64]bool{-2: true, 0: false, 2: false} {
			var c *Components
			for ; c == nil || new(big.Int).GCD(nil, nil, bigOf(c.P), bigOf(c.Q)).BitLen() > 1; p = bigPlus(p, 2) {
				c = componentsFrom(p, new(big.Int).Add(p, shifted(1, size/2-100, offset)), 65537)
			}
			for range 2 {
				c.P, c.Q = c.Q, c.P
				std := &stdrsa.PrivateKey{PublicKey: stdrsa.PublicKey{N: bigOf(c.N), E: c.E}, D: bigOf(c.D), Primes: []*big.Int{bigOf(c.P), bigOf(c.Q)}}
				_, err := NewPrivateKey(c)
				if (err != nil) != weak {
					t.Errorf("%d bits, %d past the bound: got %v", size, offset, err)
				}
				if weak {
					wantError(t, err, "so close")
				}
				// Go derives Qinv by Fermat's theorem, so it must be given one.
				std.Precomputed = stdrsa.PrecomputedValues{
					Dp: new(big.Int).Mod(std.D, bigPlus(bigOf(c.P), -1)), Dq: new(big.Int).Mod(std.D, bigPlus(bigOf(c.Q), -1)),
					Qinv: new(big.Int).ModInverse(bigOf(c.Q), bigOf(c.P)),
				}
				if err := std.Validate(); (err != nil) != weak {
					t.Errorf("%d bits, %d past the bound: Go says %v", size, offset, err)
				}
			}
		}
	}
}

// With factors 2g+1 and 4g+1, d = (4g·k + 1)/e for some k below e.
func TestShortExponentIsRefusedAsInGo(t *testing.T) {
	r, seen := testutil.NewRand(t), map[int]bool{}
	for len(seen) < 4 {
		g := bigOf(r.Bytes(65))
		p, q := bigPlus(new(big.Int).Lsh(g, 1), 1), bigPlus(new(big.Int).Lsh(g, 2), 1)
		n, d := new(big.Int).Mul(p, q), new(big.Int).ModInverse(big.NewInt(65537), bigPlus(q, -1))
		if d == nil || n.BitLen() < minBits {
			continue
		}
		past := d.BitLen() - n.BitLen()/2
		if past != 0 && past != 1 {
			continue
		}
		seen[2*past+n.BitLen()%2] = true
		_, err := NewPrivateKey(&Components{N: n.Bytes(), E: 65537, D: d.Bytes(), P: p.Bytes(), Q: q.Bytes()})
		std := &stdrsa.PrivateKey{PublicKey: stdrsa.PublicKey{N: n, E: 65537}, D: d, Primes: []*big.Int{p, q}, Precomputed: stdrsa.PrecomputedValues{
			Dp: new(big.Int).Mod(d, bigPlus(p, -1)), Dq: d, Qinv: new(big.Int).ModInverse(q, p),
		}}
		if stdErr := std.Validate(); (err != nil) != (past == 0) || (stdErr != nil) != (past == 0) {
			t.Fatalf("a d of %d bits for %d: got %v, and Go says %v", d.BitLen(), n.BitLen(), err, stdErr)
		}
		if past == 0 {
			wantError(t, err, "half as long")
		}
	}
}

func TestCiphertextWithoutLeadingZeros(t *testing.T) {
	priv, r := testKey(t, 2049), testutil.NewRand(t) // most of its ciphertexts start with a zero
	pub, msg, oaep := priv.PublicKey(), r.Bytes(48), &OAEPOptions{Hash: crypto.SHA256}
	short := func(encrypt func() ([]byte, error)) []byte {
		for {
			if c := must(encrypt()); c[0] == 0 {
				return c[1:]
			}
		}
	}
	c := short(func() ([]byte, error) { return EncryptOAEPWithOptions(r, pub, msg, oaep) })
	wantMessage(t, "Decrypt", must(priv.Decrypt(nil, c, oaep)), msg)
	wantMessage(t, "DecryptOAEP", must(DecryptOAEP(sha256.New(), nil, priv, c, nil)), msg)

	c = short(func() ([]byte, error) { return EncryptPKCS1v15(r, pub, msg) })
	wantMessage(t, "DecryptPKCS1v15", must(DecryptPKCS1v15(nil, priv, c)), msg)
	key := make([]byte, len(msg))
	wantResult(t, "session key", DecryptPKCS1v15SessionKey(nil, priv, c, key), nil)
	wantMessage(t, "session key", key, msg)

	// If the two forms were rejected differently, comparing them would be an oracle.
	for _, zeros := range []int{1, 2, 100, priv.Size() - 1} {
		c := r.Bytes(priv.Size())
		clear(c[:zeros])
		wantMessage(t, "implicit rejection", must(DecryptPKCS1v15(nil, priv, c[zeros:])), must(DecryptPKCS1v15(nil, priv, c)))
	}
}

func TestPSSWithARegisteredHash(t *testing.T) {
	priv, std, digest := testKey(t, 1024), stdKey(t, 1024), make([]byte, 16)
	wantResult(t, "ours", stdrsa.VerifyPSS(&std.PublicKey, crypto.MD5, digest, must(SignPSS(nil, priv, crypto.MD5, digest, nil)), nil), nil)
	wantResult(t, "Go's", VerifyPSS(priv.PublicKey(), crypto.MD5, digest, must(stdrsa.SignPSS(rand.Reader, std, crypto.MD5, digest, nil)), nil), nil)
}
