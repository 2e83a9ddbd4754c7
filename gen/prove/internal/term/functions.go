package term

import "math/bits"

// The steps of an AES round (FIPS 197, sections 5.1 and 5.3), on a block whose first byte is lowest.
var (
	SubShift      = &Func{"subShift", 128, substitute(&sbox, 5)} // SubBytes and ShiftRows
	InvSubShift   = &Func{"invSubShift", 128, substitute(&inverseSbox, 13)}
	MixColumns    = &Func{"mixColumns", 128, mix([4]byte{2, 3, 1, 1})}
	InvMixColumns = &Func{"invMixColumns", 128, mix([4]byte{14, 11, 13, 9})}
)

// Sbox is the substitution of one byte. Byte i of SubShift is that of byte 5i mod 16.
var Sbox = &Func{"sbox", 8, func(a, _, _ Wide) Wide { return Wide{uint64(sbox[a[0]])} }}

// Carryless is the product of two polynomials over GF(2), of up to 64 bits each.
var Carryless = &Func{"carryless", 128, func(a, b, _ Wide) (v Wide) {
	for i := range 64 {
		if b[0]>>i&1 == 1 {
			v[0], v[1] = v[0]^a[0]<<i, v[1]^a[0]>>(64-i)
		}
	}
	return v
}}

func (v Wide) byteAt(i int) byte { return byte(v[i/8] >> (i % 8 * 8)) }

func fromBytes(f func(i int) byte) (v Wide) {
	for i := range 16 {
		v[i/8] |= uint64(f(i)) << (i % 8 * 8)
	}
	return v
}

// substitute takes byte i from byte step·i, which shifts the rows.
func substitute(table *[256]byte, step int) func(a, _, _ Wide) Wide {
	return func(a, _, _ Wide) Wide {
		return fromBytes(func(i int) byte { return table[a.byteAt(step*i%16)] })
	}
}

func mix(row [4]byte) func(a, _, _ Wide) Wide {
	return func(a, _, _ Wide) Wide {
		return fromBytes(func(i int) (sum byte) {
			for j, factor := range row {
				sum ^= times(factor, a.byteAt(i&^3|(i+j)&3))
			}
			return sum
		})
	}
}

// times multiplies in GF(2^8) (section 4.2).
func times(a, b byte) (product byte) {
	for ; b != 0; a, b = a<<1^a>>7*0x1b, b>>1 {
		product ^= b & 1 * a
	}
	return product
}

var sbox, inverseSbox = func() (forward, inverse [256]byte) {
	for x := range 256 {
		y := byte(1)
		for range 254 {
			y = times(y, byte(x))
		}
		y ^= bits.RotateLeft8(y, 1) ^ bits.RotateLeft8(y, 2) ^ bits.RotateLeft8(y, 3) ^ bits.RotateLeft8(y, 4) ^ 0x63
		forward[x], inverse[y] = y, byte(x)
	}
	return forward, inverse
}()
