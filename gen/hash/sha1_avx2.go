package main

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// early is how many groups of a pair's schedule are ready before its rounds
// start. They are about half of the work.
const early = 10

// sha1AVX2 emits the kernel that takes blocks in pairs, and expands both at
// once in the vector units while scalar rounds run.
//
// The first block's rounds overlap the late groups of their own pair. The
// second block's overlap the early groups of the next pair, which replace
// those that the rounds have finished with.
func sha1AVX2(f *x86.File) {
	loadSHA1Arguments(f)
	s := newSHA1Schedule(f)
	r := newSHA1Rounds(f)
	f.Comment("The first pair's early groups")
	s.findSecond()
	run(s.steps(0, early))

	// block emits the rounds of block 0 or 1, and spreads the steps evenly over
	// the range of rounds given. That range must store each late group before
	// the first block needs it, and each early one after the second has used
	// what it replaces.
	block := func(n int, steps []func(), from, to int) {
		due := func(t int) int { return len(steps) * (min(max(t, from), to) - from) / (to - from) }
		r.start()
		for t := range sha1RoundCount {
			r.round(t, s.word(n, t))
			run(steps[due(t):due(t+1)])
		}
		r.finish()
	}

	f.AlignLoop(32)
	f.Label("pair")
	block(0, s.steps(early, groups), 0, 64)
	f.SUBQ(operand.U8(2*sha1BlockSize), left)
	f.JB(operand.LabelRef("done"))

	f.Comment("With no next pair, expand this pair's first block again, to no effect")
	f.LEAQ(operand.Mem{Base: input, Disp: 2 * sha1BlockSize}, second)
	f.CMOVQNE(second, input)
	s.findSecond()
	block(1, s.steps(0, early), 8, sha1RoundCount)
	f.TESTQ(left, left)
	f.JNZ(operand.LabelRef("pair"))

	f.Label("done")
	f.Ret()
}

func run(steps []func()) {
	for _, emit := range steps {
		emit()
	}
}
