package bignum

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// This file and unrolled.go are the kernel backend.Unrolled. With it an RSA-2048
// signature takes 44% of the reference's instructions (amd64, by callgrind).
//
// It scans products: column k sums every x[i]·y[j] and q[i]·m[j]
// with i + j = k, where the digits of q are chosen to clear the low n columns. A
// sum stays in three registers, so a product costs three additions and no store.
// The scratch space holds x, m, and reversed copies of y and q, so that a column
// is two dot products.

// A column is a three-limb sum of products.
type column struct {
	_           ct.NoDump
	lo, mid, hi uint
}

// plus returns s + xy.
func (s column) plus(x, y uint) column {
	hi, lo := bits.Mul(x, y)
	lo, c := bits.Add(s.lo, lo, 0)
	mid, c := bits.Add(s.mid, hi, c)
	hi, _ = bits.Add(s.hi, 0, c)
	return column{lo: lo, mid: mid, hi: hi}
}

// add returns s + t.
func (s column) add(t column) column {
	lo, c := bits.Add(s.lo, t.lo, 0)
	mid, c := bits.Add(s.mid, t.mid, c)
	hi, _ := bits.Add(s.hi, t.hi, c)
	return column{lo: lo, mid: mid, hi: hi}
}

func (s column) twice() column { return s.add(s) }

// dotSpan is how far dot is unrolled.
const dotSpan = 16

// dot returns s plus the dot product of the n limbs at t[i] and at t[j].
//
// With each product in a case of its own, the compiler cannot load them all
// first and run out of registers. With s before t, a product costs two more moves.
func dot(_ ct.NoDump, t *scratch, s column, i, j, n uint) column {
	for ; ; i, j, n = i+dotSpan, j+dotSpan, n-dotSpan {
		if i > 4*MaxLimbs || j > 4*MaxLimbs {
			panic(wrongLength) // one check in place of many
		}
		a, b := (*[dotSpan]uint)(t[i:i+dotSpan]), (*[dotSpan]uint)(t[j:j+dotSpan])
		switch n {
		default:
			s = s.plus(a[15], b[15])
			fallthrough
		case 15:
			s = s.plus(a[14], b[14])
			fallthrough
		case 14:
			s = s.plus(a[13], b[13])
			fallthrough
		case 13:
			s = s.plus(a[12], b[12])
			fallthrough
		case 12:
			s = s.plus(a[11], b[11])
			fallthrough
		case 11:
			s = s.plus(a[10], b[10])
			fallthrough
		case 10:
			s = s.plus(a[9], b[9])
			fallthrough
		case 9:
			s = s.plus(a[8], b[8])
			fallthrough
		case 8:
			s = s.plus(a[7], b[7])
			fallthrough
		case 7:
			s = s.plus(a[6], b[6])
			fallthrough
		case 6:
			s = s.plus(a[5], b[5])
			fallthrough
		case 5:
			s = s.plus(a[4], b[4])
			fallthrough
		case 4:
			s = s.plus(a[3], b[3])
			fallthrough
		case 3:
			s = s.plus(a[2], b[2])
			fallthrough
		case 2:
			s = s.plus(a[1], b[1])
			fallthrough
		case 1:
			s = s.plus(a[0], b[0])
			fallthrough
		case 0:
		}
		if n <= dotSpan {
			return s
		}
	}
}

// montColumns is montReference. For a square it takes each cross product once.
func montColumns(_ ct.NoDump, z, x, y Nat, square bool, m *Modulus, t *scratch) {
	// x[i] is at t[i], m[i] at t[n+i], y[j] at t[yAt-j], and q[j] at t[qAt-j].
	n := uint(len(x))
	yAt, qAt := 3*n-1, 4*n-1
	copy(t[:], x)
	copy(t[n:], m.Nat())
	for j, v := range y {
		t[yAt-uint(j)] = v
	}
	var s column
	for k := range n {
		if square {
			s = s.add(dot(ct.NoDump{}, t, column{}, 0, yAt-k, (k+1)/2).twice())
			if k%2 == 0 {
				s = s.plus(t[k/2], t[k/2])
			}
		} else {
			s = dot(ct.NoDump{}, t, s, 0, yAt-k, k+1)
		}
		s = dot(ct.NoDump{}, t, s, n+1, qAt+1-k, k)
		digit := s.lo * m.inverse
		t[qAt-k] = digit
		s = s.plus(digit, m.value[0])
		s = column{lo: s.mid, mid: s.hi}
	}
	// Column n-1+i starts at x[i] and m[i], and leaves its limb in place of x[i-1].
	for i := uint(1); i < n; i++ {
		if square {
			s = s.add(dot(ct.NoDump{}, t, column{}, i, 2*n, (n-i)/2).twice())
			if k := n - 1 + i; k%2 == 0 {
				s = s.plus(t[k/2], t[k/2])
			}
		} else {
			s = dot(ct.NoDump{}, t, s, i, 2*n, n-i)
		}
		s = dot(ct.NoDump{}, t, s, n+i, 3*n, n-i)
		t[i-1] = s.lo
		s = column{lo: s.mid, mid: s.hi}
	}
	t[n-1] = s.lo
	reduceOnce(ct.NoDump{}, z, t[:n], s.mid, m.Nat())
}

// montUnrolled is montColumns for unrolledLimbs limbs.
func montUnrolled(_ ct.NoDump, z, x, y Nat, square bool, m *Modulus, t *scratch) {
	const n = unrolledLimbs
	copy(t[:n], x)
	copy(t[2*n:], m.value[:n])
	var carry uint
	if square {
		carry = squareUnrolled(ct.NoDump{}, m.inverse, t)
	} else {
		copy(t[n:2*n], y)
		carry = mulUnrolled(ct.NoDump{}, m.inverse, t)
	}
	reduceOnce(ct.NoDump{}, z, t[:n], carry, m.value[:n])
}
