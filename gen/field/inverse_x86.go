package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// A matrix holds u, v, q and r.
type matrix [4]operand.Op

var (
	state          = reg.R14
	zero           = reg.RBP
	y              = reg.RDI // ^z, which is negative when δ > 0
	rows           = [2]reg.Register{reg.RBX, reg.RCX}
	carries        = [2]reg.Register{reg.R12, reg.R13}
	t0, t1, t2, t3 = reg.RAX, reg.RDX, reg.RSI, reg.R8    // free between steps
	last           = matrix{t3, reg.R9, reg.R10, reg.R11} // live only between runs
)

func word(i int) operand.Mem { return operand.Mem{Base: state, Disp: 8 * i} }

func writeInverseAMD64() {
	f := x86.NewFile()

	f.Func("advanceKernel", backend.Field.Needs(backend.ADX), "func(s *byte, live, n int)")
	f.Load(f.Param("s"), state)
	batch(f, cofactors(f))
	f.Comment("Apply the matrix to f and g.")
	(&update{File: f, at: atF, limbs: "live", matrix: last}).finish()
	f.Ret()

	f.Func("settleKernel", backend.Field.Needs(backend.ADX), "func(s *byte, n int)")
	f.Load(f.Param("s"), state)
	cofactors(f).finish()
	f.Ret()

	f.Write(inverseDir + "kernels_amd64.s")
}

// batch takes 60 steps, and leaves their matrix in the state and in last. Each
// step waits for the one before, so the pieces of filler go between them at
// little cost.
//
// A run's matrix is unpacked negated. That negates f and g for the next run,
// which changes none of its steps, so the sign is mended once, in the product.
func batch(f *x86.File, filler *update) {
	var total matrix
	for i := range total {
		total[i] = f.AllocLocal(8)
	}
	f.MOVQ(word(atZ), y)
	f.NOTQ(y)
	f.XORQ(zero, zero)
	low := [2]operand.Op{word(atF), word(atG)}
	copyAll(f, low[:], rows[0], rows[1])
	pack(f, 0)
	run(f, filler)
	unpack(f)

	nextRows(f, low)
	low = [2]operand.Op{f.AllocLocal(8), f.AllocLocal(8)}
	copyAll(f, []operand.Op{rows[0], rows[1]}, low[:]...)
	pack(f, runSteps)
	for _, entry := range last {
		f.NEGQ(entry)
	}
	copyAll(f, last[:], total[:]...)
	run(f, filler)
	unpack(f)

	nextRows(f, low)
	pack(f, 2*runSteps)
	multiply(f, total)
	copyAll(f, last[:], total[:]...)
	run(f, filler)
	filler.finish()
	unpack(f)

	multiply(f, total)
	copyAll(f, last[:], word(atT), word(atT+1), word(atT+2), word(atT+3))
	f.NOTQ(y)
	f.MOVQ(y, word(atZ))
}

func copyAll(f *x86.File, from []operand.Op, to ...operand.Op) {
	for i := range from {
		f.MOVQ(from[i], to[i])
	}
}

// nextRows sets the rows to last·low, modulo 2^64.
func nextRows(f *x86.File, low [2]operand.Op) {
	f.Comment("The low words of f and g, times 2 for each step taken.")
	for i, row := range rows {
		copyAll(f, low[:], row, t0)
		f.IMULQ(last[2*i], row)
		f.IMULQ(last[2*i+1], t0)
		f.ADDQ(t0, row)
	}
}

// multiply sets last to last·m.
func multiply(f *x86.File, m matrix) {
	f.Comment("Multiply the matrices.")
	for i := range rows {
		left, right := last[2*i], last[2*i+1]
		f.MOVQ(left, t0)
		f.MOVQ(right, t1)
		f.IMULQ(m[0], left)
		f.IMULQ(m[2], t1)
		f.IMULQ(m[1], t0)
		f.IMULQ(m[3], right)
		f.ADDQ(t1, left)
		f.ADDQ(t0, right)
	}
}

// halvings is how far each packed row is shifted down: f's low bit is always 1.
var halvings = [2]int{1, 0}

// pack lays out the rows as package divstep does, from their bits above the
// lowest done.
func pack(f *x86.File, done int) {
	f.Comment("Pack the rows.")
	for i, row := range rows {
		f.SHLQ(operand.U8(64-runSteps-done), row)
		f.SHRQ(operand.U8(64-runSteps+halvings[i]), row)
		f.MOVQ(operand.I64(-1<<(21*(i+1)+runSteps-halvings[i])), t0)
		f.ADDQ(t0, row)
	}
}

// run takes 20 steps, with a third of filler's pieces among them.
func run(f *x86.File, filler *update) {
	f.Commentf("Take %d steps.", runSteps)
	for i := range runSteps {
		step(f)
		if i%3 == 2 {
			filler.piece()
		}
	}
}

// unpack sets last to the negative of the packed rows' matrix.
func unpack(f *x86.File) {
	f.Comment("Unpack the matrix. Half a unit in each lower field stops it from borrowing.")
	for i, row := range rows {
		left, right := last[2*i], last[2*i+1]
		f.MOVQ(operand.U64((1<<20+1<<41)>>halvings[i]), right)
		f.ADDQ(row, right)
		f.SARQ(operand.U8(42-halvings[i]), right)
		f.LEAQ(operand.Mem{Base: row, Disp: 1 << 20 >> halvings[i]}, left)
		f.SHLQ(operand.U8(22+halvings[i]), left)
		f.SARQ(operand.U8(43), left)
	}
}

// step is one divstep. No value is more than three instructions from those of
// the step before; with four, in 13 instructions, Zen 5 inverts a fifth slower.
//
// Both rows are halved before they are combined: for odd f and g, (g-f)/2 is
// g>>1 - f>>1 and (g+f)/2 is g>>1 - ^(f>>1).
func step(f *x86.File) {
	rowF, rowG := rows[0], rows[1]
	positive, swappedY, term, oldG := t0, t1, t2, t3
	f.MOVQ(operand.I32(-2), swappedY)
	f.SUBQ(y, swappedY)
	f.MOVQ(rowF, term)
	f.NOTQ(term)
	f.MOVQ(y, positive)
	f.SHRQ(operand.U8(63), positive) // 1 if δ > 0
	f.CMOVQNE(rowF, term)
	f.DECQ(y)
	f.MOVQ(rowG, oldG)
	f.SARQ(operand.U8(1), rowG)
	f.CMOVQCC(zero, term)   // g was even
	f.TESTQ(positive, oldG) // whether to swap
	f.CMOVQNE(rowG, rowF)
	f.CMOVQNE(swappedY, y)
	f.SUBQ(term, rowG)
}
