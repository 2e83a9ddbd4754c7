package mac

import (
	"errors"
	"hash"
)

// overForeign is HMAC over a hash that is known only by its methods.
type overForeign struct {
	inner, outer keyedHash
	reused       bool // Reset has been called
}

func newOverForeign(inner, outer hash.Hash, key []byte) *HMAC {
	if len(key) > inner.BlockSize() {
		outer.Write(key)
		key = outer.Sum(nil)
		defer clear(key)
	}
	all := new(struct { // in one allocation
		handle
		m overForeign
	})
	m, size := &all.m, inner.BlockSize()
	blocks := make([]byte, size+outer.BlockSize())
	m.inner.setKey(inner, blocks[:size], key, ipad)
	m.outer.setKey(outer, blocks[size:], key, opad)
	m.inner.Write(m.inner.block)
	return all.hold(m)
}

func (m *overForeign) Size() int                   { return m.outer.Size() }
func (m *overForeign) BlockSize() int              { return m.inner.BlockSize() }
func (m *overForeign) Write(p []byte) (int, error) { return m.inner.Write(p) }

func (m *overForeign) Reset() {
	// Saving the states pays only if there is more than one message.
	if !m.reused {
		m.reused = true
		m.inner.save()
		m.outer.save()
	}
	m.inner.restart()
}

func (m *overForeign) Sum(b []byte) []byte {
	// The inner digest waits in the place of the tag.
	start := len(b)
	b = m.inner.Sum(b)
	m.outer.restart()
	m.outer.Write(b[start:])
	return m.outer.Sum(b[:start])
}

func (m *overForeign) clone() (way, error) {
	inner, err := m.inner.clone()
	if err != nil {
		return nil, err
	}
	outer, err := m.outer.clone()
	if err != nil {
		return nil, err
	}
	return &overForeign{inner: *inner, outer: *outer, reused: m.reused}, nil
}

func (m *overForeign) wipe() {
	m.inner.wipe()
	m.outer.wipe()
}

// A keyedHash is a hash whose every message starts with one padded key.
type keyedHash struct {
	hash.Hash
	block []byte // the padded key
	saved []byte // the marshalled state after block, or nil
}

// setKey takes over a hash, and a block of zeros.
func (h *keyedHash) setKey(of hash.Hash, block, key []byte, pad uint64) {
	copy(block, key)
	xorPad(block, pad)
	h.Hash, h.block = of, block
}

// A marshaler is a hash that can save its state. Like its Write, these methods
// are trusted with a secret where ctlint cannot see the hash, and followed
// where it can. The state is as secret as the key, so it has no mark: one would
// make every tag a secret, even under a public key.
type marshaler interface {
	//ct:public err
	MarshalBinary() (state []byte, err error)
	//ct:public err
	UnmarshalBinary(state []byte) (err error)
}

// restart leaves the hash having taken the padded key and nothing else.
func (h *keyedHash) restart() {
	if h.saved == nil || h.Hash.(marshaler).UnmarshalBinary(h.saved) != nil {
		h.Reset()
		h.Write(h.block)
	}
}

// save spares restart from hashing the key, if the hash can be marshalled.
// Cloning would serve too, but would allocate for every message.
func (h *keyedHash) save() {
	if m, ok := h.Hash.(marshaler); ok {
		h.restart()
		if state, err := m.MarshalBinary(); err == nil {
			h.saved = state
		}
	}
}

// wipe erases what it can reach. Reset seldom clears a hash's buffer, so it fills
// that with zeros, in two pieces, since a whole block would pass it by.
func (h *keyedHash) wipe() {
	clear(h.block)
	clear(h.saved)
	h.Reset()
	h.Write(h.block[:len(h.block)/2])
	h.Write(h.block[len(h.block)/2:])
	h.Reset()
}

// noClone is the error of Clone.
type noClone struct{}

func (noClone) Error() string { return "hmac: the hash does not support hash.Cloner" }
func (noClone) Unwrap() error { return errors.ErrUnsupported }

func (h *keyedHash) clone() (*keyedHash, error) {
	cloner, ok := h.Hash.(hash.Cloner)
	if !ok {
		return nil, noClone{}
	}
	clone, err := cloner.Clone()
	if err != nil {
		return nil, noClone{}
	}
	return &keyedHash{Hash: clone, block: h.block, saved: h.saved}, nil
}
