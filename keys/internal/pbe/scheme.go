// Package pbe opens what key files encrypt and authenticate under a passphrase:
// PBES1, PBES2 and PBMAC1 (RFC 8018), PKCS #12's own schemes (RFC 7292), and
// PEM's DEK-Info. Parameters are read and checked first, with no work done.
//
// Parameters and lengths leak, and so does whether a passphrase is right.
// PKCS #12's derivation also leaks the length in UTF-8 of each of its characters.
//
//ct:strict
package pbe

import (
	"crypto"
	"errors"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/internal/aeswipe"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/keys/internal/des"
)

// ErrPassphrase means that the passphrase is wrong, or the data damaged.
var ErrPassphrase = errors.New("wrong passphrase")

// A cipher is AES or DES in CBC mode, which their block sizes tell apart.
type cipher struct{ keySize, blockSize int }

var (
	des1, des2, des3       = cipher{8, des.BlockSize}, cipher{16, des.BlockSize}, cipher{24, des.BlockSize}
	aes128, aes192, aes256 = cipher{16, aesct.BlockSize}, cipher{24, aesct.BlockSize}, cipher{32, aesct.BlockSize}
)

// A Scheme says how something was encrypted.
type Scheme struct {
	kdf    derivation
	cipher cipher
	iv     []byte // nil if it is derived
}

// ReadScheme reads the fields of an AlgorithmIdentifier. The error may be a *[Refusal].
func ReadScheme(r *der.Reader) (*Scheme, error) {
	var s Scheme
	switch id := r.OID(); id {
	case "1.2.840.113549.1.5.13":
		return readPBES2(r.Only(der.Sequence))
	case "1.2.840.113549.1.5.3": // RFC 8018, appendix A.3
		s = Scheme{kdf: derivation{method: byPBKDF1, hash: crypto.MD5}, cipher: des1}
	case "1.2.840.113549.1.5.10":
		s = Scheme{kdf: derivation{method: byPBKDF1, hash: crypto.SHA1}, cipher: des1}
	case "1.2.840.113549.1.12.1.3": // RFC 7292, appendix C
		s = Scheme{kdf: derivation{method: byPKCS12, hash: crypto.SHA1}, cipher: des3}
	case "1.2.840.113549.1.12.1.4":
		s = Scheme{kdf: derivation{method: byPKCS12, hash: crypto.SHA1}, cipher: des2}
	default:
		return nil, refuse(r, "scheme", id)
	}
	params := r.Only(der.Sequence)
	s.kdf.salt, s.kdf.iterations = params.Octets(der.OctetString), params.PublicInt()
	return &s, s.kdf.check(params)
}

// readPBES2 reads the fields of PBES2-params (RFC 8018, appendices A.4 and B.2).
func readPBES2(r *der.Reader) (*Scheme, error) {
	kdf, encryption := r.Enter(der.Sequence), r.Only(der.Sequence)
	s := new(Scheme)
	switch id := encryption.OID(); id {
	case "1.3.14.3.2.7":
		s.cipher = des1
	case "1.2.840.113549.3.7":
		s.cipher = des3
	case "2.16.840.1.101.3.4.1.2":
		s.cipher = aes128
	case "2.16.840.1.101.3.4.1.22":
		s.cipher = aes192
	case "2.16.840.1.101.3.4.1.42":
		s.cipher = aes256
	default:
		return nil, refuse(r, "cipher", id)
	}
	s.iv = encryption.Octets(der.OctetString)
	encryption.End()
	switch keySize, err := s.kdf.readPBKDF2(kdf); {
	case err != nil:
		return nil, err
	case keySize != absent && keySize != int64(s.cipher.keySize):
		return nil, errors.New("the PBKDF2 key length is not the cipher's")
	case len(s.iv) != s.cipher.blockSize:
		return nil, errors.New("the IV is not one block")
	}
	return s, nil
}

// ParseDEKInfo reads the value of a DEK-Info header (RFC 1421, section 4.6.1.3),
// with OpenSSL's ciphers. The error may be a *[Refusal].
//
//ct:public value
func ParseDEKInfo(value string) (*Scheme, error) {
	name, digits, _ := strings.Cut(value, ",")
	name, digits = strings.ToUpper(strings.TrimSpace(name)), strings.TrimSpace(digits)
	s := new(Scheme)
	switch name {
	case "DES-CBC":
		s.cipher = des1
	case "DES-EDE-CBC":
		s.cipher = des2
	case "DES-EDE3-CBC":
		s.cipher = des3
	case "AES-128-CBC":
		s.cipher = aes128
	case "AES-192-CBC":
		s.cipher = aes192
	case "AES-256-CBC":
		s.cipher = aes256
	default:
		if name == "" || len(name) > 20 || strings.Trim(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-") != "" {
			return nil, errors.New("the DEK-Info header names no cipher")
		}
		return nil, &Refusal{Reason: "an unsupported cipher, " + name, Convertible: true}
	}
	errIV := errors.New("the IV in the DEK-Info header is not one block in hexadecimal")
	if len(digits) != 2*s.cipher.blockSize {
		return nil, errIV
	}
	for ; digits != ""; digits = digits[2:] {
		b, err := strconv.ParseUint(digits[:2], 16, 8)
		if err != nil {
			return nil, errIV
		}
		s.iv = append(s.iv, byte(b))
	}
	s.kdf = derivation{method: byOpenSSL, hash: crypto.MD5, salt: s.iv[:8], iterations: 1}
	return s, nil
}

// Iterations returns the iteration count.
func (s *Scheme) Iterations() int64 { return s.kdf.iterations }

// Check refuses a ciphertext that no passphrase could open.
func (s *Scheme) Check(ciphertext []byte) error {
	if len(ciphertext) == 0 || len(ciphertext)%s.cipher.blockSize != 0 {
		return errors.New("the ciphertext is not whole blocks")
	}
	return nil
}

// Decrypt returns the SEQUENCE that ciphertext holds, for the caller to clear, or
// [ErrPassphrase]. Nothing authenticates it: one wrong passphrase in 256 gives good
// padding, so the structure must be right as well.
func (s *Scheme) Decrypt(ciphertext, passphrase []byte) ([]byte, error) {
	if err := s.Check(ciphertext); err != nil {
		return nil, err
	}
	padded := make([]byte, len(ciphertext))
	for form := range s.kdf.forms(passphrase) {
		var err error
		// Cleared at once, since what the caller does next may move the stack.
		ct.Do[ct.Medium](func() { err = s.decrypt(padded, ciphertext, passphrase, form) })
		if err != nil {
			return nil, err
		}
		plaintext := unpad(padded, s.cipher.blockSize)
		r := der.NewReader(plaintext)
		r.Read(der.Sequence)
		if r.SkipPadding(); r.End() == nil {
			return plaintext, nil
		}
		clear(padded)
	}
	return nil, ErrPassphrase
}

// decrypt leaves the padding on.
func (s *Scheme) decrypt(dst, src, passphrase []byte, form int) error {
	ct.ClearSlots()
	derived := make([]byte, s.cipher.keySize+s.cipher.blockSize)
	defer clear(derived)
	key, iv := derived[:s.cipher.keySize], derived[s.cipher.keySize:]
	copy(iv, s.iv)
	switch s.kdf.method {
	case byPBKDF1:
		s.kdf.pbkdf1(derived, passphrase)
	case byPBKDF2:
		if err := s.kdf.pbkdf2(key, passphrase); err != nil {
			return err
		}
	case byPKCS12:
		s.kdf.pkcs12(key, passphrase, form, forKey)
		s.kdf.pkcs12(iv, passphrase, form, forIV)
	case byOpenSSL:
		s.kdf.bytesToKey(key, passphrase)
	}
	if s.cipher.blockSize == des.BlockSize {
		des.DecryptCBC(dst, src, key, iv)
		return nil
	}
	cbc, err := aesct.NewCBCDecrypter(key, iv)
	if err != nil {
		return err
	}
	defer aeswipe.CBC(cbc)
	cbc.CryptBlocks(dst, src)
	return nil
}

// unpad removes the padding of RFC 8018, section 6.1.1, from at least one block.
// If that is wrong it returns nothing. Only the result's length leaks.
func unpad(padded []byte, blockSize int) []byte {
	count := uint64(padded[len(padded)-1])
	good := ct.Less(count-1, uint64(blockSize))
	for i := range blockSize {
		isPadding := ct.Less(uint64(i), count)
		good &= isPadding.Not() | ct.Equal(uint64(padded[len(padded)-1-i]), count)
	}
	length := ct.Select(good, uint64(len(padded))-count, 0) //ct:declassify a verdict, and a format's length
	return padded[:length]
}
