package main

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// biasBit is the bit that is set in divstep.Bias.
const biasBit = 62

// arm emits the arm64 kernels, which have a register for everything.
type arm struct {
	*a64.File
	state, limbs a64.R    // the state's address, and the length of the pair being updated
	z            a64.R    // δ - 1/2
	rows         [2]a64.R // f's and g's, packed as in package divstep
	total, last  [4]a64.R // u, v, q and r: of the batch so far, and of one run
	applied      [4]a64.R // and of the matrix that an update applies
	multiples    [2]a64.R // of p, for d and e
	carries      [2]a64.R
	bias         a64.R    // divstep.Bias, which is added to one operand of every product
	excess       [2]a64.R // what that adds to each carry
	t            [6]a64.R // free between steps; the upper four hold last
}

func writeInverseARM64() {
	a := &arm{
		File: a64.NewFile(), state: 0, limbs: 1, z: 2, rows: [2]a64.R{3, 4},
		total: [4]a64.R{5, 6, 7, 8}, applied: [4]a64.R{9, 10, 11, 12},
		multiples: [2]a64.R{13, 14}, carries: [2]a64.R{15, 16},
		bias: 24, excess: [2]a64.R{25, 26},
		t: [6]a64.R{17, 19, 20, 21, 22, 23}, last: [4]a64.R{20, 21, 22, 23},
	}

	a.Func("advanceKernel", backend.Field.Needs(backend.ARMScalar), "func(s *byte, live, n int)")
	a.batch(a.cofactors())
	a.Comment("Apply the matrix to f and g.")
	a.Op("MOVD", a.Param("live"), a.limbs)
	fg := &armUpdate{arm: a, at: atF, matrix: a.total}
	fg.setExcess()
	fg.finish()
	a.Ret()

	a.Func("settleKernel", backend.Field.Needs(backend.ARMScalar), "func(s *byte, n int)")
	a.cofactors().finish()
	a.Ret()

	a.Write(inverseDir + "kernels_arm64.s")
}

func (a *arm) word(i int) a64.Mem { return a.state.At(8 * i) }

// dot sets out, which must be neither x[1] nor y[1], to the low word of x·y.
func (a *arm) dot(out a64.R, x, y []a64.R) {
	a.Op("MUL", x[0], y[0], out)
	a.Op("MADD", x[1], out, y[1], out)
}

// loadPair loads limb i of f and g, or of d and e, and adds the bias.
func (a *arm) loadPair(at, i int) []a64.R {
	a.Op("MOVD", a.word(at+i), a.t[0])
	a.Op("MOVD", a.word(at+maxLimbs+i), a.t[1])
	a.Op("ADD", a.bias, a.t[0], a.t[0])
	a.Op("ADD", a.bias, a.t[1], a.t[1])
	return a.t[:2:2]
}

// batch takes 60 steps and stores their matrix, with filler between the steps.
func (a *arm) batch(filler *armUpdate) {
	a.Op("MOVD", a.word(atZ), a.z)
	for done := 0; done < limbBits; done += runSteps {
		a.Comment(fmt.Sprintf("The low bits of f and g after %d steps.", done))
		low := a.loadPair(atF, 0)
		for i, row := range a.rows {
			if done == 0 {
				a.Op("AND", a64.Imm(1<<runSteps-1), low[i], row)
			} else {
				a.dot(row, a.total[2*i:], low)
				a.Op("UBFX", a64.Imm(done), row, a64.Imm(runSteps), row)
			}
			a.Op("ORR", a64.Imm(-1<<(21*(i+1)+runSteps)), row, row)
		}
		a.run(filler)
		if done == 0 {
			a.unpack(a.total)
			continue
		}
		a.unpack(a.last)
		a.Comment("Multiply the matrices.")
		for column := range 2 {
			old := []a64.R{a.t[0], a.t[1]}
			a.Op("ADD", a.bias, a.total[column], old[0])
			a.Op("ADD", a.bias, a.total[2+column], old[1])
			for row := range 2 {
				entry := a.total[2*row+column]
				a.dot(entry, a.last[2*row:], old)
				a.Op("SBFX", a64.Imm(0), entry, a64.Imm(biasBit), entry)
			}
		}
	}
	filler.finish()
	a.Op("STP", a64.Pair(a.total[0], a.total[1]), a.word(atT))
	a.Op("STP", a64.Pair(a.total[2], a.total[3]), a.word(atT+2))
	a.Op("MOVD", a.z, a.word(atZ))
}

// run takes 20 steps as package divstep does, with conditions for its masks.
// The next parity is tested before g is halved, so that a step waits for only
// three instructions of the one before.
func (a *arm) run(filler *armUpdate) {
	const less = 8 // the flags N, Z, C and V of a negative result
	f, g, term, next := a.rows[0], a.rows[1], a.t[0], a.t[1]
	a.Comment(fmt.Sprintf("Take %d steps.", runSteps))
	for i := range runSteps {
		if i%7 == 0 {
			filler.piece()
			a.Op("TST", a64.Imm(1), g)
		}
		a.Op("EOR", a.z.ASR(63), f, term)
		a.Op("CSEL", a64.NE, term, a64.ZR, term)
		a.Op("CCMP", a64.NE, a.z, a64.Imm(0), a64.Imm(less)) // GE means a swap
		a.Op("ADD", a64.Imm(1), a.z, next)
		a.Op("CSEL", a64.GE, g, f, f)
		a.Op("CSNEG", a64.LT, next, a.z, a.z)
		a.Op("SUB", term, g, g)
		if i%7 != 6 && i != runSteps-1 {
			a.Op("TST", a64.Imm(2), g)
		}
		a.Op("ASR", a64.Imm(1), g, g)
	}
}

// unpack reads m from the packed rows, and clobbers them.
func (a *arm) unpack(m [4]a64.R) {
	round, unit := a.t[0], a.t[1]
	a.Comment("Unpack their matrix.")
	a.Op("MOVD", a64.Imm(1<<20), unit)
	a.Op("ORR", a64.Imm(1<<41), unit, round)
	for i, row := range a.rows {
		a.Op("ADD", round, row, row)
		a.Op("UBFX", a64.Imm(21), row, a64.Imm(21), m[2*i])
		a.Op("SUB", m[2*i], unit, m[2*i])
		a.Op("NEG", row.ASR(42), m[2*i+1])
	}
}
