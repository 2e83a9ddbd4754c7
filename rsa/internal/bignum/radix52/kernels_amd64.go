//go:build !purego

package radix52

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// mul sets z to (xy + qm)/R, for a q below 2R that makes it whole. z may be x
// or y.
func (r *ring) mul(z, x, y *vector) {
	if r.kernel == backend.IFMA {
		mulIFMA(z, x, y, r.modulus, r.scaled, &r.inverse, checkedLanes(r.lanes), checkedWays(r.ways))
	} else {
		r.mulReference(z, x, y)
	}
}

// square is mul(z, z, z), done from 1 to 64 times.
func (r *ring) square(z *vector, times int) {
	if r.kernel == backend.IFMA {
		if times < 1 || times > bits.UintSize {
			panic(errContract)
		}
		squareIFMA(z, r.modulus, r.scaled, &r.inverse, checkedLanes(r.lanes), checkedWays(r.ways), times)
	} else {
		r.squareReference(z, times)
	}
}

// lookup sets z's two numbers to those of two entries. It reads every entry.
func (r *ring) lookup(_ ct.NoDump, z *vector, t *table, index0, index1 uint64) {
	if r.kernel == backend.IFMA {
		lookupIFMA(ct.NoDump{}, z, t, index0, index1, checkedLanes(r.lanes))
	} else {
		r.lookupReference(z, t, index0, index1)
	}
}

// The kernels check nothing, so these hold each call to their contract.

const errContract = "radix52: internal error: a call breaks a kernel's contract"

func checkedLanes(lanes int) int {
	if !fits(lanes) {
		panic(errContract)
	}
	return lanes
}

func checkedWays(ways int) int {
	if ways != 1 && ways != 2 {
		panic(errContract)
	}
	return ways
}

//go:noescape
func mulIFMA(z, x, y, m, scaled *vector, inverse *[2]uint64, lanes, ways int)

//go:noescape
func squareIFMA(z, m, scaled *vector, inverse *[2]uint64, lanes, ways, times int)

//go:noescape
func lookupIFMA(_ ct.NoDump, z *vector, table *table, index0, index1 uint64, lanes int)
