package main

import "math/bits"

// This file is arithmetic in AES's field (FIPS 197, section 4), from which every table comes.

func times(a, b byte) (product byte) {
	for ; b != 0; a, b = a<<1^a>>7*0x1b, b>>1 {
		product ^= b & 1 * a
	}
	return product
}

func power(x byte, n int) byte {
	if n == 0 {
		return 1
	}
	return times(x, power(x, n-1))
}

func over(a, b byte) byte { return times(a, power(b, 254)) }

// first returns the least byte that passes a test.
func first(ok func(byte) bool) byte {
	for x := range 256 {
		if ok(byte(x)) {
			return byte(x)
		}
	}
	panic("no such byte")
}

func identity(x byte) byte { return x }

// The S-box is inversion, then this linear map, and then adding sboxConstant (section 5.1.1).
func linear(x byte) (y byte) {
	for n := range 5 {
		y ^= bits.RotateLeft8(x, n)
	}
	return y
}

const sboxConstant = 0x63

func invLinear(y byte) byte { return first(func(x byte) bool { return linear(x) == y }) }

// The field is a quadratic extension of its subfield of 16 elements, where x^16 = x.
// Take root outside that, with its trace equal to its norm: root^2 + norm*root + norm = 0.
var (
	root = first(func(t byte) bool { return power(t, 16) != t && t^power(t, 16) == power(t, 17) })
	norm = power(root, 17)
)

// element returns the element of the subfield that a nibble stands for. The basis is
// the powers of 3^17, since 3 generates the whole field.
func element(nibble byte) (x byte) {
	for i := range 4 {
		x ^= nibble >> i & 1 * power(3, 17*i)
	}
	return x
}

// split writes x as k + i*root, with i in the high nibble and k in the low. It is linear.
func split(x byte) byte {
	return first(func(ik byte) bool { return element(ik&15)^times(element(ik>>4), root) == x })
}

// A direction is the Cipher (section 5.1) or the Equivalent Inverse Cipher (section 5.3.5).
// Both leave sboxConstant out of the S-box and have it in the round keys: MixColumns
// and its inverse map a column of equal bytes to itself.
type direction struct {
	inverse       bool
	before, after func(byte) byte // the linear maps around the S-box's inversion
	step          byte            // ShiftRows brings byte step*i, modulo 16, to byte i
}

var (
	forward = direction{false, identity, linear, 5}
	inverse = direction{true, invLinear, identity, 13}
)

// invMixRow is the first row of InvMixColumns' matrix (section 5.3.3).
var invMixRow = [4]byte{0x0e, 0x0b, 0x0d, 0x09}

// shiftRows returns the byte of a block that ShiftRows brings to byte i.
func (d direction) shiftRows(i byte) byte { return d.step * i % blockSize }

// below returns the byte that is n rows below byte i, in its column.
func below(i byte, n int) byte { return i&^3 | (i+byte(n))&3 }
