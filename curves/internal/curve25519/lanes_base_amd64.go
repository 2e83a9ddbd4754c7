//go:build !purego

package curve25519

import (
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/scan"
)

// sumRowsLanes is sumRowsWords. It deals the rows out to eight lanes, which are
// summed apart and then together.
func sumRowsLanes(p *Point, ks *[baseWindows]int8) {
	var room aligned[struct {
		sums, addends [4]octet
		terms         [3]octet
		d2            octet
		points        [8]quad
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
	total := &s.points[0]
	pickLane(total, &s.sums, 0)
	for lane := 1; lane < 8; lane++ {
		pickLane(&s.points[lane], &s.addends, lane)
	}
	for lane := 1; lane < 8; lane++ {
		addCachedAcross(total, total, &s.points[lane], 0)
	}
	*across(p) = *total
	leaveLanes(p)
}

// rowsFrom returns the words of baseTable, from a row to its end.
func rowsFrom(row int) []uint64 {
	return unsafe.Slice(&baseTable[0][0], baseWindows*len(baseTable[0]))[row*len(baseTable[0]):]
}

// pickLane sets q to one of eight points.
func pickLane(q *quad, points *[4]octet, lane int) {
	for i := range q {
		q[i] = [4]uint64{points[0][i][lane], points[1][i][lane], points[2][i][lane], points[3][i][lane]}
	}
}
