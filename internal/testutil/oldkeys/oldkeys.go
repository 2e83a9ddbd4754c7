// Package oldkeys writes key files under 3DES with Go's own ciphers and hashes.
// Salts are fixed, so that a test knows every secret that reading one derives.
package oldkeys

import (
	"bytes"
	"crypto/cipher"
	"crypto/des"
	"crypto/hmac"
	"crypto/sha1"
	"crypto/x509"
	"encoding/asn1"
	"encoding/binary"
	"encoding/pem"
	"math/big"
	"slices"
	"unicode/utf16"
)

const iterations = 2

var salt = []byte("any salt")

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// PEM returns a block with a DEK-Info header.
func PEM(plain, passphrase []byte) []byte {
	//lint:ignore SA1019 it is the oracle for this old form
	return pem.EncodeToMemory(must(x509.EncryptPEMBlock(bytes.NewReader(salt), "PRIVATE KEY", plain, passphrase, x509.PEMCipher3DES)))
}

// BMP returns text as PKCS #12 hashes it.
func BMP(text string) []byte {
	return must(binary.Append(nil, binary.BigEndian, utf16.Encode([]rune(text+"\x00"))))
}

// Derive returns two digests of RFC 7292, appendix B.2, with SHA-1.
func Derive(password []byte, purpose byte) (out []byte) {
	const v = sha1.BlockSize
	fill := func(b []byte) []byte { return bytes.Repeat(b, v)[:(len(b)+v-1)/v*v] }
	input := slices.Concat(fill(salt), fill(password))
	for range 2 {
		a := sha1.Sum(slices.Concat(fill([]byte{purpose}), input))
		for range iterations - 1 {
			a = sha1.Sum(a[:])
		}
		out = append(out, a[:]...)
		for block := range slices.Chunk(input, v) {
			sum := new(big.Int).SetBytes(block)
			sum.Add(sum, new(big.Int).SetBytes(fill(a[:]))).Add(sum, big.NewInt(1))
			copy(block, sum.FillBytes(make([]byte, v+1))[1:])
		}
	}
	return out
}

// PKCS12 returns a file with a MAC, a shrouded key and an encrypted certificate,
// if one is given. password is as [BMP] gives it.
func PKCS12(pkcs8, cert, password []byte) []byte {
	pkcs := func(arcs ...int) asn1.ObjectIdentifier { return append([]int{1, 2, 840, 113549, 1}, arcs...) }
	typed := func(id asn1.ObjectIdentifier, value any) []any {
		return []any{id, asn1.RawValue{Class: asn1.ClassContextSpecific, IsCompound: true, Bytes: must(asn1.Marshal(value))}}
	}
	list := func(values ...any) []byte { return must(asn1.Marshal(values)) }
	encrypt := func(plain []byte) []byte {
		padding := des.BlockSize - len(plain)%des.BlockSize
		text := slices.Concat(plain, bytes.Repeat([]byte{byte(padding)}, padding))
		cipher.NewCBCEncrypter(must(des.NewTripleDESCipher(Derive(password, 1)[:24])), Derive(password, 2)[:8]).CryptBlocks(text, text)
		return text
	}
	scheme := []any{pkcs(12, 1, 3), []any{salt, iterations}}
	safes := []any{typed(pkcs(7, 1), list(typed(pkcs(12, 10, 1, 2), []any{scheme, encrypt(pkcs8)})))}
	if cert != nil {
		text := encrypt(list(typed(pkcs(12, 10, 1, 3), typed(pkcs(9, 22, 1), cert))))
		safes = append(safes, typed(pkcs(7, 6), []any{0, []any{pkcs(7, 1), scheme, asn1.RawValue{Class: asn1.ClassContextSpecific, Bytes: text}}}))
	}
	mac := hmac.New(sha1.New, Derive(password, 3)[:sha1.Size])
	mac.Write(list(safes...))
	digestInfo := []any{[]any{asn1.ObjectIdentifier{1, 3, 14, 3, 2, 26}}, mac.Sum(nil)}
	return list(3, typed(pkcs(7, 1), list(safes...)), []any{digestInfo, salt, iterations})
}
