// Package keccak is the permutation Keccak-f[1600] (FIPS 202, section 3) and the
// sponge built on it (section 4), alone or several at once. Only lengths and rates leak.
//
//ct:strict
package keccak

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A State holds lane (x, y) at index x + 5y. As a string of bytes, each lane
// is little-endian.
type State [25]uint64

// permuteReference is Keccak-f[1600], by the steps of section 3.2.
func permuteReference(a *State) {
	at := func(x, y int) int { return x%5 + 5*(y%5) }
	var b State
	var c [5]uint64
	register := uint64(1) // that of algorithm 5
	for range 24 {
		for x := range 5 { // θ
			c[x] = a[at(x, 0)] ^ a[at(x, 1)] ^ a[at(x, 2)] ^ a[at(x, 3)] ^ a[at(x, 4)]
		}
		for x := range 5 {
			d := c[(x+4)%5] ^ (c[(x+1)%5]<<1 | c[(x+1)%5]>>63)
			for y := range 5 {
				a[at(x, y)] ^= d
			}
		}
		for t, x, y := 0, 1, 0; t < 24; t, x, y = t+1, y, (2*x+3*y)%5 { // ρ
			lane, n := a[at(x, y)], uint((t+1)*(t+2)/2%64)
			a[at(x, y)] = lane<<n | lane>>(64-n)
		}
		for x := range 5 { // π
			for y := range 5 {
				b[at(x, y)] = a[at(x+3*y, x)]
			}
		}
		for x := range 5 { // χ
			for y := range 5 {
				a[at(x, y)] = b[at(x, y)] ^ ^b[at(x+1, y)]&b[at(x+2, y)]
			}
		}
		for j := range 7 { // ι, from the register x⁸ + x⁶ + x⁵ + x⁴ + 1
			a[0] ^= register & 1 << (1<<j - 1)
			register = register<<1 ^ register>>7*0x171
		}
	}
	b, c = State{}, [5]uint64{} // a goroutine dump can print stale stack
}

// permute applies the permutation.
func (s *State) permute(kernel backend.Kernel) { absorb(ct.NoDump{}, kernel, s, nil, 0) }

// absorbBlocks XORs each whole block of p into the start of s and permutes after
// each. It ignores any bytes after the last. The rate is the size of a block
// in bytes.
func (s *State) absorbBlocks(kernel backend.Kernel, p []byte, rate int) {
	switch rate {
	case Rate128, Rate224, Rate256, Rate384, Rate512:
	default:
		panic("keccak: unsupported rate")
	}
	for ; len(p) > chunkBlocks*rate; p = p[chunkBlocks*rate:] {
		absorb(ct.NoDump{}, kernel, s, p[:chunkBlocks*rate], rate)
	}
	if len(p) >= rate {
		absorb(ct.NoDump{}, kernel, s, p, rate)
	}
}

// chunkBlocks is the most blocks that a kernel is given at once. It takes
// about as long over them as others do over buffer.Chunk.
const chunkBlocks = 256

// absorbGo absorbs the whole blocks of p, of which there is at least one, on the
// kernels that every build has. With a rate of 0 and an empty p, it permutes once.
func absorbGo(_ ct.NoDump, kernel backend.Kernel, s *State, p []byte, rate int) {
	for {
		block := p[:rate]
		for i := 0; i < len(s) && len(block) >= 8; i++ {
			s[i] ^= binary.LittleEndian.Uint64(block)
			block = block[8:]
		}
		if kernel == backend.Unrolled {
			permuteUnrolled(s)
		} else {
			permuteReference(s)
		}
		if p = p[rate:]; len(p) == 0 || len(p) < rate {
			return
		}
	}
}
