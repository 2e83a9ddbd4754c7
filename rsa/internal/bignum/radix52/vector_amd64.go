//go:build !purego

package radix52

import (
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const (
	limbBits = 52
	limbMask = 1<<limbBits - 1
	maxLanes = 80

	window  = 5
	entries = 1 << window
)

// A vector holds limb i of number j in lane i·ways + j. Unused lanes are zero.
type vector = [maxLanes]uint64

// A table is a row of vectors.
type table = [entries * maxLanes]uint64

// A ring is the one or two moduli of a computation.
type ring struct {
	lanes, ways int //ct:public
	kernel      backend.Kernel
	modulus     *vector
	inverse     [2]uint64 // -1/m modulo 2⁵²
	scaled      *vector   // (inverse·m + 1)/2⁵²
}

// scale sets r.scaled from the moduli and their inverses.
func (r *ring) scale() {
	for way := range r.ways {
		// The low half of the first product is all ones, so adding 1 carries.
		_, carry := halves(r.modulus[way], r.inverse[way])
		carry++
		i := way
		for ; i+r.ways < r.lanes; i += r.ways {
			low, high := halves(r.modulus[i+r.ways], r.inverse[way])
			low += carry
			r.scaled[i], carry = low&limbMask, high+low>>limbBits
		}
		r.scaled[i] = carry
	}
}

// align drops up to seven words, so that the rest starts on a cache line. Only
// speed depends on it.
func align(space []uint64) []uint64 {
	return space[-uintptr(unsafe.Pointer(&space[0]))/8%8:]
}

// at returns the i'th vector of space.
func at(space []uint64, i int) *vector { return (*vector)(space[i*maxLanes:]) }

// bitsAt returns the 64 bits of x from a position upwards.
func bitsAt(x []uint, position int) (b uint64) {
	i, shift := position>>6, position&63
	if i < len(x) {
		b = uint64(x[i]) >> shift
	}
	if i+1 < len(x) {
		b |= uint64(x[i+1]) << 1 << (63 - shift)
	}
	return b
}

// split sets one of z's numbers to x.
func (r *ring) split(z *vector, way int, x []uint) {
	for i, position := way, 0; i < r.lanes; i, position = i+r.ways, position+limbBits {
		z[i] = bitsAt(x, position) & limbMask
	}
}

// reduce subtracts the modulus from one of x's numbers, unless that is smaller.
func (r *ring) reduce(x *vector, way int) {
	var borrow uint64
	for i := way; i < r.lanes; i += r.ways {
		borrow = (x[i] - r.modulus[i] - borrow) >> 63
	}
	subtract := borrow - 1

	borrow = 0
	for i := way; i < r.lanes; i += r.ways {
		limb := x[i] - r.modulus[i]&subtract - borrow
		x[i], borrow = limb&limbMask, limb>>63
	}
}

// join fully reduces one of x's numbers, and sets z to it.
func (r *ring) join(z []uint, x *vector, way int) {
	ct.ClearSlots()
	r.reduce(x, way)
	r.reduce(x, way)
	clear(z)
	for i, position := way, 0; i < r.lanes; i, position = i+r.ways, position+limbBits {
		limb, word, shift := x[i], position>>6, position&63
		if word < len(z) {
			z[word] |= uint(limb << shift)
		}
		if word+1 < len(z) {
			z[word+1] |= uint(limb >> 1 >> (63 - shift))
		}
	}
}
