package rsa

import (
	"crypto"
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// formsOf returns the private values of c, and what the arithmetic makes of them.
func formsOf(c *Components) (forms [][]byte) {
	for _, v := range privateValues(c) {
		forms = append(forms, *v)
	}
	add := func(x *big.Int) { forms = append(forms, x.Bytes()) }
	for i, prime := range [][]byte{c.P, c.Q} {
		p, word := bigOf(prime), new(big.Int).Lsh(big.NewInt(1), 64)
		r := new(big.Int).Lsh(big.NewInt(1), uint(len(p.Bits())*bits.UintSize))
		add(bigPlus(p, -1))
		add(bigPlus(bigOf([][]byte{c.Dp, c.Dq}[i]), -1))
		add(new(big.Int).Sub(r, p))
		add(new(big.Int).Mod(r, p))
		add(new(big.Int).Exp(r, big.NewInt(2), p))
		add(new(big.Int).Mod(new(big.Int).Mul(r, bigOf(c.Qinv)), p))
		add(new(big.Int).ModInverse(new(big.Int).Neg(p), word))
	}
	digest := sha256.Sum256(c.D)
	return append(forms, digest[:])
}

// eachOperation runs check on all that uses a private key.
func eachOperation(t *testing.T, check func(testing.TB, func(), ...[]byte)) {
	for _, size := range []int{2048, 2049, 3072, 4096} {
		if testing.Short() && size > 2048 {
			break
		}
		priv, same, m := testKey(t, size), testKey(t, size), make([]byte, 32)
		c, oaep := must(priv.Components()), &OAEPOptions{Hash: crypto.SHA256}
		bare := &Components{N: c.N, E: c.E, D: c.D, P: c.P, Q: c.Q}
		ciphertext := must(EncryptOAEPWithOptions(nil, priv.PublicKey(), m, oaep))
		ops := map[string]func(){
			"sign":   func() { must(SignPKCS1v15(nil, priv, crypto.SHA256, m)) },
			"load":   func() { must(NewPrivateKey(c)).Wipe() },
			"derive": func() { must(NewPrivateKey(bare)).Wipe() },
		}
		if size == 2048 {
			ops["recover"] = func() { must(NewPrivateKey(&Components{N: c.N, E: c.E, D: c.D})).Wipe() }
			ops["one prime"] = func() { must(NewPrivateKey(&Components{N: c.N, E: c.E, D: c.D, Q: c.Q})).Wipe() }
			ops["PSS"] = func() { must(SignPSS(nil, priv, crypto.SHA256, m, nil)) }
			ops["Decrypt"] = func() { must(priv.Decrypt(nil, ciphertext, oaep)) }
			ops["OAEP"] = func() { must(DecryptOAEP(sha256.New(), nil, priv, ciphertext, nil)) }
			ops["PKCS1"] = func() { must(DecryptPKCS1v15(nil, priv, ciphertext)) }
			ops["session key"] = func() { must(0, DecryptPKCS1v15SessionKey(nil, priv, ciphertext, m)) }
			ops["Components"] = func() { must(priv.Components()).Wipe() }
			ops["Equal"] = func() { priv.Equal(same) }
		}
		for name, op := range ops {
			t.Run(fmt.Sprintf("%d/%s", size, name), func(t *testing.T) { check(t, op, formsOf(c)...) })
		}
	}
	t.Run("generate", func(t *testing.T) {
		if testutil.Emulated() {
			t.Skip("too slow under an emulator")
		}
		p, q, _, _, _ := scriptedPrimes(t)
		draws := acceptedDraws(p, q)
		generate := func() *PrivateKey {
			rest := slices.Clip(draws)
			return must(GenerateKey(sourceFunc(func(b []byte) { rest = rest[copy(b, rest):] }), 2048))
		}
		check(t, func() { generate().Wipe() }, formsOf(must(generate().Components()))...)
	})
}

func TestNoKeyInDumps(t *testing.T) { eachOperation(t, testutil.NoSecretInDumps) }

func TestOperationsClearTheirStack(t *testing.T) { eachOperation(t, testutil.ClearsItsStack) }
