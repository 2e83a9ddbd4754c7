package mac

import (
	"github.com/ctcrypto/ctcrypto/hash/sha3"
)

// The largest digest and block of SHA-3, in bytes.
const (
	maxSHA3Size  = 64
	maxSHA3Block = 144
)

// overSHA3 is HMAC over this module's SHA-3.
type overSHA3 struct {
	text *sha3.SHA3 // the inner hash
	// The state after the outer key is never changed, so clones share it.
	outer *sha3.SHA3
	// inner takes the last byte of its key, which costs a permutation, at the first Reset.
	inner  sha3.SHA3
	last   [1]byte
	reused bool //ct:public
}

func newOverSHA3(inner, outer *sha3.SHA3, key []byte) *HMAC {
	var buf [maxSHA3Block]byte
	block := buf[:inner.BlockSize()]
	if len(key) > len(block) {
		outer.Write(key)
		outer.Sum(block[:0])
	} else {
		copy(block, key)
	}

	outer.Reset()
	all := new(struct { // in one allocation
		handle
		m overSHA3
	})
	m := &all.m
	m.text, m.outer = inner, outer
	m.inner = *outer
	xorPad(block, ipad)
	m.text.Write(block) // apart from m.inner, since it may not be empty
	m.inner.Write(block[:len(block)-1])
	m.last[0] = block[len(block)-1]
	xorPad(block, ipad^opad)
	m.outer.Write(block)
	clear(block)
	return all.hold(m)
}

func (m *overSHA3) Size() int                   { return m.text.Size() }
func (m *overSHA3) BlockSize() int              { return m.text.BlockSize() }
func (m *overSHA3) Write(p []byte) (int, error) { return m.text.Write(p) }

func (m *overSHA3) Reset() {
	if !m.reused {
		m.reused = true
		m.inner.Write(m.last[:])
	}
	*m.text = m.inner
}

func (m *overSHA3) Sum(b []byte) []byte {
	var digest [maxSHA3Size]byte
	outer := *m.outer
	outer.Write(m.text.Sum(digest[:0]))
	b = outer.Sum(b)
	outer.Reset() // a goroutine dump can print stale stack
	return b
}

func (m *overSHA3) clone() (way, error) {
	clone := new(*m)
	clone.text = new(*m.text)
	return clone, nil
}

func (m *overSHA3) wipe() {
	m.text.Reset()
	m.inner.Reset()
	m.last[0] = 0
	m.outer.Reset()
}
