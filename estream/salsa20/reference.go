package salsa20

import (
	"crypto/subtle"
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// Section numbers are those of Bernstein's "Salsa20 specification".

// The diagonal of the state: "expand 32-byte k".
const sigma0, sigma1, sigma2, sigma3 = 0x61707865, 0x3320646e, 0x79622d32, 0x6b206574

// permute sets out to the state after an even number of rounds (section 6).
//
// The quarter round on (a b c d) is section 3:
//
//	b ^= (a + d) <<< 7
//	c ^= (b + a) <<< 9
//	d ^= (c + b) <<< 13
//	a ^= (d + c) <<< 18
//
// The four of a round are written in step, which compiles to faster code than
// one after another.
func permute(out, in *[16]uint32, rounds int) {
	x0, x1, x2, x3 := in[0], in[1], in[2], in[3]
	x4, x5, x6, x7 := in[4], in[5], in[6], in[7]
	x8, x9, x10, x11 := in[8], in[9], in[10], in[11]
	x12, x13, x14, x15 := in[12], in[13], in[14], in[15]
	for ; rounds > 0; rounds -= 2 {
		// The columns (section 5): (0 4 8 12) (5 9 13 1) (10 14 2 6) (15 3 7 11).
		x4 ^= bits.RotateLeft32(x0+x12, 7)
		x9 ^= bits.RotateLeft32(x5+x1, 7)
		x14 ^= bits.RotateLeft32(x10+x6, 7)
		x3 ^= bits.RotateLeft32(x15+x11, 7)
		x8 ^= bits.RotateLeft32(x4+x0, 9)
		x13 ^= bits.RotateLeft32(x9+x5, 9)
		x2 ^= bits.RotateLeft32(x14+x10, 9)
		x7 ^= bits.RotateLeft32(x3+x15, 9)
		x12 ^= bits.RotateLeft32(x8+x4, 13)
		x1 ^= bits.RotateLeft32(x13+x9, 13)
		x6 ^= bits.RotateLeft32(x2+x14, 13)
		x11 ^= bits.RotateLeft32(x7+x3, 13)
		x0 ^= bits.RotateLeft32(x12+x8, 18)
		x5 ^= bits.RotateLeft32(x1+x13, 18)
		x10 ^= bits.RotateLeft32(x6+x2, 18)
		x15 ^= bits.RotateLeft32(x11+x7, 18)

		// The rows (section 4): (0 1 2 3) (5 6 7 4) (10 11 8 9) (15 12 13 14).
		x1 ^= bits.RotateLeft32(x0+x3, 7)
		x6 ^= bits.RotateLeft32(x5+x4, 7)
		x11 ^= bits.RotateLeft32(x10+x9, 7)
		x12 ^= bits.RotateLeft32(x15+x14, 7)
		x2 ^= bits.RotateLeft32(x1+x0, 9)
		x7 ^= bits.RotateLeft32(x6+x5, 9)
		x8 ^= bits.RotateLeft32(x11+x10, 9)
		x13 ^= bits.RotateLeft32(x12+x15, 9)
		x3 ^= bits.RotateLeft32(x2+x1, 13)
		x4 ^= bits.RotateLeft32(x7+x6, 13)
		x9 ^= bits.RotateLeft32(x8+x11, 13)
		x14 ^= bits.RotateLeft32(x13+x12, 13)
		x0 ^= bits.RotateLeft32(x3+x2, 18)
		x5 ^= bits.RotateLeft32(x4+x7, 18)
		x10 ^= bits.RotateLeft32(x9+x8, 18)
		x15 ^= bits.RotateLeft32(x14+x13, 18)
	}
	out[0], out[1], out[2], out[3] = x0, x1, x2, x3
	out[4], out[5], out[6], out[7] = x4, x5, x6, x7
	out[8], out[9], out[10], out[11] = x8, x9, x10, x11
	out[12], out[13], out[14], out[15] = x12, x13, x14, x15
}

// expand lays out the input of a block (sections 9 and 10).
func expand(x *[16]uint32, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64) {
	le := binary.LittleEndian
	x[0], x[1], x[2], x[3] = sigma0, le.Uint32(key[0:]), le.Uint32(key[4:]), le.Uint32(key[8:])
	x[4], x[5], x[6], x[7] = le.Uint32(key[12:]), sigma1, le.Uint32(nonce[0:]), le.Uint32(nonce[4:])
	x[8], x[9], x[10], x[11] = uint32(counter), uint32(counter>>32), sigma2, le.Uint32(key[16:])
	x[12], x[13], x[14], x[15] = le.Uint32(key[20:]), le.Uint32(key[24:]), le.Uint32(key[28:]), sigma3
}

// xorReference sets dst[:len(src)] to src XOR the keystream that starts at block
// number counter. The two overlap exactly or not at all. The counter's low word
// does not carry into the high one: a caller splits its work there.
func xorReference(dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint64, rounds int) {
	le := binary.LittleEndian
	var input, x [16]uint32
	expand(&input, key, nonce, counter)
	for ; len(src) >= blockSize; input[8]++ {
		permute(&x, &input, rounds)
		out, in := (*[blockSize]byte)(dst), (*[blockSize]byte)(src)
		for i := range x {
			le.PutUint32(out[4*i:], le.Uint32(in[4*i:])^(x[i]+input[i])) // section 8
		}
		dst, src = dst[blockSize:], src[blockSize:]
	}
	if len(src) > 0 {
		var last [blockSize]byte
		permute(&x, &input, rounds)
		for i := range x {
			le.PutUint32(last[4*i:], x[i]+input[i])
		}
		subtle.XORBytes(dst, src, last[:])
	}
}

// hSalsa sets out to the diagonal and to the words that held the 16 bytes of
// input, after the rounds and with nothing added back (Bernstein, "Extending
// the Salsa20 nonce", section 2).
func hSalsa(out, key *[KeySize]byte, input *[16]byte, rounds int) {
	var x [16]uint32
	expand(&x, key, (*[NonceSize]byte)(input[:]), binary.LittleEndian.Uint64(input[NonceSize:]))
	permute(&x, &x, rounds)
	for i, j := range [...]int{0, 5, 10, 15, 6, 7, 8, 9} {
		binary.LittleEndian.PutUint32(out[4*i:], x[j])
	}
	clear(x[:])
	ct.ScrubSmall()
}
