package traces

import (
	"bytes"
	"crypto"
	"crypto/aes"
	"crypto/cipher"
	stdecdh "crypto/ecdh"
	stdecdsa "crypto/ecdsa"
	stded25519 "crypto/ed25519"
	"crypto/pbkdf2"
	stdrsa "crypto/rsa"
	"crypto/sha1"
	"crypto/x509"
	"encoding/asn1"
	"encoding/pem"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kem"
	"github.com/ctcrypto/ctcrypto/keys"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
	"github.com/ctcrypto/ctcrypto/rsa"
)

// A keyKind gives three private keys whose files have one layout.
type keyKind struct {
	name    string
	uses    uses
	secrets func() [][]byte
	key     func(secret []byte) keys.PrivateKey
}

// Key files add no kernels to those of key set-up, which is traced on each.
var (
	rsaKind = keyKind{"RSA", wordKernels, rsaSecrets(1024), func(secret []byte) keys.PrivateKey {
		return must(rsa.NewPrivateKey(components(secret)))
	}}
	ecdsaKind = keyKind{"P-256", uses{backend.NISTCurves}, derived(32, fullLength), func(secret []byte) keys.PrivateKey {
		return must(ecdsa.ParseRawPrivateKey(ecdsa.P256(), secret))
	}}
	ed25519Kind = keyKind{"Ed25519", uses{backend.Curve25519}, derived(32, bytes.Clone), func(secret []byte) keys.PrivateKey {
		return ed25519.NewKeyFromSeed(secret)
	}}
	x25519Kind = keyKind{"X25519", uses{backend.Curve25519, backend.X25519}, derived(32, bytes.Clone), func(secret []byte) keys.PrivateKey {
		return must(ecdh.X25519().NewPrivateKey(secret))
	}}
)

// fullLength makes a scalar that OpenSSH's format neither pads nor shortens.
func fullLength(pattern []byte) []byte {
	pattern[0] = pattern[0]&0x7f | 1
	return pattern
}

// files returns each key as encode writes it.
func (k keyKind) files(encode func(std crypto.PrivateKey) []byte) func() [][]byte {
	return func() (files [][]byte) {
		for _, secret := range k.secrets() {
			files = append(files, encode(must(keys.VarTimeToStdPrivateKey(k.key(secret)))))
		}
		return files
	}
}

func (k keyKind) parse(form string, encode func(std crypto.PrivateKey) []byte) operation {
	return operation{name: k.name + "." + form, uses: k.uses, secrets: k.files(encode), prepare: func(file []byte) func() {
		return func() { must(keys.ParsePrivateKey(file)) }
	}}
}

func armor(label string, der []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: label, Bytes: der})
}

func pkcs8(std crypto.PrivateKey) []byte    { return must(x509.MarshalPKCS8PrivateKey(std)) }
func pkcs8PEM(std crypto.PrivateKey) []byte { return armor("PRIVATE KEY", pkcs8(std)) }

func openSSH(std crypto.PrivateKey) (file []byte) {
	readingFrom(bytes.NewReader(nonce), func() { file = pem.EncodeToMemory(must(ssh.MarshalPrivateKey(std, "comment"))) })
	return file
}

// encrypted returns a passphrase of 8 bytes that differs with the key, and then
// the key under it (RFC 8018, appendix A.4).
func encrypted(std crypto.PrivateKey) []byte {
	type algorithm struct {
		ID         asn1.ObjectIdentifier
		Parameters any
	}
	type derivation struct {
		Salt       []byte
		Iterations int
	}
	plain, salt, iv := pkcs8(std), nonce[:8], nonce[:aes.BlockSize]
	passphrase := bytes.Clone(plain[len(plain)-8:])
	padding := aes.BlockSize - len(plain)%aes.BlockSize
	data := append(plain, bytes.Repeat([]byte{byte(padding)}, padding)...)
	block := must(aes.NewCipher(must(pbkdf2.Key(sha1.New, string(passphrase), salt, 2, 16))))
	cipher.NewCBCEncrypter(block, iv).CryptBlocks(data, data)
	return append(passphrase, must(asn1.Marshal(struct {
		Scheme algorithm
		Data   []byte
	}{algorithm{asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 5, 13}, []algorithm{
		{asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 5, 12}, derivation{salt, 2}},
		{asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 1, 2}, iv},
	}}, data}))...)
}

func TestKeyFiles(t *testing.T) {
	for _, k := range []keyKind{rsaKind, ecdsaKind, ed25519Kind, x25519Kind} {
		trace(t, k.parse("PKCS8-PEM", pkcs8PEM),
			operation{name: k.name + ".marshal", uses: k.uses, secrets: k.secrets, prepare: func(secret []byte) func() {
				key := k.key(secret)
				return func() {
					must(keys.MarshalPKCS8PrivateKey(key))
					must(keys.MarshalPKCS8PrivateKeyPEM(key))
				}
			}})
	}
	trace(t,
		ed25519Kind.parse("PKCS8-DER", pkcs8),
		rsaKind.parse("PKCS1", func(std crypto.PrivateKey) []byte {
			return armor("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(std.(*stdrsa.PrivateKey)))
		}),
		ecdsaKind.parse("SEC1", func(std crypto.PrivateKey) []byte {
			return armor("EC PRIVATE KEY", must(x509.MarshalECPrivateKey(std.(*stdecdsa.PrivateKey))))
		}),
		rsaKind.parse("OpenSSH", openSSH), ecdsaKind.parse("OpenSSH", openSSH), ed25519Kind.parse("OpenSSH", openSSH),
		operation{name: "Ed25519.encrypted", uses: ed25519Kind.uses, secrets: ed25519Kind.files(encrypted), prepare: func(secret []byte) func() {
			return func() {
				must(keys.ParsePrivateKeyWithPassphrase(secret[8:], secret[:8]))
				refuse(keys.ParsePrivateKeyWithPassphrase(secret[8:], nonce[:8])) // which garbles each padding differently
			}
		}},
		operation{name: "Ed25519.X509KeyPair", uses: ed25519Kind.uses, secrets: ed25519Kind.files(withCertificate), prepare: func(secret []byte) func() {
			return func() { must(keys.X509KeyPair(secret[ed25519FileSize:], secret[:ed25519FileSize])) }
		}})
}

// Expanding a seed rightly depends on its public matrix, so these ML-KEM keys
// differ only in z, the half that the matrix does not depend on.
func TestLatticeKeyFiles(t *testing.T) {
	seedWith := func(z []byte) []byte { return append(bytes.Clone(nonce[:32]), z...) }
	file := func(seed, long []byte) []byte {
		both := must(asn1.Marshal([][]byte{seed, long}))
		return must(asn1.Marshal([]any{0, []asn1.ObjectIdentifier{{2, 16, 840, 1, 101, 3, 4, 4, 1}}, both}))
	}
	both := func(z []byte) []byte { return file(seedWith(z), kem.LongKey(kem.MLKEM512, seedWith(z))) }
	damaged := func(z []byte) []byte { return forge(both(z), 1000, z) }
	trace(t,
		operation{name: "ML-KEM.both", uses: uses{backend.MLKEM}, secrets: derived(32, both), prepare: func(file []byte) func() {
			return func() { must(keys.MarshalPKCS8PrivateKeyPEM(must(keys.ParsePrivateKey(file)))) }
		}},
		operation{name: "ML-KEM.damaged", uses: uses{backend.MLKEM}, secrets: derived(32, damaged), prepare: func(file []byte) func() {
			return func() { refuse(keys.ParsePrivateKey(file)) }
		}},
		operation{name: "ML-KEM.Decapsulator", uses: uses{backend.MLKEM}, secrets: derived(32, seedWith), prepare: func(seed []byte) func() {
			key, ciphertext := must(keys.Decapsulator(must(mlkem.NewDecapsulationKey768(seed)))), make([]byte, mlkem.CiphertextSize768)
			return func() { must(key.Decapsulate(ciphertext)) }
		}},
		operation{name: "ML-DSA.marshal", uses: uses{backend.MLDSA}, size: mldsa.PrivateKeySize, prepare: func(seed []byte) func() {
			key := must(mldsa.NewPrivateKey(mldsa.MLDSA44(), seed))
			return func() { must(keys.MarshalPKCS8PrivateKeyPEM(key)) }
		}})
}

const ed25519FileSize = 48

// withCertificate returns an Ed25519 key in DER, and then its certificate.
func withCertificate(std crypto.PrivateKey) []byte {
	key := std.(stded25519.PrivateKey)
	template := &x509.Certificate{}
	return append(pkcs8(key), must(x509.CreateCertificate(bytes.NewReader(nonce), template, template, key.Public(), key))...)
}

func TestAdapters(t *testing.T) {
	withDigest := func(d []byte) []byte {
		d = fullLength(d)
		return append(d, plainDigest(ecdsaKind.key(d).(*ecdsa.PrivateKey))...)
	}
	trace(t,
		operation{name: "P-256.Signer", uses: ecdsaKind.uses, secrets: derived(32, withDigest), prepare: func(secret []byte) func() {
			signer := must(keys.Signer(ecdsaKind.key(secret[:32])))
			return func() { must(signer.Sign(nil, secret[32:], crypto.SHA256)) }
		}},
		operation{name: "Ed25519.Signer", uses: ed25519Kind.uses, size: 32, prepare: func(seed []byte) func() {
			key := ed25519Kind.key(seed)
			return func() { must(crypto.SignMessage(must(keys.Signer(key)), nil, seed, crypto.Hash(0))) }
		}},
		withKey("RSA.Signer", wordKernels, 1024, func(key *rsa.PrivateKey, secret []byte) func() {
			signer := must(keys.Signer(key))
			ciphertext := must(rsa.EncryptPKCS1v15(nonZero(secret), key.PublicKey(), components(secret).P))
			return func() {
				must(signer.(crypto.MessageSigner).SignMessage(nil, nonce, crypto.SHA256))
				must(signer.(crypto.Decrypter).Decrypt(nil, ciphertext, nil))
			}
		}),
		operation{name: "X25519.KeyExchanger", uses: x25519Kind.uses, size: 32, prepare: func(secret []byte) func() {
			key, peer := x25519Kind.key(secret).(*ecdh.PrivateKey), must(stdecdh.X25519().NewPublicKey(nonce[:32]))
			return func() { must(must(keys.KeyExchanger(key)).ECDH(peer)) }
		}})
}
