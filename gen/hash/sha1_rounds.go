package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// Between blocks, home holds a to e and then a spare register.
var sha1Home = [6]reg.Register{reg.EAX, reg.EBX, reg.ECX, reg.R8L, reg.R9L, reg.R10L}

// The scratch registers of the rounds.
var term, sha1Rotated = reg.R11L, reg.R14L

// sha1Rounds emits steps 2 to 4 in scalar code. It renames registers where the
// standard moves values.
//
// Each round computes the next one's f(b, c, d), which takes it off the chain
// from a to a. So between rounds, b is already rotated by 30, and the sixth
// register holds f.
type sha1Rounds struct {
	*x86.File
	now [6]reg.Register // in the order of home
}

// newSHA1Rounds loads the working variables.
func newSHA1Rounds(f *x86.File) *sha1Rounds {
	for i, r := range sha1Home[:5] {
		f.MOVL(hashWord(i), r)
	}
	return &sha1Rounds{f, sha1Home}
}

// rotate sets dst to src rotated left by n.
func (r *sha1Rounds) rotate(n int, src, dst reg.Register) { r.RORXL(operand.U8(32-n), src, dst) }

// function returns the code that replaces b by round t's f(b, c, d), in two
// parts. The first leaves b as it is.
func (r *sha1Rounds) function(t int, b, c, d reg.Register) (prepare, replace func()) {
	switch t / (4 * perStage) {
	case 0: // Ch = (^b & d) ^ (b & c)
		prepare = func() { r.ANDNL(d, b, term) }
		replace = func() { r.ANDL(c, b); r.XORL(term, b) }
	case 2: // Maj = (b & (c ^ d)) ^ (c & ^(c ^ d))
		prepare = func() { r.MOVL(c, term); r.XORL(d, term) }
		replace = func() { r.ANDL(term, b); r.ANDNL(c, term, term); r.XORL(term, b) }
	default: // Parity
		prepare = func() {}
		replace = func() { r.XORL(d, b); r.XORL(c, b) }
	}
	return prepare, replace
}

// start does for round 0 what each round does for the next.
func (r *sha1Rounds) start() {
	a, b, c, d, e, spare := r.now[0], r.now[1], r.now[2], r.now[3], r.now[4], r.now[5]
	prepare, replace := r.function(0, b, c, d)
	prepare()
	r.rotate(30, b, spare)
	replace()
	r.now = [6]reg.Register{a, spare, c, d, e, b}
}

// round emits round t, given K + W. The order of the instructions matters: on
// Zen 3, others are up to a fifth slower.
func (r *sha1Rounds) round(t int, kw operand.Mem) {
	a, b, c, d, e, f := r.now[0], r.now[1], r.now[2], r.now[3], r.now[4], r.now[5]
	if t%4 == 0 {
		r.Commentf("Rounds %d to %d", t, t+3)
	}
	r.ADDL(kw, e)
	r.ADDL(f, e)
	if t+1 < sha1RoundCount {
		prepare, replace := r.function(t+1, a, b, c)
		prepare()
		r.rotate(5, a, sha1Rotated)
		r.rotate(30, a, f)
		replace()
		r.now = [6]reg.Register{e, f, b, c, d, a}
	} else {
		r.rotate(5, a, sha1Rotated)
		r.now = [6]reg.Register{e, a, b, c, d, f}
	}
	r.ADDL(sha1Rotated, e)
}

// finish updates the hash value, and leaves it in the home registers.
func (r *sha1Rounds) finish() {
	r.Comment("Add to the hash value")
	for i, v := range r.now[:5] {
		r.ADDL(hashWord(i), v)
		r.MOVL(v, hashWord(i))
	}
	// The spare register takes the value that belongs there, which frees
	// another.
	const spare = 5
	for r.now != sha1Home {
		i := slices.Index(sha1Home[:], r.now[spare])
		if i == spare { // none does: open the permutation's next cycle
			for i = 0; r.now[i] == sha1Home[i]; {
				i++
			}
		}
		r.MOVL(r.now[i], r.now[spare])
		r.now[i], r.now[spare] = r.now[spare], r.now[i]
	}
}
