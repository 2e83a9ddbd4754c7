package keys

import (
	"errors"
	"fmt"
	"hash"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/hash/pbkdf2"
	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/aeswipe"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// RFC 8018, appendices A.2 and A.4.
const (
	oidPBKDF2 der.OID = "1.2.840.113549.1.5.12"
	oidPBES2  der.OID = "1.2.840.113549.1.5.13"
)

// maxIterations bounds the work that a file can ask for.
const maxIterations = 10_000_000

// pbes2Params says how a key was encrypted: PBKDF2, then AES-CBC.
type pbes2Params struct {
	hash       func() hash.Hash
	salt       []byte
	iterations int
	keySize    int
	iv         []byte
}

// parseEncryptedPKCS8 opens an EncryptedPrivateKeyInfo (RFC 5958, section 3).
// A file that no passphrase could open is refused before one is asked for.
func parseEncryptedPKCS8(data, passphrase []byte) (PrivateKey, error) {
	r := openDER(data)
	params, err := readPBES2(r.Enter(der.Sequence))
	if err != nil {
		return nil, err
	}
	ciphertext := r.Read(der.OctetString)
	switch err := r.End(); {
	case err != nil:
		return nil, malformedDER("encrypted private key", err)
	case len(ciphertext) == 0 || len(ciphertext)%aesct.BlockSize != 0:
		return nil, errors.New("keys: malformed encrypted private key: the ciphertext is not whole AES blocks")
	case passphrase == nil:
		return nil, ErrMissingPassphrase
	}

	padded := make([]byte, len(ciphertext))
	defer clear(padded)
	// Cleared at once, since loading the key may move the stack.
	ct.Do[ct.Medium](func() { err = params.decrypt(padded, ciphertext, passphrase) })
	if err != nil {
		return nil, fmt.Errorf("keys: %w", err)
	}
	// Nothing authenticates the plaintext. One wrong passphrase in 256 gives
	// good padding, so the structure must be right as well.
	plaintext := unpad(padded)
	if found, _ := identifyDER(plaintext); found != structPKCS8 {
		return nil, ErrWrongPassphrase
	}
	return parsePKCS8(plaintext)
}

// readPBES2 reads the fields of the AlgorithmIdentifier of RFC 8018, appendix A.4.
func readPBES2(r *der.Reader) (*pbes2Params, error) {
	if id := r.OID(); id != oidPBES2 {
		return nil, errEncryption(r, "scheme", id)
	}
	both := r.Only(der.Sequence)
	kdf, cipher := both.Enter(der.Sequence), both.Only(der.Sequence)

	p := new(pbes2Params)
	// Appendix B.2.5.
	switch id := cipher.OID(); id {
	case "2.16.840.1.101.3.4.1.2":
		p.keySize = 16
	case "2.16.840.1.101.3.4.1.22":
		p.keySize = 24
	case "2.16.840.1.101.3.4.1.42":
		p.keySize = 32
	default:
		return nil, errEncryption(r, "cipher", id)
	}
	p.iv = cipher.Read(der.OctetString)
	cipher.End()

	if id := kdf.OID(); id != oidPBKDF2 {
		return nil, errEncryption(r, "key derivation", id)
	}
	if err := p.readPBKDF2(kdf.Only(der.Sequence)); err != nil {
		return nil, err
	}
	if len(p.iv) != aesct.BlockSize {
		return nil, errors.New("keys: malformed encrypted private key: the IV is not one AES block")
	}
	return p, nil
}

// readPBKDF2 reads the fields of PBKDF2-params (RFC 8018, appendix A.2).
func (p *pbes2Params) readPBKDF2(r *der.Reader) error {
	p.salt = r.Read(der.OctetString)
	iterations, keySize := r.PublicInt(), int64(p.keySize)
	if r.Peek() == der.Integer {
		keySize = r.PublicInt()
	}
	p.hash = sha1.New
	if r.Peek() == der.Sequence {
		prf := r.Enter(der.Sequence)
		id := prf.OID()
		if p.hash = hmacHash(id); p.hash == nil {
			return errEncryption(r, "PBKDF2 function", id)
		}
		prf.OptionalNull()
		prf.End()
	}
	switch err := r.End(); {
	case err != nil:
		return malformedDER("encrypted private key", err)
	case iterations > maxIterations:
		return errors.New("keys: the PBKDF2 iteration count is over the limit of 10 million; " + reencryptAdvice)
	case iterations == 0:
		return errors.New("keys: malformed encrypted private key: the PBKDF2 iteration count is 0")
	case keySize != int64(p.keySize):
		return errors.New("keys: malformed encrypted private key: the PBKDF2 key length is not the cipher's")
	}
	p.iterations = int(iterations)
	return nil
}

// hmacHash returns the hash of an HMAC of RFC 8018, appendix B.1, or nil.
func hmacHash(id der.OID) func() hash.Hash {
	switch id {
	case "1.2.840.113549.2.7":
		return sha1.New
	case "1.2.840.113549.2.8":
		return sha256.New224
	case "1.2.840.113549.2.9":
		return sha256.New
	case "1.2.840.113549.2.10":
		return sha512.New384
	case "1.2.840.113549.2.11":
		return sha512.New
	case "1.2.840.113549.2.12":
		return sha512.New512_224
	case "1.2.840.113549.2.13":
		return sha512.New512_256
	}
	return nil
}

// The legacy provider has DES and RC2.
const reencryptAdvice = "convert it with: openssl pkey -provider default -provider legacy -in OLD -aes256 -out NEW"

// errEncryption refuses the identifier that r has read, or failed to.
func errEncryption(r *der.Reader, part string, id der.OID) error {
	if err := r.Err(); err != nil {
		return malformedDER("encrypted private key", err)
	}
	return fmt.Errorf("keys: the private key is encrypted with an unsupported %s, %s (PBES2 with PBKDF2 and AES-CBC is supported); %s",
		part, oidName(id), reencryptAdvice)
}

// decrypt follows RFC 8018, section 6.2.2, and leaves the padding on.
func (p *pbes2Params) decrypt(dst, src, passphrase []byte) error {
	ct.ClearSlots()
	// A conversion to string would make a copy that cannot be wiped.
	password := unsafe.String(unsafe.SliceData(passphrase), len(passphrase))
	key, err := pbkdf2.Key(p.hash, password, p.salt, p.iterations, p.keySize)
	if err != nil {
		return err
	}
	defer clear(key)
	cbc, err := aesct.NewCBCDecrypter(key, p.iv)
	if err != nil {
		return err
	}
	defer aeswipe.CBC(cbc)
	cbc.CryptBlocks(dst, src)
	return nil
}

// unpad removes the padding of RFC 8018, appendix B.2.5, from at least one
// block. If that is wrong it returns nothing. Only the result's length leaks.
func unpad(padded []byte) []byte {
	count := uint64(padded[len(padded)-1])
	good := ct.Less(count-1, aesct.BlockSize)
	for i := range aesct.BlockSize {
		isPadding := ct.Less(uint64(i), count)
		good &= isPadding.Not() | ct.Equal(uint64(padded[len(padded)-1-i]), count)
	}
	length := ct.Select(good, uint64(len(padded))-count, 0) //ct:declassify a verdict, and a format's length
	return padded[:length]
}
