package md

import (
	"encoding/binary"
	"hash"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A SHA1Hash is a Hash with the one further method of crypto/sha1's.
type SHA1Hash struct{ Hash }

// NewSHA1 is [New] for SHA-1.
func NewSHA1() *SHA1Hash {
	var all struct {
		h SHA1Hash
		p *Digest
		d Digest
	}
	all.h.d, all.p = &all.p, &all.d
	all.d.kind, all.d.state = SHA1, initial[SHA1]
	return &all.h
}

// Clone returns an independent copy of h, and never an error.
func (h *SHA1Hash) Clone() (hash.Cloner, error) {
	clone := NewSHA1()
	ct.WithDIT(func() { **clone.d = **h.d })
	return clone, nil
}

// ConstantTimeSum is Sum in a time that does not depend on the length of the
// message. TLS's CBC suites need that, since their padding makes it secret.
func (h *SHA1Hash) ConstantTimeSum(b []byte) []byte {
	b, out := buffer.Extend(b, SHA1.Size())
	ct.WithDIT(func() { (*h.d).sumEvenly(out) })
	return b
}

// sumEvenly always compresses two blocks, and then picks the state after the
// first if the padding ended there.
func (d *Digest) sumEvenly(out []byte) {
	const size, lengthAt = 64, 64 - lengthSize
	buffered, bitLength := d.length&(size-1), d.length<<3
	fits := ct.Less(buffered, lengthAt)

	var first, second [size]byte
	for i := range uint64(size) {
		first[i] = d.pending[i]&byte(ct.Less(i, buffered).Mask()) | 0x80&byte(ct.Equal(i, buffered).Mask())
	}
	be := binary.BigEndian
	be.PutUint64(first[lengthAt:], be.Uint64(first[lengthAt:])|bitLength&fits.Mask())
	be.PutUint64(second[lengthAt:], bitLength)

	one, c := d.state, SHA1.Select()
	c.Blocks(&one, first[:])
	two := one
	c.Blocks(&two, second[:])
	for i := range one.h32 {
		one.h32[i] = ct.Select(fits, one.h32[i], two.h32[i])
	}
	SHA1.Put(out, &one)
	first, one, two = [size]byte{}, State{}, State{}
}
