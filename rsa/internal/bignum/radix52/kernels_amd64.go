//go:build !purego

package radix52

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// mul sets z to (xy + qm)/R, for a q below 2R that makes it whole. z may be x
// or y.
func (r *ring) mul(z, x, y *vector) {
	if r.kernel == backend.IFMA {
		mulIFMA(z, x, y, r.modulus, r.scaled, &r.inverse, r.lanes, r.ways)
	} else {
		r.mulReference(z, x, y)
	}
}

// square is mul(z, z, z), done one or more times.
func (r *ring) square(z *vector, times int) {
	if r.kernel == backend.IFMA {
		squareIFMA(z, r.modulus, r.scaled, &r.inverse, r.lanes, r.ways, times)
	} else {
		r.squareReference(z, times)
	}
}

// lookup sets z's two numbers to those of two entries. It reads every entry.
func (r *ring) lookup(_ ct.NoDump, z *vector, t *table, index0, index1 uint64) {
	if r.kernel == backend.IFMA {
		lookupIFMA(ct.NoDump{}, z, t, index0, index1, r.lanes)
	} else {
		r.lookupReference(z, t, index0, index1)
	}
}

// For the kernels, lanes is 40, 60 or 80, and ways is 1 or 2.

//go:noescape
func mulIFMA(z, x, y, m, scaled *vector, inverse *[2]uint64, lanes, ways int)

//go:noescape
func squareIFMA(z, m, scaled *vector, inverse *[2]uint64, lanes, ways, times int)

//go:noescape
func lookupIFMA(_ ct.NoDump, z *vector, table *table, index0, index1 uint64, lanes int)
