package traces

import (
	"bytes"
	"crypto"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/rsa"
	"github.com/ctcrypto/ctcrypto/rsa/testdata/prime"
)

var (
	rsaKernels  = uses{backend.RSA, backend.RSAWords, backend.TableScan}
	wordKernels = uses{backend.RSAWords}

	// No IFMA kernel takes a key of 1,024 bits.
	smallKernels = uses{backend.RSAWords, backend.TableScan}
)

// primeOffsets gives, for each size of key and each of the patterns, what makes
// primes of the two numbers that rsaPrimes starts from. At 1,024 bits the three
// keys' integers also have equal lengths in DER.
var primeOffsets = map[int][3][2]int64{
	1024: {{761, 87}, {671, 565}, {943, 1791}},
	2048: {{1037, 309}, {1813, 73}, {1937, 641}},
	3072: {{1837, 3069}, {1271, 39}, {533, 763}},
	4096: {{439, 263}, {43, 3525}, {3297, 4453}},
}

// rsaPrimes returns two primes that are nearly all the bits of a pattern. For
// the second pattern p is the greater, and for the others q is.
func rsaPrimes(bits, pattern int) (p, q *big.Int) {
	prime := func(which int) *big.Int {
		b := patterns(bits/16, byte(which))[pattern]
		b[0] = []byte{0xc0, 0xe0}[which^pattern&1] | b[0]&0x1f
		clear(b[len(b)-3:])
		x := new(big.Int).SetBytes(b)
		return x.Add(x, big.NewInt(primeOffsets[bits][pattern][which]))
	}
	return prime(0), prime(1)
}

// rsaSecrets returns three keys, for components to read.
func rsaSecrets(bits int) func() [][]byte {
	return func() (secrets [][]byte) {
		for pattern := range primeOffsets[bits] {
			p, q := rsaPrimes(bits, pattern)
			pEven, qEven := new(big.Int).Sub(p, big.NewInt(1)), new(big.Int).Sub(q, big.NewInt(1))
			d := new(big.Int).ModInverse(big.NewInt(65537), new(big.Int).Mul(pEven, qEven))
			secret := append(new(big.Int).Mul(p, q).Bytes(), d.FillBytes(make([]byte, bits/8))...)
			for _, x := range []*big.Int{p, q, new(big.Int).Mod(d, pEven), new(big.Int).Mod(d, qEven), new(big.Int).ModInverse(q, p)} {
				secret = append(secret, x.FillBytes(make([]byte, bits/16))...)
			}
			secrets = append(secrets, secret)
		}
		return secrets
	}
}

func components(secret []byte) *rsa.Components {
	half := len(secret) / 9
	field := func(from, to int) []byte { return secret[from*half : to*half : to*half] }
	return &rsa.Components{
		N: field(0, 2), E: 65537, D: field(2, 4),
		P: field(4, 5), Q: field(5, 6), Dp: field(6, 7), Dq: field(7, 8), Qinv: field(8, 9),
	}
}

// withKey traces the use of a private key. Blinding reads crypto/rand, which
// is given bytes that differ with the key.
func withKey(name string, kernels uses, bits int, prepare func(key *rsa.PrivateKey, secret []byte) func()) operation {
	return operation{name: fmt.Sprint(name, "-", bits), uses: kernels, secrets: rsaSecrets(bits), prepare: func(secret []byte) func() {
		use := prepare(must(rsa.NewPrivateKey(components(secret))), secret)
		blinding := bytes.NewReader(secret[bits/8:])
		return func() { readingFrom(blinding, use) }
	}}
}

// nonZero returns random bytes for PKCS #1 v1.5, which discards zeros.
func nonZero(secret []byte) *bytes.Reader {
	b := bytes.Clone(secret)
	for i := range b {
		b[i] |= 1
	}
	return bytes.NewReader(b)
}

func TestRSA(t *testing.T) {
	digest := nonce[:32]
	sign := func(key *rsa.PrivateKey, _ []byte) func() {
		return func() { must(rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest)) }
	}
	trace(t, withKey("SignPKCS1v15", smallKernels, 1024, sign))
	// The kernels are specialized by size.
	for _, bits := range []int{2048, 3072, 4096} {
		trace(t, withKey("SignPKCS1v15", rsaKernels, bits, sign))
	}
	trace(t, operation{name: "EncryptOAEP-2048", uses: rsaKernels, secrets: rsaSecrets(2048), prepare: func(secret []byte) func() {
		c := components(secret)
		pub := must(rsa.NewPublicKey(c.N, c.E))
		return func() { must(rsa.EncryptOAEP(sha256.New(), bytes.NewReader(c.Q), pub, c.P, nil)) }
	}})
	// A key's second use squares its blinding factors.
	trace(t,
		withKey("SignPSS", smallKernels, 1024, func(key *rsa.PrivateKey, secret []byte) func() {
			options := &rsa.PSSOptions{SaltLength: 32, Hash: crypto.SHA256}
			return func() {
				must(rsa.SignPSS(bytes.NewReader(secret), key, crypto.SHA256, digest, options))
				must(key.Sign(bytes.NewReader(secret), digest, options))
			}
		}),
		withKey("OAEP", smallKernels, 1024, func(key *rsa.PrivateKey, secret []byte) func() {
			message, options := components(secret).P[1:33], &rsa.OAEPOptions{Hash: crypto.SHA256}
			relabelled := &rsa.OAEPOptions{Hash: crypto.SHA256, Label: nonce[:4]}
			return func() {
				ciphertext := must(rsa.EncryptOAEP(sha256.New(), bytes.NewReader(secret), key.PublicKey(), message, nil))
				must(rsa.DecryptOAEP(sha256.New(), nil, key, ciphertext, nil))
				ciphertext = must(rsa.EncryptOAEPWithOptions(bytes.NewReader(secret), key.PublicKey(), message, options))
				// For one key only the label is wrong. For the others, so is the first byte.
				ciphertext[len(ciphertext)-1] ^= message[0]
				refuse(key.Decrypt(nil, ciphertext, relabelled))
			}
		}),
		// Whether the padding is right stays secret: it is for one key alone.
		withKey("PKCS1v15-decryption", smallKernels, 1024, func(key *rsa.PrivateKey, secret []byte) func() {
			message, sessionKey := components(secret).P[1:33], make([]byte, 32)
			random, spoil := nonZero(secret), message[0]
			return func() {
				ciphertext := must(rsa.EncryptPKCS1v15(random, key.PublicKey(), message))
				ciphertext[64] ^= spoil
				must(rsa.DecryptPKCS1v15(nil, key, ciphertext))
				succeed(rsa.DecryptPKCS1v15SessionKey(nil, key, ciphertext, sessionKey))
			}
		}))
}

func TestRSAKeys(t *testing.T) {
	trace(t,
		operation{name: "NewPrivateKey-1024", uses: smallKernels, secrets: rsaSecrets(1024), prepare: func(secret []byte) func() {
			c := components(secret)
			return func() {
				key := must(rsa.NewPrivateKey(c))
				keep(key.Equal(key))
				must(key.Components()).Wipe()
				key.Wipe()
			}
		}},
		operation{name: "NewPrivateKey-without-CRT-2048", uses: wordKernels, secrets: rsaSecrets(2048), prepare: func(secret []byte) func() {
			c := components(secret)
			c.Dp, c.Dq, c.Qinv = nil, nil, nil
			return func() { must(rsa.NewPrivateKey(c)) }
		}},
		// The source yields p, its bases for Miller-Rabin, then q and its own.
		// The first draw for a base is out of range for some primes only.
		operation{name: "GenerateKey-2048", uses: wordKernels, secrets: rsaSecrets(2048), prepare: func(secret []byte) func() {
			const rounds, draws = 5, 16
			c := components(secret)
			base := bytes.Clone(c.Dp)
			base[0] &= 0x7f
			bases := bytes.Repeat(slices.Concat(c.Q, bytes.Repeat(base, draws-1)), rounds)
			source := bytes.NewReader(slices.Concat(c.P, bases, c.Q, bases))
			return func() { must(rsa.GenerateKey(source, 2048)) }
		}},
		// Loading and generating a key take too long to step through, and this
		// is all that they do differently for IFMA.
		operation{name: "prime-set-up-2048", uses: rsaKernels, secrets: rsaSecrets(2048), prepare: func(secret []byte) func() {
			return prime.SetUp(components(secret).P)
		}})
}
