// Package hashes runs the library's hash that a [crypto.Hash] names. Nothing
// need be registered with package crypto, and no state is left on the heap.
//
// The hashes themselves are in md and keccak, which the public packages in hash/
// are built on too.
//
//ct:strict
package hashes

import (
	"crypto"

	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/internal/hashes/md"
)

// MaxSize is the length of the longest digest.
const MaxSize = md.MaxSize

// kinds has the hashes of FIPS 180-4, and 0 for any other.
var kinds = [...]md.Kind{
	crypto.SHA1: md.SHA1, crypto.SHA224: md.SHA224, crypto.SHA256: md.SHA256, crypto.SHA384: md.SHA384,
	crypto.SHA512: md.SHA512, crypto.SHA512_224: md.SHA512_224, crypto.SHA512_256: md.SHA512_256,
}

// Kind returns the hash of FIPS 180-4 that h names, or 0.
func Kind(h crypto.Hash) md.Kind {
	if h < crypto.Hash(len(kinds)) {
		return kinds[h]
	}
	return 0
}

func isSHA3(h crypto.Hash) bool { return crypto.SHA3_224 <= h && h <= crypto.SHA3_512 }

// Has reports whether the library has h, as [Sum] and [HMAC] require.
func Has(h crypto.Hash) bool { return isSHA3(h) || Kind(h) != 0 }

func blockSize(h crypto.Hash) int {
	if isSHA3(h) {
		return keccak.Size - 2*h.Size()
	}
	return kinds[h].BlockSize()
}

// Sum sets the start of out to the hash of data. The two may overlap.
func Sum(h crypto.Hash, out, data []byte) {
	switch {
	case !Has(h):
		panic("ctcrypto: internal error: unchecked hash")
	case isSHA3(h):
		keccak.Sum(out[:h.Size()], data, blockSize(h), keccak.DomainSHA3)
	default:
		kinds[h].Sum(out, data)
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
