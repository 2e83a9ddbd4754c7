package mac

import (
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/hashes/md"
)

// overMD is HMAC over this module's SHA-1 or SHA-2.
type overMD struct {
	text *md.Digest // the inner hash
	key  mdKey
}

// An mdKey holds the hash values after the two padded keys.
type mdKey struct{ inner, outer md.State }

func newOverMD(text *md.Digest, key []byte) *overMD {
	k := text.Kind()
	var buf [md.MaxBlockSize]byte
	block := buf[:k.BlockSize()]
	if len(key) > len(block) {
		k.Sum(block, key)
	} else {
		copy(block, key)
	}

	m, c := &overMD{text: text}, k.Select()
	xorPad(block, ipad)
	k.Start(&m.key.inner)
	c.Blocks(&m.key.inner, block)
	xorPad(block, ipad^opad)
	k.Start(&m.key.outer)
	c.Blocks(&m.key.outer, block)
	buf = [md.MaxBlockSize]byte{}
	m.Reset()
	return m
}

func (m *overMD) Size() int                   { return m.text.Size() }
func (m *overMD) BlockSize() int              { return m.text.BlockSize() }
func (m *overMD) Write(p []byte) (int, error) { m.text.Add(p); return len(p), nil }
func (m *overMD) Reset()                      { m.text.Resume(m.text.Kind(), &m.key.inner, uint64(m.BlockSize())) }

func (m *overMD) Sum(b []byte) []byte {
	// After its key the outer hash takes one block: a digest and the padding.
	k := m.text.Kind()
	var buf [md.MaxBlockSize]byte
	block := k.Pad(buf[:], k.Size(), uint64(k.BlockSize()+k.Size()))

	var s md.State
	c := k.Select()
	c.Final(m.text, &s)
	k.Put(block, &s)
	s = m.key.outer
	c.Blocks(&s, block)
	b, tag := buffer.Extend(b, k.Size())
	k.Put(tag, &s)
	s = md.State{} // the tag may be a derived key
	return b
}

func (m *overMD) clone() (way, error) { return &overMD{text: new(*m.text), key: m.key}, nil }

func (m *overMD) wipe() {
	m.text.Reset()
	m.key = mdKey{}
}
