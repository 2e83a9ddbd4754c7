// Package hashes runs the library's hash that a [crypto.Hash] names. Nothing
// need be registered with package crypto, and no state is left on the heap.
//
//ct:strict
package hashes

import (
	"crypto"

	"github.com/ctcrypto/ctcrypto/hash/sha1"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
)

// MaxSize is the length of the longest digest.
const MaxSize = sha512.Size

// Has reports whether the library has h, as [Sum] and [HMAC] require.
func Has(h crypto.Hash) bool { return blockSize(h) != 0 }

// blockSize returns 0 for a hash that the library lacks.
func blockSize(h crypto.Hash) int {
	switch h {
	case crypto.SHA1, crypto.SHA224, crypto.SHA256:
		return sha256.BlockSize
	case crypto.SHA384, crypto.SHA512, crypto.SHA512_224, crypto.SHA512_256:
		return sha512.BlockSize
	case crypto.SHA3_224, crypto.SHA3_256, crypto.SHA3_384, crypto.SHA3_512:
		return 200 - 2*h.Size()
	}
	return 0
}

// Sum sets out, which has the size of a digest, to the hash of data.
func Sum(h crypto.Hash, out, data []byte) {
	switch h {
	case crypto.SHA1:
		*(*[20]byte)(out) = sha1.Sum(data)
	case crypto.SHA224:
		*(*[28]byte)(out) = sha256.Sum224(data)
	case crypto.SHA256:
		*(*[32]byte)(out) = sha256.Sum256(data)
	case crypto.SHA384:
		*(*[48]byte)(out) = sha512.Sum384(data)
	case crypto.SHA512:
		*(*[64]byte)(out) = sha512.Sum512(data)
	case crypto.SHA512_224:
		*(*[28]byte)(out) = sha512.Sum512_224(data)
	case crypto.SHA512_256:
		*(*[32]byte)(out) = sha512.Sum512_256(data)
	case crypto.SHA3_224:
		*(*[28]byte)(out) = sha3.Sum224(data)
	case crypto.SHA3_256:
		*(*[32]byte)(out) = sha3.Sum256(data)
	case crypto.SHA3_384:
		*(*[48]byte)(out) = sha3.Sum384(data)
	case crypto.SHA3_512:
		*(*[64]byte)(out) = sha3.Sum512(data)
	default:
		panic("ctcrypto: internal error: unchecked hash")
	}
}

// HMAC sets out to the HMAC of the joined parts, under a key as long as a
// digest. out may be the key or a part. Unlike package hmac, it leaves no state
// behind from which its result follows, and leaves DIT to its caller.
func HMAC(h crypto.Hash, out, key []byte, parts ...[]byte) {
	const innerPad, outerPad = 0x36, 0x5c
	var small [352]byte // enough for RFC 6979 on any curve and hash
	buf, size := small[:], blockSize(h)
	for _, part := range parts {
		size += len(part)
	}
	if size > len(buf) {
		buf = make([]byte, size)
	}
	block := buf[:blockSize(h)]
	copy(block, key)
	for i := range block {
		block[i] ^= innerPad
	}
	end := len(block)
	for _, part := range parts {
		end += copy(buf[end:], part)
	}
	Sum(h, out, buf[:end])
	for i := range block {
		block[i] ^= innerPad ^ outerPad
	}
	end = len(block) + copy(buf[len(block):], out)
	Sum(h, out, buf[:end])
	clear(buf)
}
