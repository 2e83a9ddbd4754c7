package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// sha1NI emits the kernel for the SHA extensions. They keep the first of
// four words in a register's highest lane, and take e added to a group's first
// word.
func sha1NI(f *x86.File) {
	var (
		abcd, e           = reg.X0, reg.X1 // e's other lanes are zero
		startABCD, startE = reg.X2, reg.X3
		reverse           = reg.X4
		// Four rounds turn a into the next e. These take turns to save a, and
		// then to hold that e plus a group.
		saved = [2]reg.Register{e, reg.X5}
		ring  = [4]reg.Register{reg.X6, reg.X7, reg.X8, reg.X9}
	)
	const reverseWords = operand.U8(0b00_01_10_11)
	group := func(g int) reg.Register { return ring[g%len(ring)] }

	loadSHA1Arguments(f)
	f.Move(hashWord(0), abcd)
	f.PSHUFD(reverseWords, abcd, abcd)
	f.MOVSS(hashWord(4), e)
	f.PSHUFD(reverseWords, e, e)
	f.Move(f.Const("reverseBytes", []byte{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}), reverse)

	f.AlignLoop(32)
	f.Label("block")
	for g := range ring {
		f.Move(operand.Mem{Base: input, Disp: 16 * g}, group(g))
		f.PSHUFB(reverse, group(g))
	}
	f.Move(abcd, startABCD)
	f.Move(e, startE)
	for g := range groups {
		f.Commentf("Rounds %d to %d", 4*g, 4*g+3)
		if g == 0 {
			f.PADDL(group(g), e)
		} else {
			f.SHA1NEXTE(group(g), saved[g%2])
		}
		f.Move(abcd, saved[(g+1)%2])
		f.SHA1RNDS4(operand.U8(g/perStage), saved[g%2], abcd)
		if g+len(ring) < groups { // group g+4 replaces group g
			f.SHA1MSG1(group(g+1), group(g))
			f.PXOR(group(g+2), group(g))
			f.SHA1MSG2(group(g+3), group(g))
		}
	}
	f.SHA1NEXTE(startE, e)
	f.PADDL(startABCD, abcd)
	f.ADDQ(operand.U8(sha1BlockSize), input)
	f.SUBQ(operand.U8(sha1BlockSize), left)
	f.JNZ(operand.LabelRef("block"))

	f.PSHUFD(reverseWords, abcd, abcd)
	f.Move(abcd, hashWord(0))
	f.PSHUFD(reverseWords, e, e)
	f.MOVSS(e, hashWord(4))
	f.Label("done")
	f.Ret()
}
