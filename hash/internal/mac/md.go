package mac

import (
	"crypto/subtle"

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

type mdBlock = [md.MaxBlockSize]byte

// The two blocks of an empty key.
var ipadBlock, opadBlock = padBlock(ipad), padBlock(opad)

func padBlock(pad uint64) (block mdBlock) {
	xorPad(block[:], pad)
	return block
}

// An mdHandle is an HMAC and its overMD, in one allocation.
type mdHandle struct {
	handle
	over overMD
}

func (h *mdHandle) start(text *md.Digest, key []byte) *HMAC {
	h.over.text = text
	h.over.setKey(key)
	return h.hold(&h.over)
}

// newOverKind has its Digest in that allocation too.
func newOverKind(k md.Kind, key []byte) *HMAC {
	all := new(struct {
		mdHandle
		text md.Digest
	})
	all.text.Resume(k, &all.over.key.inner, 0) // for the kind: start sets the rest
	return all.start(&all.text, key)
}

// setKey starts a message under key. Its caller must scrub the stack.
func (m *overMD) setKey(key []byte) {
	k := m.text.Kind()
	size := k.BlockSize()
	var digest [md.MaxSize]byte
	if len(key) > size {
		k.Sum(digest[:], key)
		key = digest[:k.Size()]
	}

	// With both blocks ready, the processor overlaps the two compressions. The
	// stores are as wide as a kernel's loads, which so need not wait for them.
	inner, outer := ipadBlock, opadBlock
	subtle.XORBytes(inner[:], ipadBlock[:], key)
	subtle.XORBytes(outer[:], opadBlock[:], key)
	k.Start(&m.key.inner)
	k.Start(&m.key.outer)
	c := k.Select()
	c.Blocks(&m.key.inner, inner[:size])
	c.Blocks(&m.key.outer, outer[:size])
	digest, inner, outer = [md.MaxSize]byte{}, mdBlock{}, mdBlock{}
	m.Reset()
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
