package pbe

import (
	"crypto"
	"errors"
	"hash"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/hash/pbkdf2"
	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/hashes"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/keys/internal/md5"
)

// maxIterations bounds the work that one derivation can ask for.
const maxIterations = 10_000_000

type method int

const (
	byPBKDF1 method = iota
	byPBKDF2
	byPKCS12
	byOpenSSL
)

// A derivation says how a passphrase becomes a key.
type derivation struct {
	method     method
	hash       crypto.Hash
	salt       []byte
	iterations int64
}

// knownHashes has each hash's identifier, and its HMAC's (RFC 8018, appendix B.1).
var knownHashes = [...]struct {
	hash     crypto.Hash
	id, hmac der.OID
}{
	{crypto.SHA1, "1.3.14.3.2.26", "1.2.840.113549.2.7"},
	{crypto.SHA224, "2.16.840.1.101.3.4.2.4", "1.2.840.113549.2.8"},
	{crypto.SHA256, "2.16.840.1.101.3.4.2.1", "1.2.840.113549.2.9"},
	{crypto.SHA384, "2.16.840.1.101.3.4.2.2", "1.2.840.113549.2.10"},
	{crypto.SHA512, "2.16.840.1.101.3.4.2.3", "1.2.840.113549.2.11"},
	{crypto.SHA512_224, "2.16.840.1.101.3.4.2.5", "1.2.840.113549.2.12"},
	{crypto.SHA512_256, "2.16.840.1.101.3.4.2.6", "1.2.840.113549.2.13"},
}

func (d *derivation) newHash() hash.Hash {
	switch d.hash {
	case crypto.SHA1:
		return sha1.New()
	case crypto.SHA224:
		return sha256.New224()
	case crypto.SHA256:
		return sha256.New()
	case crypto.SHA384:
		return sha512.New384()
	case crypto.SHA512_224:
		return sha512.New512_224()
	case crypto.SHA512_256:
		return sha512.New512_256()
	}
	return sha512.New()
}

// readHMAC reads the fields of an HMAC's AlgorithmIdentifier.
func readHMAC(r *der.Reader, part string) (crypto.Hash, error) {
	id := r.OID()
	for _, known := range knownHashes {
		if known.hmac == id {
			r.OptionalNull()
			return known.hash, r.End()
		}
	}
	return 0, refuse(r, part, id)
}

// absent stands for a key length that is not given.
const absent = -1

// readPBKDF2 reads the fields of its AlgorithmIdentifier (RFC 8018, appendix A.2).
func (d *derivation) readPBKDF2(r *der.Reader) (keySize int64, err error) {
	if id := r.OID(); id != "1.2.840.113549.1.5.12" {
		return 0, refuse(r, "key derivation", id)
	}
	r = r.Only(der.Sequence)
	d.method, d.hash, keySize = byPBKDF2, crypto.SHA1, absent
	d.salt, d.iterations = r.Octets(der.OctetString), r.PublicInt()
	if r.Peek() == der.Integer {
		keySize = r.PublicInt()
	}
	if r.Peek() == der.Sequence {
		if d.hash, err = readHMAC(r.Enter(der.Sequence), "PBKDF2 function"); err != nil {
			return 0, err
		}
	}
	return keySize, d.check(r)
}

// check ends the reading of d's parameters from r.
func (d *derivation) check(r *der.Reader) error {
	switch err := r.End(); {
	case err != nil:
		return err
	case d.iterations > maxIterations:
		return &Refusal{Reason: "an iteration count over the limit of 10 million", Convertible: true, OverLimit: true}
	case d.iterations == 0:
		return errors.New("the iteration count is 0")
	}
	return nil
}

func (d *derivation) pbkdf2(out, passphrase []byte) error {
	// A conversion to string would make a copy that cannot be wiped.
	password := unsafe.String(unsafe.SliceData(passphrase), len(passphrase))
	key, err := pbkdf2.Key(d.newHash, password, d.salt, int(d.iterations), len(out))
	copy(out, key)
	clear(key)
	return err
}

// iterate sets digest to the hash of message, hashed again for each further iteration.
func (d *derivation) iterate(digest, message []byte) {
	for range d.iterations {
		if d.hash == crypto.MD5 {
			md5.Sum(digest, message)
		} else {
			hashes.Sum(d.hash, digest, message)
		}
		message = digest
	}
}

// join is slices.Concat, in one allocation that the caller clears.
func join(a, b, c []byte) []byte {
	return append(append(append(make([]byte, 0, len(a)+len(b)+len(c)), a...), b...), c...)
}

// pbkdf1 follows RFC 8018, section 5.1.
func (d *derivation) pbkdf1(out, passphrase []byte) {
	message, digest := join(passphrase, d.salt, nil), make([]byte, d.hash.Size())
	d.iterate(digest, message)
	copy(out, digest)
	clear(message)
	clear(digest)
}

// bytesToKey is OpenSSL's EVP_BytesToKey: each digest is of the one before, the
// passphrase and the salt.
func (d *derivation) bytesToKey(out, passphrase []byte) {
	size := d.hash.Size()
	message := join(make([]byte, size), passphrase, d.salt)
	for start := size; len(out) > 0; start = 0 {
		d.iterate(message[:size], message[start:])
		copy(out, message[:size])
		out = out[min(size, len(out)):]
	}
	clear(message)
}

// What PKCS #12's derivation is for (RFC 7292, appendix B.3).
const forKey, forIV, forMAC = 1, 2, 3

// pkcs12 follows RFC 7292, appendix B.2, with one of the passphrase's forms.
func (d *derivation) pkcs12(out, passphrase []byte, form int, purpose byte) {
	password := bmpString(passphrase, form)
	defer clear(password)
	u, v := d.hash.Size(), hashes.Kind(d.hash).BlockSize()
	s, p := (len(d.salt)+v-1)/v*v, (len(password)+v-1)/v*v
	message, a := make([]byte, v+s+p), make([]byte, u) // D, S and P
	defer clear(message)
	defer clear(a)
	repeat(message[:v], []byte{purpose})
	repeat(message[v:v+s], d.salt)
	repeat(message[v+s:], password)
	for ; len(out) > 0; out = out[min(u, len(out)):] {
		d.iterate(a, message)
		copy(out, a)
		for block := message[v:]; len(block) > 0; block = block[v:] {
			carry := uint32(1)
			for i := v - 1; i >= 0; i-- {
				carry += uint32(block[i]) + uint32(a[i%u])
				block[i], carry = byte(carry), carry>>8
			}
		}
	}
}

func repeat(dst, pattern []byte) {
	for i := range dst {
		dst[i] = pattern[i%len(pattern)]
	}
}
