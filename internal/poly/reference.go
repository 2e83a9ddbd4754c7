package poly

import (
	"encoding/binary"
	"math/bits"
	"runtime"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// blocksReference sets H = (H + block + top·2^128)·R for each whole block of m.
// top is 0 or 1.
func blocksReference(s *State, m []byte, top uint64) {
	// WebAssembly has 64-bit words but no 128-bit product.
	if bits.UintSize == 32 || runtime.GOARCH == "wasm" {
		blocks32(s, m, uint32(top))
	} else {
		blocks64(s, m, top)
	}
	ct.ScrubSmall()
}

// blocks64 is blocksReference in radix 2^64.
//
// Since 4 divides r1 and 2^130 ≡ 5, r1·2^128 ≡ 5·r1/4, which we call f1. That
// folds the two highest terms of the product into the lowest columns:
//
//	2^128     2^64      1
//	         h0·r1    h0·r0
//	h2·r0    h1·r0    h1·f1
//	         h2·f1
//	-----    -----    -----
//	 d2       d1       d0
func blocks64(s *State, m []byte, top uint64) {
	h0, h1, h2 := s.H[0], s.H[1], s.H[2]
	r0, r1 := s.R[0], s.R[1]
	f1 := r1 + r1>>2 // < 1.25·2^60
	for i := 0; i <= len(m)-BlockSize; i += BlockSize {
		block := (*[BlockSize]byte)(m[i : i+BlockSize])
		var carry uint64
		h0, carry = bits.Add64(h0, binary.LittleEndian.Uint64(block[0:]), 0)
		h1, carry = bits.Add64(h1, binary.LittleEndian.Uint64(block[8:]), carry)
		h2, _ = bits.Add64(h2, top, carry) // ≤ 9, so its products fit a word

		d0 := mul(h0, r0).add(mul(h1, f1)) // < 2.25·2^124
		d1 := mul(h0, r1).add(mul(h1, r0)) // < 2^125
		middle := d0.hi + h2*f1            // < 13.5·2^60
		d2 := d1.hi + h2*r0                // < 11·2^60

		// What lies above bit 130 comes back times 5, as less than 2^64.
		h0, carry = bits.Add64(d0.lo, d2&^3+d2>>2, 0)
		h1, carry = bits.Add64(d1.lo, middle, carry)
		h2, _ = bits.Add64(d2&3, 0, carry) // ≤ 4
	}
	s.H[0], s.H[1], s.H[2] = h0, h1, h2
}

// A wide is a 128-bit number.
type wide struct{ lo, hi uint64 }

func mul(a, b uint64) wide {
	hi, lo := bits.Mul64(a, b)
	return wide{lo, hi}
}

func (a wide) add(b wide) wide {
	lo, carry := bits.Add64(a.lo, b.lo, 0)
	hi, _ := bits.Add64(a.hi, b.hi, carry)
	return wide{lo, hi}
}

// blocks32 is blocksReference in radix 2^32, by the same folding: each word of r
// is below 2^28, and 4 divides all but the first.
func blocks32(s *State, m []byte, top uint32) {
	h0, h1, h2, h3 := uint32(s.H[0]), uint32(s.H[0]>>32), uint32(s.H[1]), uint32(s.H[1]>>32)
	h4 := uint32(s.H[2])
	r0, r1, r2, r3 := uint32(s.R[0]), uint32(s.R[0]>>32), uint32(s.R[1]), uint32(s.R[1]>>32)
	f1, f2, f3 := r1+r1>>2, r2+r2>>2, r3+r3>>2 // < 1.25·2^28
	for ; len(m) >= BlockSize; m = m[BlockSize:] {
		t0 := uint64(h0) + uint64(binary.LittleEndian.Uint32(m[0:]))
		t1 := uint64(h1) + uint64(binary.LittleEndian.Uint32(m[4:])) + t0>>32
		t2 := uint64(h2) + uint64(binary.LittleEndian.Uint32(m[8:])) + t1>>32
		t3 := uint64(h3) + uint64(binary.LittleEndian.Uint32(m[12:])) + t2>>32
		h0, h1, h2, h3 = uint32(t0), uint32(t1), uint32(t2), uint32(t3)
		h4 += top + uint32(t3>>32) // ≤ 9, so its products fit a word

		// Each column is below 5·2^60, and the last below 2^62 + 2^33.
		d0 := mul32(h0, r0) + mul32(h1, f3) + mul32(h2, f2) + mul32(h3, f1)
		d1 := mul32(h0, r1) + mul32(h1, r0) + mul32(h2, f3) + mul32(h3, f2) + uint64(h4*f1) + d0>>32
		d2 := mul32(h0, r2) + mul32(h1, r1) + mul32(h2, r0) + mul32(h3, f3) + uint64(h4*f2) + d1>>32
		d3 := mul32(h0, r3) + mul32(h1, r2) + mul32(h2, r1) + mul32(h3, r0) + uint64(h4*f3) + d2>>32
		d4 := h4*r0 + uint32(d3>>32) // < 13·2^28 + 2

		t0 = uint64(uint32(d0)) + mul32(d4>>2, 5)
		t1 = uint64(uint32(d1)) + t0>>32
		t2 = uint64(uint32(d2)) + t1>>32
		t3 = uint64(uint32(d3)) + t2>>32
		h0, h1, h2, h3 = uint32(t0), uint32(t1), uint32(t2), uint32(t3)
		h4 = d4&3 + uint32(t3>>32) // ≤ 4
	}
	s.H = [3]uint64{uint64(h1)<<32 | uint64(h0), uint64(h3)<<32 | uint64(h2), uint64(h4)}
}

func mul32(a, b uint32) uint64 { return uint64(a) * uint64(b) }
