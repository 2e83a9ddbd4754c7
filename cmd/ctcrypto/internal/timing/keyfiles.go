package timing

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/x509"
	"encoding/asn1"
	"encoding/binary"
	"encoding/pem"
	"errors"
	"slices"

	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/hash/pbkdf2"
	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/keys"
)

// A file's layout is public, so these hold keys whose encodings have one length.
// The input of an encrypted one starts with its passphrase.
const passphraseSize = 12

type oid = asn1.ObjectIdentifier

func sequence(values ...any) []byte { return must(asn1.Marshal(values)) }

func armored(label string, body []byte) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: label, Bytes: body})
}

func ed25519DER(seed []byte) []byte {
	return sequence(0, []oid{{1, 3, 101, 112}}, must(asn1.Marshal(seed)))
}

func p256PEM(d []byte) []byte {
	algorithm := []oid{{1, 2, 840, 10045, 2, 1}, {1, 2, 840, 10045, 3, 1, 7}}
	return armored("PRIVATE KEY", sequence(0, algorithm, sequence(1, privateScalar(d))))
}

// letters makes a passphrase of a pattern. Its characters' lengths are public.
func letters(b []byte) []byte {
	passphrase := make([]byte, passphraseSize)
	for i := range passphrase {
		passphrase[i] = '@' + b[len(b)-1-i]&31
	}
	return passphrase
}

// pbes2 follows RFC 8018, with PBKDF2-SHA-1 and AES-128-CBC.
func pbes2(seed []byte) []byte {
	const iterations = 2
	passphrase, salt, iv := letters(seed), public[:8], public[:aes.BlockSize]
	key := must(pbkdf2.Key(sha1.New, string(passphrase), salt, iterations, 16))
	text := append(ed25519DER(seed), bytes.Repeat([]byte{16}, 16)...)
	cipher.NewCBCEncrypter(must(aes.NewCipher(key)), iv).CryptBlocks(text, text)
	derivation := []any{oid{1, 2, 840, 113549, 1, 5, 12}, []any{salt, iterations}}
	encryption := []any{oid{2, 16, 840, 1, 101, 3, 4, 1, 2}, iv}
	return append(passphrase, sequence([]any{oid{1, 2, 840, 113549, 1, 5, 13}, []any{derivation, encryption}}, text)...)
}

// legacyPEM reaches MD5 and DES.
func legacyPEM(seed []byte) []byte {
	passphrase := letters(seed)
	//lint:ignore SA1019 it writes the old form that package keys must read
	block := must(x509.EncryptPEMBlock(bytes.NewReader(public), "PRIVATE KEY", ed25519DER(seed), passphrase, x509.PEMCipher3DES))
	return append(passphrase, pem.EncodeToMemory(block)...)
}

// lockedPKCS12 has a MAC that no passphrase gives.
func lockedPKCS12(secret []byte) []byte {
	content := asn1.RawValue{Class: asn1.ClassContextSpecific, IsCompound: true, Bytes: must(asn1.Marshal(sequence()))}
	mac := []any{[]any{[]oid{{1, 3, 14, 3, 2, 26}}, public[:sha1.Size]}, public[:8], 2}
	return append(letters(secret), sequence(3, []any{oid{1, 2, 840, 113549, 1, 7, 1}, content}, mac)...)
}

func sshStrings(fields ...[]byte) (out []byte) {
	for _, f := range fields {
		out = append(binary.BigEndian.AppendUint32(out, uint32(len(f))), f...)
	}
	return out
}

var sshKind, sshOne = []byte("ssh-ed25519"), []byte{0, 0, 0, 1}

// sshFile follows OpenSSH's PROTOCOL.key.
func sshFile(cipherName, kdf string, options, publicKey, section []byte) []byte {
	return armored("OPENSSH PRIVATE KEY", slices.Concat([]byte("openssh-key-v1\x00"),
		sshStrings([]byte(cipherName), []byte(kdf), options), sshOne, sshStrings(sshStrings(sshKind, publicKey), section)))
}

func plainSSH(seed []byte) []byte {
	pub := ed25519.NewKeyFromSeed(seed).PublicKey().Bytes()
	section := slices.Concat(sshOne, sshOne, sshStrings(sshKind, pub, slices.Concat(seed, pub), []byte("fills")))
	return sshFile("none", "none", nil, pub, section)
}

// lockedSSH takes one round of bcrypt, and opens under no passphrase.
func lockedSSH(secret []byte) []byte {
	pub := ed25519.NewKeyFromSeed(public[:32]).PublicKey().Bytes()
	return append(letters(secret), sshFile("aes128-ctr", "bcrypt", append(sshStrings(public[:16]), sshOne...), pub, public)...)
}

func keyFileOperations() []Operation {
	parse := func(file []byte) { must(keys.ParsePrivateKey(file)) }
	unlock := func(input []byte) (keys.PrivateKey, error) {
		return keys.ParsePrivateKeyWithPassphrase(input[passphraseSize:], input[:passphraseSize])
	}
	open := func(input []byte) { must(unlock(input)) }
	fail := func(input []byte) {
		_, err := unlock(input)
		expect(errors.Is(err, keys.ErrWrongPassphrase))
	}
	return []Operation{
		onDerived("keys/DER", 32, ed25519DER, parse),
		onDerived("keys/PEM", 32, p256PEM, parse),
		onDerived("keys/OpenSSH", 32, plainSSH, parse),
		withKey("keys/marshal", later(32, unchanged), ed25519.NewKeyFromSeed, func(key *ed25519.PrivateKey, _ []byte) {
			must(keys.MarshalPKCS8PrivateKeyPEM(key))
		}),
		onDerived("keys/PBES2", 32, pbes2, open),
		onDerived("keys/DEK-Info", 32, legacyPEM, open),
		onDerived("keys/PKCS12", passphraseSize, lockedPKCS12, fail),
		onDerived("keys/bcrypt", passphraseSize, lockedSSH, fail),
	}
}
