// Package poly is the core of Poly1305 (RFC 8439, section 2.5), shared by the
// authenticator and the AEADs built on it. Only lengths leak.
//
//ct:strict
package poly

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// BlockSize is the size in bytes of a message block, and of a tag.
const BlockSize = 16

// A State evaluates one message's polynomial modulo p = 2^130 - 5. Its numbers
// are in radix 2^64, low word first. Assembly relies on the layout.
type State struct {
	// H is the accumulator, only partly reduced. Every method and kernel
	// accepts H[2] ≤ 7, and any that absorbs a block leaves H[2] ≤ 4.
	H [3]uint64

	// R is the point of evaluation, clamped: both words are below 2^60, and
	// R[1] is a multiple of 4. S is the mask added to the result.
	R, S [2]uint64

	// Kernel is the one that Init selected.
	Kernel backend.Kernel
}

// The bits of each word of r that clamping keeps.
const (
	Clamp0 = 0x0ffffffc0fffffff
	Clamp1 = 0x0ffffffc0ffffffc
)

// Init starts a message under a one-time key.
func (s *State) Init(key *[32]byte) {
	s.H, s.Kernel = [3]uint64{}, backend.Poly1305.Select()
	s.R[0] = binary.LittleEndian.Uint64(key[0:]) & Clamp0
	s.R[1] = binary.LittleEndian.Uint64(key[8:]) & Clamp1
	s.S[0] = binary.LittleEndian.Uint64(key[16:])
	s.S[1] = binary.LittleEndian.Uint64(key[24:])
}

// Blocks absorbs the whole blocks of m, and ignores any bytes after them.
func (s *State) Blocks(m []byte) { blocks(s, m) }

// Padded absorbs m followed by zeros up to a whole block, as the AEAD of
// section 2.8 does.
func (s *State) Padded(m []byte) {
	if len(m) >= BlockSize {
		blocks(s, m)
	}
	if n := len(m) % BlockSize; n > 0 {
		s.partial(m[len(m)-n:], 0, 1)
	}
}

// Last absorbs m as the end of a plain Poly1305 message, in which a short
// block is followed by a one byte instead of having bit 128 set.
func (s *State) Last(m []byte) {
	if len(m) >= BlockSize {
		blocks(s, m)
	}
	if n := len(m) % BlockSize; n > 0 {
		s.partial(m[len(m)-n:], 1, 0)
	}
}

// partial absorbs the block made of the 1 to 15 bytes of m, the byte next,
// zeros, and top as bit 128. It builds whole words, because a processor stalls
// on loading a word that was just stored in pieces.
func (s *State) partial(m []byte, next, top uint64) {
	if bits.UintSize == 32 {
		s.partialByKernel(m, next, top)
		return
	}
	var block [BlockSize]byte
	word := block[:8]
	if len(m) >= 8 {
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(m))
		word, m = block[8:], m[8:]
	}
	w := next
	if len(m) >= 4 {
		for i := len(m) - 1; i >= 4; i-- {
			w = w<<8 | uint64(m[i])
		}
		w = w<<32 | uint64(binary.LittleEndian.Uint32(m))
	} else {
		for i := len(m) - 1; i >= 0; i-- {
			w = w<<8 | uint64(m[i])
		}
	}
	binary.LittleEndian.PutUint64(word, w)
	blocksReference(s, block[:], top)
}

// partialByKernel is partial for the ports where a kernel is much faster than
// the reference even for one block. next or top is 1.
func (s *State) partialByKernel(m []byte, next, top uint64) {
	var buffer alignedBlock
	block := &buffer.bytes
	block[copy(block[:], m)] = byte(next)
	if top == 0 {
		// The kernel adds 2^128, so take that from H. To keep H positive, add p
		// if H < 2^130: its 2^130 to H, and its -5 to the block, which is at least 2^8.
		under := ct.Choice(s.H[2]>>2 ^ 1)
		s.H[2] = s.H[2]&3 + 3
		low, borrow := bits.Sub64(binary.LittleEndian.Uint64(block[0:]), 5&under.Mask(), 0)
		high, _ := bits.Sub64(binary.LittleEndian.Uint64(block[8:]), 0, borrow)
		binary.LittleEndian.PutUint64(block[0:], low)
		binary.LittleEndian.PutUint64(block[8:], high)
	}
	blocks(s, block[:])
	buffer = alignedBlock{}
}

// An alignedBlock is zeroed by words. On arm, Go zeroes a bare array byte by byte.
type alignedBlock struct {
	_     [0]uint32
	bytes [BlockSize]byte
}

// Finish writes the tag, (H mod p) + S modulo 2^128. It leaves s unchanged.
func (s *State) Finish(tag *[BlockSize]byte) {
	// H < 2^131 = 2p + 10, so H mod p = H - qp with q ≤ 2. Modulo 2^128 that
	// is H + 5q. Fold bit 130 first, which leaves h < 2^130 + 5 and q ≤ 1.
	h0, carry := bits.Add64(s.H[0], s.H[2]>>2*5, 0)
	h1, carry := bits.Add64(s.H[1], 0, carry)
	h2, _ := bits.Add64(s.H[2]&3, 0, carry)

	// h ≥ p exactly when h + 5 reaches 2^130.
	_, carry = bits.Add64(h0, 5, 0)
	_, carry = bits.Add64(h1, 0, carry)
	h2, _ = bits.Add64(h2, 0, carry)
	h0, carry = bits.Add64(h0, 5&ct.Choice(h2>>2).Mask(), 0)
	h1, _ = bits.Add64(h1, 0, carry)

	h0, carry = bits.Add64(h0, s.S[0], 0)
	h1, _ = bits.Add64(h1, s.S[1], carry)
	binary.LittleEndian.PutUint64(tag[0:], h0)
	binary.LittleEndian.PutUint64(tag[8:], h1)
}
