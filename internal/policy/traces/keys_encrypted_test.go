package traces

import (
	"bytes"
	"crypto"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil/oldkeys"
	"github.com/ctcrypto/ctcrypto/keys"
)

// widePassphrase differs with the key, but for the lengths of its characters in UTF-8.
func widePassphrase(std crypto.PrivateKey) []byte {
	b := pkcs8(std)[ed25519FileSize-4:]
	return []byte(string([]rune{rune(b[0] & 0x7f), 0x100 + rune(b[1]), 0x1000 + rune(b[2]), 0x10000 + rune(b[3])<<8}))
}

// These files take DES, MD5 and PKCS #12's derivation through package keys, to
// which they are internal.
func TestOldEncryptedKeyFiles(t *testing.T) {
	const n = 1 + 2 + 3 + 4
	legacy := func(std crypto.PrivateKey) []byte {
		return append(widePassphrase(std), oldkeys.PEM(pkcs8(std), widePassphrase(std))...)
	}
	bundle := func(std crypto.PrivateKey) []byte {
		cert := withCertificate(std)[ed25519FileSize:]
		return append(widePassphrase(std), oldkeys.PKCS12(pkcs8(std), cert, oldkeys.BMP(string(widePassphrase(std))))...)
	}
	open := func(secret []byte) func() {
		wrong := bytes.Clone(secret[:n])
		wrong[0] ^= 1
		return func() {
			must(keys.ParsePrivateKeyWithPassphrase(secret[n:], secret[:n]))
			refuse(keys.ParsePrivateKeyWithPassphrase(secret[n:], wrong))
		}
	}
	trace(t,
		operation{name: "DEK-Info", uses: ed25519Kind.uses, secrets: ed25519Kind.files(legacy), prepare: open},
		operation{name: "PKCS12", uses: ed25519Kind.uses, secrets: ed25519Kind.files(bundle), prepare: open},
		operation{name: "PKCS12.X509KeyPair", uses: ed25519Kind.uses, secrets: ed25519Kind.files(bundle), prepare: func(secret []byte) func() {
			return func() { must(keys.X509KeyPairWithPassphrase(nil, secret[n:], secret[:n])) }
		}})
}
