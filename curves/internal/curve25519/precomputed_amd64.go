//go:build !purego

package curve25519

// varTimeSumTablesLanes is varTimeSumTablesWords. It deals the entries out to
// eight lanes, which are summed apart and then together.
//
//ct:vartime the digits steer branches and index tables
func varTimeSumTablesLanes(p *Point, products *[2]tableProduct) {
	const entries = 2 * baseWindows
	var room aligned[struct {
		sums  [4]octet
		terms [(entries + 7) / 8][3]octet
	}]
	s := room.get()
	for n := range 8 * len(s.terms) {
		e, negative := &identityEntry, false
		if n < entries {
			picked, sign := products[n%2].varTimeEntry(n / 2)
			e, negative = picked, sign == 1
		}
		varTimeSetLane(&s.terms[n/8], n%8, e, negative)
	}
	for lane := range 8 {
		s.sums[1][0][lane], s.sums[2][0][lane], s.sums[3][0][lane] = 1, 1, 1 // the identity
	}
	for i := range s.terms {
		addAffineParallel(&s.sums, &s.sums, &s.terms[i])
	}

	var points [8]lanePoint
	for lane := range points {
		pickLane(&points[lane].q, &s.sums, lane)
	}
	for half := 4; half > 0; half /= 2 {
		for i := range half {
			var c laneCached
			c.set(&points[half+i])
			points[i].addCached(&c, 0)
		}
	}
	points[0].toPoint(p)
}

// varTimeSetLane sets one of eight terms to e, whose coordinates are below the
// prime, or to its opposite.
//
//ct:vartime it branches on the sign
func varTimeSetLane(terms *[3]octet, lane int, e *entry, negative bool) {
	sum, diff, t2d := (*words)(e[0:]), (*words)(e[4:]), (*words)(e[8:])
	if negative {
		negated := subWords(words{1<<64 - 19, 1<<64 - 1, 1<<64 - 1, 1<<63 - 1}, *t2d)
		sum, diff, t2d = diff, sum, &negated
	}
	const mask = 1<<51 - 1
	lane &= 7
	for c, w := range [...]*words{sum, diff, t2d} { // toLimbs, with no call or copy
		to := &terms[c]
		to[0][lane] = w[0] & mask
		to[1][lane] = (w[0]>>51 | w[1]<<13) & mask
		to[2][lane] = (w[1]>>38 | w[2]<<26) & mask
		to[3][lane] = (w[2]>>25 | w[3]<<39) & mask
		to[4][lane] = w[3] >> 12
	}
}
