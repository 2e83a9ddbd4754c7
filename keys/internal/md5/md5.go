// Package md5 is the broken hash of RFC 1321, for reading old key files and
// nothing else. Only the message's length affects timing.
//
//ct:strict
package md5

import (
	"encoding/binary"
	"math/bits"
)

// Size is the length of a digest in bytes.
const Size = 16

const blockSize = 64

// Sum sets the start of out to the hash of data. The two may overlap. Call it
// inside ct.Do, which clears the stack.
func Sum(out, data []byte) {
	state := [4]uint32{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}
	whole := len(data) &^ (blockSize - 1)
	compress(&state, data[:whole])

	var last [2 * blockSize]byte
	rest := len(data) - whole
	copy(last[:], data[whole:])
	last[rest] = 0x80
	end := (rest + 8 + blockSize) &^ (blockSize - 1)
	binary.LittleEndian.PutUint64(last[end-8:], 8*uint64(len(data)))
	compress(&state, last[:end])
	for i := range state {
		binary.LittleEndian.PutUint32(out[4*i:], state[i])
	}
}

// compress follows section 3.4.
func compress(state *[4]uint32, blocks []byte) {
	for ; len(blocks) > 0; blocks = blocks[blockSize:] {
		a, b, c, d := state[0], state[1], state[2], state[3]
		for i := range sines {
			var mixed uint32
			var word int
			switch i / 16 {
			case 0:
				mixed, word = b&c|^b&d, i
			case 1:
				mixed, word = b&d|c&^d, 5*i+1
			case 2:
				mixed, word = b^c^d, 3*i+5
			default:
				mixed, word = c^(b|^d), 7*i
			}
			sum := a + mixed + sines[i] + binary.LittleEndian.Uint32(blocks[word%16*4:])
			a, b, c, d = d, b+bits.RotateLeft32(sum, rotations[i/16][i%4]), b, c
		}
		state[0], state[1], state[2], state[3] = state[0]+a, state[1]+b, state[2]+c, state[3]+d
	}
}

var rotations = [4][4]int{{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}}

// sines[i] is the whole part of 2³² |sin(i+1)|.
var sines = [64]uint32{
	0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501,
	0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821,
	0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8,
	0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a,
	0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70,
	0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665,
	0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1,
	0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391,
}
