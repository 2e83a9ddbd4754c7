package timing

import (
	"bytes"
	"crypto"
	"fmt"
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/rsa"
)

const (
	rsaBits     = 2048 // but for signing, where the kernels differ with the size
	rsaSize     = rsaBits / 8
	messageSize = 32
)

// decryption times one key on ciphertexts.
func decryption(name string, classes func(pub *rsa.PublicKey) []class, run func(key *rsa.PrivateKey, ciphertext []byte)) Operation {
	return Operation{"RSA-2048/" + name, func() subject {
		key := loadRSA(rsaKey(rsaBits, 0, 1))
		return subject{classes: classes(key.PublicKey()), run: func(ciphertext []byte) { run(key, ciphertext) }}
	}}
}

// unpadded returns the ciphertext that decrypts to an encoded message.
func unpadded(pub *rsa.PublicKey, encoded ...[]byte) []byte {
	m := new(big.Int).SetBytes(slices.Concat(encoded...))
	return m.Exp(m, big.NewInt(rsaExponent), new(big.Int).SetBytes(pub.N())).FillBytes(make([]byte, rsaSize))
}

func encryptOAEP(pub *rsa.PublicKey, secret, label []byte) []byte {
	return must(rsa.EncryptOAEP(sha256.New(), bytes.NewReader(secret[messageSize:]), pub, secret[:messageSize], label))
}

func validOAEP(pub *rsa.PublicKey) []class {
	return patterns(messageSize+sha256.Size, func(secret []byte) []byte { return encryptOAEP(pub, secret, nil) })
}

// invalidOAEP has the ciphertexts that Manger's attack must tell apart.
func invalidOAEP(pub *rsa.PublicKey) []class {
	startingWith := func(name string, first byte) class {
		return drawn(name, rsaSize-1, func(rest []byte) []byte { return unpadded(pub, []byte{first}, rest) })
	}
	return []class{
		startingWith("first-wrong", 1),
		startingWith("first-right", 0),
		drawn("label-wrong", messageSize+sha256.Size, func(secret []byte) []byte { return encryptOAEP(pub, secret, public) }),
		constant("small", unpadded(pub, []byte{3})),
	}
}

// paddings has the ciphertexts that Bleichenbacher's attack must tell apart.
func paddings(pub *rsa.PublicKey) []class {
	padded := func(name string, kind, separator byte, length int) class {
		return drawn(name, rsaSize-3, func(b []byte) []byte {
			for i := range b {
				b[i] |= 1
			}
			return unpadded(pub, []byte{0, kind}, b[length:], []byte{separator}, b[:length])
		})
	}
	return []class{
		padded("valid", 2, 0, messageSize),
		padded("type-wrong", 1, 0, messageSize),
		padded("no-separator", 2, 1, messageSize),
		padded("length-wrong", 2, 0, 200),
		constant("small", unpadded(pub, []byte{3})),
	}
}

func rsaOperations() (ops []Operation) {
	for _, bits := range []int{2048, 3072, 4096} {
		ops = append(ops, withKey(fmt.Sprintf("RSA-%d/sign", bits), rsaKeys(bits), loadRSA, func(key *rsa.PrivateKey, _ []byte) {
			must(rsa.SignPKCS1v15(nil, key, crypto.SHA256, public[:sha256.Size]))
		}))
	}
	return append(ops,
		withKey("RSA-2048/load", rsaKeys(rsaBits), rsaComponents, func(c *rsa.Components, _ []byte) { must(rsa.NewPrivateKey(c)) }),
		withKey("RSA-2048/recover-primes", rsaKeys(rsaBits), rsaComponents, func(c *rsa.Components, _ []byte) {
			must(rsa.NewPrivateKey(&rsa.Components{N: c.N, E: c.E, D: c.D}))
		}),
		Operation{"RSA-2048/sign-PSS", func() subject {
			key, options := loadRSA(rsaKey(rsaBits, 0, 1)), &rsa.PSSOptions{SaltLength: sha256.Size}
			return subject{classes: patterns(2*sha256.Size, unchanged), run: func(secret []byte) {
				must(rsa.SignPSS(bytes.NewReader(secret[sha256.Size:]), key, crypto.SHA256, secret[:sha256.Size], options))
			}}
		}},
		Operation{"RSA-2048/encrypt-OAEP", func() subject {
			pub := loadRSA(rsaKey(rsaBits, 0, 1)).PublicKey()
			return subject{classes: patterns(messageSize+sha256.Size, unchanged), run: func(secret []byte) { encryptOAEP(pub, secret, nil) }}
		}},
		decryption("decrypt-OAEP", validOAEP, func(key *rsa.PrivateKey, ciphertext []byte) {
			must(rsa.DecryptOAEP(sha256.New(), nil, key, ciphertext, nil))
		}),
		decryption("refuse-OAEP", invalidOAEP, func(key *rsa.PrivateKey, ciphertext []byte) {
			refuse(rsa.DecryptOAEP(sha256.New(), nil, key, ciphertext, nil))
		}),
		// DecryptPKCS1v15 would return messages of several lengths, which are public.
		decryption("decrypt-PKCS1v15", paddings, func(key *rsa.PrivateKey, ciphertext []byte) {
			succeed(rsa.DecryptPKCS1v15SessionKey(nil, key, ciphertext, scratch[:messageSize]))
		}))
}
