package blake2

import (
	"errors"
	"hash"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A Hash is BLAKE2 as users get it. It has the methods of the standard library's
// hashes and no others, and sets DIT.
type Hash[W Word] struct {
	d **digest[W] // fmt never follows a pointer to a pointer
}

func newHash[W Word]() *Hash[W] {
	var all struct { // in one allocation
		h Hash[W]
		p *digest[W]
		d digest[W]
	}
	all.h.d, all.p = &all.p, &all.d
	return &all.h
}

// New returns the Hash with digests of size bytes. The key may be empty.
func New[W Word](size int, key []byte) (hash.Hash, error) {
	if size < 1 || size > maxSize[W]() {
		return nil, errors.New(name[W]() + ": invalid hash size")
	}
	if err := checkKey[W](key); err != nil {
		return nil, err
	}
	h := newHash[W]()
	ct.WithDIT(func() {
		d := *h.d
		d.init(size, key)
		d.reset(d.header())
	})
	return h, nil
}

// Unkeyed returns a constructor for package crypto, given a valid size.
func Unkeyed[W Word](size int) func() hash.Hash {
	return func() hash.Hash {
		h, _ := New[W](size, nil)
		return h
	}
}

// Size returns the length of the digest in bytes.
func (h *Hash[W]) Size() int { return int((*h.d).size) }

// BlockSize returns the length of a block in bytes.
func (h *Hash[W]) BlockSize() int { return blockSize[W]() }

// Reset empties the message, and keeps the key.
func (h *Hash[W]) Reset() { ct.WithDIT(func() { (*h.d).reset((*h.d).header()) }) }

// Write adds p to the message and never returns an error.
func (h *Hash[W]) Write(p []byte) (n int, err error) {
	ct.WithDIT(func() { (*h.d).add(p) })
	return len(p), nil
}

// Sum appends the digest of the message so far to b, and leaves h as it is.
func (h *Hash[W]) Sum(b []byte) []byte {
	b, out := buffer.Extend(b, h.Size())
	ct.WithDIT(func() { (*h.d).sum(out) })
	return b
}

// Clone returns an independent copy of h, and never an error.
func (h *Hash[W]) Clone() (hash.Cloner, error) {
	clone := newHash[W]()
	ct.WithDIT(func() { **clone.d = **h.d })
	return clone, nil
}

// MarshalBinary returns the state of h, which is as secret as the message. It
// refuses a hash that has a key.
func (h *Hash[W]) MarshalBinary() ([]byte, error) { return h.AppendBinary(nil) }

// AppendBinary appends to b what MarshalBinary returns.
func (h *Hash[W]) AppendBinary(b []byte) ([]byte, error) {
	if (*h.d).keySize > 0 {
		return nil, stateError[W]("cannot marshal MACs")
	}
	b, saved := buffer.Extend(b, savedSize[W]())
	ct.WithDIT(func() { (*h.d).save(saved) })
	return b, nil
}

// UnmarshalBinary restores a state, and with it the length of the digest. It refuses
// if h has a key, which no saved state does. After an error h is as it was.
func (h *Hash[W]) UnmarshalBinary(saved []byte) (err error) {
	if (*h.d).keySize > 0 {
		return stateError[W]("cannot unmarshal into a MAC")
	}
	ct.WithDIT(func() { err = (*h.d).restore(saved) })
	return err
}
