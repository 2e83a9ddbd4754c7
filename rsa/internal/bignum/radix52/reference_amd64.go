//go:build !purego

package radix52

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// The kernels' references, which give the same limbs. They specify the kernels, and
// let the rest of the package be tested on a processor without IFMA.

// halves returns the low and the high 52 bits of a product of limbs.
func halves(x, y uint64) (low, high uint64) {
	high, low = bits.Mul64(x, y)
	return low & limbMask, high<<(64-limbBits) | low>>limbBits
}

func (r *ring) mulReference(z, x, y *vector) {
	n := r.lanes / r.ways
	for way := range r.ways {
		var space [2 * maxLanes]uint64
		for i := range n {
			sum := space[i:]
			addRow := func(sum []uint64, row *vector, limb uint64) {
				for j := range n {
					low, high := halves(row[j*r.ways+way], limb)
					sum[j] += low
					sum[j+1] += high
				}
			}
			addRow(sum, x, y[i*r.ways+way])
			if i < n-1 {
				addRow(sum[1:], r.scaled, sum[0]&limbMask)
			} else {
				addRow(sum, r.modulus, sum[0]*r.inverse[way]&limbMask)
			}
			sum[1] += sum[0] >> limbBits
		}
		var carry uint64
		for i, limb := range space[n : 2*n] {
			limb += carry
			z[i*r.ways+way], carry = limb&limbMask, limb>>limbBits
		}
		clear(space[:])
	}
}

func (r *ring) squareReference(z *vector, times int) {
	for range times {
		r.mulReference(z, z, z)
	}
}

func (r *ring) lookupReference(z *vector, t *table, index0, index1 uint64) {
	clear(z[:r.lanes])
	for i := range entries {
		keep := [2]uint64{ct.Equal(uint64(i), index0).Mask(), ct.Equal(uint64(i), index1).Mask()}
		for j, limb := range at(t[:], i)[:r.lanes] {
			z[j] |= limb & keep[j&1]
		}
	}
}
