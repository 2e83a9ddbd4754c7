package gf128

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const blockSize = 16

// Init sets k to the GHASH key h.
func (k *Key) Init(h *[blockSize]byte) {
	k.setPowers(reversed, h, stride)
	ct.ScrubLarge()
}

// InitPOLYVAL sets k to the POLYVAL key h, for calls that each hash at most the
// given number of blocks.
func (k *Key) InitPOLYVAL(h *[blockSize]byte, blocks int) {
	k.setPowers(direct, h, blocks)
	ct.ScrubLarge()
}

// GHASH absorbs the whole 16-byte blocks of blocks into y, and ignores any
// bytes after them. y is in the standard's byte order, and starts as zeros.
func (k *Key) GHASH(y *[blockSize]byte, blocks []byte) {
	k.absorb(reversed, y, blocks)
	ct.ScrubMedium()
}

// POLYVAL is as GHASH, for a key from InitPOLYVAL.
func (k *Key) POLYVAL(y *[blockSize]byte, blocks []byte) {
	k.absorb(direct, y, blocks)
	ct.ScrubMedium()
}

func (k *Key) absorb(o order, y *[blockSize]byte, blocks []byte) {
	var r run
	sum := o.load(y)
	for len(blocks) >= blockSize {
		n := min(stride, len(blocks)/blockSize)
		r.set(0, sum.xor(o.load((*[blockSize]byte)(blocks))))
		for i := 1; i < n; i++ {
			r.set(i, o.load((*[blockSize]byte)(blocks[i*blockSize:])))
		}
		sum = k.evaluate(&r, n)
		blocks = blocks[n*blockSize:]
	}
	o.store(y, &sum)
}

// An order is the way in which a block holds an element of POLYVAL's field.
type order bool

const (
	direct   order = false // POLYVAL's
	reversed order = true  // GHASH's
)

func (o order) load(b *[blockSize]byte) wide {
	if o == reversed {
		return wide{binary.BigEndian.Uint64(b[8:]), binary.BigEndian.Uint64(b[:8])}
	}
	return wide{binary.LittleEndian.Uint64(b[:8]), binary.LittleEndian.Uint64(b[8:])}
}

func (o order) store(b *[blockSize]byte, e *wide) {
	if o == reversed {
		binary.BigEndian.PutUint64(b[:8], e.hi)
		binary.BigEndian.PutUint64(b[8:], e.lo)
		return
	}
	binary.LittleEndian.PutUint64(b[:8], e.lo)
	binary.LittleEndian.PutUint64(b[8:], e.hi)
}
