//go:build !purego

package curve25519

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/scan"
)

// A quad is four elements, indexed by limb and then by element.
type quad = [len(limbs{})][4]uint64

// An octet is eight elements, indexed likewise.
type octet = [len(limbs{})][8]uint64

// The kernels of backend.IFMA hold a coordinate in each lane. These are a Point, a
// cached point and a ladder in that form.
type (
	lanePoint  struct{ q quad }
	laneCached struct{ q quad }
	laneLadder struct{ q quad }
)

// toLanes transposes four elements. Tight limbs are within the kernels' bound.
func toLanes(q *quad, from [4]*element) {
	a, b, c, d := limbsOf(from[0]), limbsOf(from[1]), limbsOf(from[2]), limbsOf(from[3])
	for i := range q {
		q[i] = [4]uint64{a[i], b[i], c[i], d[i]}
	}
}

// fromLanes undoes toLanes.
func fromLanes(to [4]*element, q *quad) {
	var one element
	for j, e := range to {
		*limbsOf(e) = limbs{q[0][j], q[1][j], q[2][j], q[3][j], q[4][j]}
		e.Multiply(e, one.One()) // a product takes loose limbs, and gives tight ones
	}
}

func (p *lanePoint) fromPoint(q *Point) { toLanes(&p.q, q.coordinates()) }
func (p *lanePoint) toPoint(q *Point)   { fromLanes(q.coordinates(), &p.q) }
func (p *lanePoint) double()            { doubleAcross(&p.q, &p.q) }

func (c *laneCached) set(p *lanePoint) {
	var d2 limbs
	toLimbs(&d2, &twiceD)
	cacheAcross(&c.q, &p.q, &d2)
}

func (p *lanePoint) addCached(c *laneCached, negative ct.Choice) {
	addCachedAcross(&p.q, &p.q, &c.q, uint64(negative))
}

// addEntry adds e as a cached point with Z2 = 1, whose lane would be idle.
func (p *lanePoint) addEntry(e *entry, negative ct.Choice) {
	var sum, diff, t2d limbs
	toLimbs(&sum, (*words)(e[0:]))
	toLimbs(&diff, (*words)(e[4:]))
	toLimbs(&t2d, (*words)(e[8:]))
	var c laneCached
	for i := range c.q {
		c.q[i] = [4]uint64{sum[i], diff[i], 0, t2d[i]}
	}
	c.q[0][2] = 1
	p.addCached(&c, negative)
}

// powP58Lanes is powP58Reference. A chain of squarings has no use for lanes, and
// IFMA does not promise ADX, so like inversion it runs on the field's kernel.
func powP58Lanes(x *element) {
	if backend.Field.Select() == backend.Words {
		powP58Words(x)
	} else {
		powP58Reference(x)
	}
}

// sumRowsLanes is sumRowsWords. It deals the rows out to eight lanes, which are
// summed apart and then together.
func sumRowsLanes(p *Point, ks *[baseWindows]int8) {
	var room aligned[struct {
		sums, addends [4]octet
		terms         [3]octet
		d2            octet
		total         lanePoint
		others        [7]laneCached
	}]
	s := room.get()
	ones := [8]uint64{1, 1, 1, 1, 1, 1, 1, 1}
	s.sums[1][0], s.sums[2][0], s.sums[3][0] = ones, ones, ones // the identity

	var padded [(baseWindows + 7) &^ 7]int8
	defer clear(padded[:])
	copy(padded[:], ks[:])
	for first := 0; first < baseWindows; first += 8 {
		scan.SelectEdwards(&s.terms, rowsFrom(first), &identityEntry, (*[8]int8)(padded[first:]))
		addAffineParallel(&s.sums, &s.sums, &s.terms)
	}

	var d2 limbs
	toLimbs(&d2, &twiceD)
	for i, x := range d2 {
		s.d2[i] = [8]uint64{x, x, x, x, x, x, x, x}
	}
	cacheParallel(&s.addends, &s.sums, &s.d2)
	pickLane(&s.total.q, &s.sums, 0)
	for i := range s.others {
		pickLane(&s.others[i].q, &s.addends, i+1)
	}
	for i := range s.others {
		s.total.addCached(&s.others[i], 0)
	}
	s.total.toPoint(p)
}

// pickLane sets q to one of eight points.
func pickLane(q *quad, points *[4]octet, lane int) {
	for i := range q {
		q[i] = [4]uint64{points[0][i][lane], points[1][i][lane], points[2][i][lane], points[3][i][lane]}
	}
}

// ladderStepsLanes is ladderStepsUnrolled, four products at a time.
func ladderStepsLanes(s *ladder, u *element, flips *ladderFlips) {
	var state laneLadder
	toLanes(&state.q, s.coordinates())
	for _, flip := range flips {
		ladderStepAcross(&state.q, limbsOf(u), uint64(flip))
	}
	fromLanes(s.coordinates(), &state.q)
}

// ladderStepsWide is ladderStepsUnrolled, on a state that also holds u·X3 and u·Z3.
func ladderStepsWide(s *ladder, u *element, flips *ladderFlips) {
	var room aligned[octet]
	var ux, uz element
	wide := room.get()
	for lane, e := range [...]*element{&s.X2, &s.Z2, &s.X3, &s.Z3, ux.Multiply(u, &s.X3), uz.Multiply(u, &s.Z3)} {
		for i, limb := range limbsOf(e) {
			wide[i][lane] = limb
		}
	}
	for _, flip := range flips {
		wideStepAcross(wide, uint64(flip))
	}
	var state laneLadder
	for i := range wide {
		state.q[i] = [4]uint64(wide[i][:])
	}
	fromLanes(s.coordinates(), &state.q)
}
