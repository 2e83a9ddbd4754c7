package rsa

import (
	"crypto"
	"crypto/subtle"
	"encoding/binary"
	"errors"
	"fmt"
	"hash"

	"github.com/ctcrypto/ctcrypto/internal/hashes"
)

// A hasher is one of the library's hashes, or the caller's own.
type hasher struct {
	size int // at most hashes.MaxSize
	id   crypto.Hash
	own  hash.Hash // used if id is 0
}

func namedHasher(id crypto.Hash) (hasher, error) {
	if !hashes.Has(id) {
		return hasher{}, fmt.Errorf("rsa: the hash must be SHA-1, SHA-2 or SHA-3, or for PSS one that is registered, not %v", id)
	}
	return hasher{size: id.Size(), id: id}, nil
}

func ownHasher(h hash.Hash) (hasher, error) {
	if h == nil {
		return hasher{}, errors.New("rsa: the hash is nil")
	}
	size := h.Size()
	if size < 1 || size > hashes.MaxSize {
		return hasher{}, fmt.Errorf("rsa: the hash must give 1 to %d bytes, not %d", hashes.MaxSize, size)
	}
	return hasher{size: size, own: h}, nil
}

// sum sets the first h.size bytes of out to the hash of data.
func (h hasher) sum(out, data []byte) {
	if h.id != 0 {
		hashes.Sum(h.id, out[:h.size], data)
		return
	}
	// Whatever an interface is given lives on the heap, so give it a copy.
	lent := make([]byte, max(len(data), h.size))
	copy(lent, data)
	h.own.Reset()
	h.own.Write(lent[:len(data)])
	copy(out[:h.size], h.own.Sum(lent[:0]))
	h.own.Reset()
	clear(lent)
}

// mask XORs data with MGF1(seed), of RFC 8017, appendix B.2.1.
func (h hasher) mask(data, seed []byte) {
	var buf [maxEncodedSize + 4]byte
	var block [hashes.MaxSize]byte
	input := buf[:copy(buf[:], seed)+4]
	for counter := uint32(0); len(data) > 0; counter++ {
		binary.BigEndian.PutUint32(input[len(seed):], counter)
		h.sum(block[:], input)
		data = data[subtle.XORBytes(data, data, block[:h.size]):]
	}
	clear(input)
	clear(block[:])
}
