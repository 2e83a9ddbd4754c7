package md

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A State is the hash value between two blocks. A Kind uses one of its arrays,
// and SHA-1 only five words of that.
type State struct {
	h32 [8]uint32
	h64 [8]uint64
}

// Start sets s to the initial hash value.
func (k Kind) Start(s *State) {
	if k.wide() {
		s.h64 = initial[k].h64
	} else {
		s.h32 = initial[k].h32
	}
}

// Pad pads a message of total bytes (section 5.1) whose last n bytes, from the
// start of a block, are in buf. The rest of buf must be zero, and have room.
// Pad returns the whole blocks.
func (k Kind) Pad(buf []byte, n int, total uint64) []byte {
	// The length in bits takes two words, an eighth of a block.
	size := k.BlockSize()
	buf = buf[:(n+size/8+size)&-size]
	buf[n] = 0x80
	if k.wide() {
		binary.BigEndian.PutUint64(buf[len(buf)-16:], total>>61)
	}
	binary.BigEndian.PutUint64(buf[len(buf)-8:], total<<3)
	return buf
}

// Sum writes the digest of p to out[:k.Size()]. It reads whole blocks where they
// lie, and makes one kernel call for a message shorter than a block.
func (k Kind) Sum(out, p []byte) { ct.WithDIT(func() { k.sum(out, p) }) }

func (k Kind) sum(out, p []byte) {
	whole := len(p) - k.partial(uint64(len(p)))

	// Pad first. A kernel's wide loads must wait for these narrow stores to
	// reach the cache, which they can do while it works on the whole blocks.
	var buf [2 * MaxBlockSize]byte
	if whole < len(p) {
		copy(buf[:], p[whole:])
	}
	last := k.Pad(buf[:], len(p)-whole, uint64(len(p)))

	var s State
	c := k.Select()
	k.Start(&s)
	if whole > 0 {
		c.Blocks(&s, p[:whole])
	}
	c.Blocks(&s, last)
	k.Put(out, &s)
	if s = (State{}); whole < len(p) {
		*(*[MaxBlockSize]byte)(buf[:]) = [MaxBlockSize]byte{}
	}
}

// Put writes the digest that a final state stands for to out[:k.Size()].
func (k Kind) Put(out []byte, s *State) { k.putWords(out[:k.Size()], s) }

// putWords fills out, the size of a digest or of the whole hash value, with the
// leading bytes of s. Loops would slow a short message measurably.
func (k Kind) putWords(out []byte, s *State) {
	if k.wide() {
		put64(out, &s.h64)
	} else {
		put32(out, &s.h32)
	}
}

func put32(out []byte, h *[8]uint32) {
	_ = out[19]
	binary.BigEndian.PutUint32(out[0:], h[0])
	binary.BigEndian.PutUint32(out[4:], h[1])
	binary.BigEndian.PutUint32(out[8:], h[2])
	binary.BigEndian.PutUint32(out[12:], h[3])
	binary.BigEndian.PutUint32(out[16:], h[4])
	if len(out) >= 28 {
		binary.BigEndian.PutUint32(out[20:], h[5])
		binary.BigEndian.PutUint32(out[24:], h[6])
	}
	if len(out) >= 32 {
		binary.BigEndian.PutUint32(out[28:], h[7])
	}
}

func put64(out []byte, h *[8]uint64) {
	_ = out[27]
	binary.BigEndian.PutUint64(out[0:], h[0])
	binary.BigEndian.PutUint64(out[8:], h[1])
	binary.BigEndian.PutUint64(out[16:], h[2])
	if len(out) < 32 { // SHA-512/224 ends in half a word
		binary.BigEndian.PutUint32(out[24:], uint32(h[3]>>32))
		return
	}
	binary.BigEndian.PutUint64(out[24:], h[3])
	if len(out) >= 48 {
		binary.BigEndian.PutUint64(out[32:], h[4])
		binary.BigEndian.PutUint64(out[40:], h[5])
	}
	if len(out) >= 64 {
		binary.BigEndian.PutUint64(out[48:], h[6])
		binary.BigEndian.PutUint64(out[56:], h[7])
	}
}
