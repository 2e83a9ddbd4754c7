//go:build !purego

package curve25519

// The AVX2 ladder multiplies 32-bit words, so an element has ten short limbs, of
// 26 and 25 bits in turn. Two of them make one limb of an element.
const shortLimbs = 10

// A shortLadder is a ladder by limb, and then by lane. A limb may exceed the power
// of two at its width by 2^20.
type shortLadder [shortLimbs][4]uint64

// shortLanes returns the coordinates in the order of a shortLadder's lanes.
func (s *ladder) shortLanes() [4]*element { return [4]*element{&s.Z3, &s.X3, &s.X2, &s.Z2} }

// shortRows multiply by a fixed element: entry k of row i is what limb i of the
// other operand is multiplied by in column k. The last two entries are padding.
type shortRows = [shortLimbs][12]uint64

// ladderStepAVX2 is ladderStepElements, for the rows that setRows makes of u.
//
//go:noescape
func ladderStepAVX2(s *[10][4]uint64, u *[10][12]uint64, flip uint64)

// toShort sets one lane of s to e.
func toShort(s *shortLadder, lane int, e *element) {
	for i, limb := range limbsOf(e) {
		s[2*i][lane], s[2*i+1][lane] = limb&(1<<26-1), limb>>26
	}
}

// fromShort sets e to one lane of s.
func fromShort(e *element, s *shortLadder, lane int) {
	var loose element
	for i := range limbsOf(&loose) {
		limbsOf(&loose)[i] = s[2*i][lane] + s[2*i+1][lane]<<26
	}
	e.Multiply(&loose, e.One()) // to carry
}

// setRows makes the rows of u. A term past the last column wraps, as 2^255 = 19,
// and the product of two odd limbs has twice the weight of its column.
func setRows(rows *shortRows, u *element) {
	var short shortLadder
	toShort(&short, 0, u)
	for i := range rows {
		for j := range short {
			limb := short[j][0] << (i & j & 1)
			if k := i + j; k < shortLimbs {
				rows[i][k] = limb
			} else {
				rows[i][k-shortLimbs] = 19 * limb
			}
		}
	}
}

// ladderStepsAVX2 is ladderStepsUnrolled, with four products at a time.
func ladderStepsAVX2(s *ladder, u *element, flips *ladderFlips) {
	var rows shortRows
	setRows(&rows, u)
	var short shortLadder
	for lane, e := range s.shortLanes() {
		toShort(&short, lane, e)
	}
	for i := range flips {
		ladderStepAVX2((*[shortLimbs][4]uint64)(&short), &rows, uint64(flips[i]))
	}
	for lane, e := range s.shortLanes() {
		fromShort(e, &short, lane)
	}
}
