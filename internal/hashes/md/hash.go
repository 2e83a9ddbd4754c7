package md

import (
	"hash"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A Hash is a SHA-2 hash as users get it: it has the methods of the standard
// library's and no others, and sets DIT.
type Hash struct {
	d **Digest // fmt never follows a pointer to a pointer
}

// New returns the Hash of an empty message. It is small enough to inline, so the
// Hash can live on the caller's stack.
func New(k Kind) *Hash {
	var all struct { // in one allocation
		h Hash
		p *Digest
		d Digest
	}
	all.h.d, all.p = &all.p, &all.d
	all.d.kind, all.d.state = k, initial[k]
	return &all.h
}

// DigestOf returns the Digest in h, or nil if h is not from this package.
func DigestOf(h hash.Hash) *Digest {
	switch h := h.(type) {
	case *Hash:
		return *h.d
	case *SHA1Hash:
		return *h.d
	}
	return nil
}

// Size returns the length of the digest in bytes.
func (h *Hash) Size() int { return (*h.d).Size() }

// BlockSize returns the length of a block in bytes.
func (h *Hash) BlockSize() int { return (*h.d).BlockSize() }

// Reset empties the message, and forgets the bytes that were buffered.
func (h *Hash) Reset() { (*h.d).Reset() }

// Write adds p to the message and never returns an error.
func (h *Hash) Write(p []byte) (n int, err error) {
	ct.WithDIT(func() { (*h.d).Add(p) })
	return len(p), nil
}

// Sum appends the digest of the message so far to b, and leaves h as it is.
func (h *Hash) Sum(b []byte) []byte {
	b, out := buffer.Extend(b, h.Size())
	ct.WithDIT(func() {
		var s State
		(*h.d).kind.Select().Final(*h.d, &s)
		(*h.d).kind.Put(out, &s)
		s = State{}
	})
	return b
}

// Clone returns an independent copy of h, and never an error.
func (h *Hash) Clone() (hash.Cloner, error) {
	clone := New((*h.d).kind)
	ct.WithDIT(func() { **clone.d = **h.d })
	return clone, nil
}

// MarshalBinary returns the state of h, which is as secret as the message.
func (h *Hash) MarshalBinary() ([]byte, error) { return h.AppendBinary(nil) }

// AppendBinary appends the state of h to b, and never returns an error.
func (h *Hash) AppendBinary(b []byte) ([]byte, error) {
	b, saved := buffer.Extend(b, (*h.d).kind.savedSize())
	ct.WithDIT(func() { (*h.d).save(saved) })
	return b, nil
}

// UnmarshalBinary restores a state of the same hash function. After an error h
// is as it was.
func (h *Hash) UnmarshalBinary(saved []byte) (err error) {
	ct.WithDIT(func() { err = (*h.d).restore(saved) })
	return err
}
