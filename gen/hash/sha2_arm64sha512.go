package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func (f arm) blocks512(name string) {
	f.Func(name, backend.SHA512.Needs(backend.ARMCrypto), sha512.signature())
	f.pointAtConstants(sha512)
	state, message := vectors(0, 4), vectors(16, 8)
	f.blocks(sha512, state, vectors(24, 4), message, func() { f.rounds512(state, message) })
}

// rounds512 emits the 80 rounds, two at a time, without the final addition. It
// destroys the message and V4 to V8. The pairs of working variables move through
// five registers, and so are back in their own after every ten rounds.
func (f arm) rounds512(state, message []a64.V) {
	const sum, fg, de, older a64.V = 5, 6, 7, 8
	ab, cd, ef, gh, free := state[0], state[1], state[2], state[3], a64.V(4)
	w := func(i int) a64.V { return message[i%len(message)] }
	// straddle takes the second word of x and the first of y.
	straddle := func(x, y, to a64.V) { f.Op("VEXT", a64.Imm(8), y.B16(), x.B16(), to.B16()) }

	steps := sha512.rounds / 2
	for i := range steps {
		f.Op("FMOVQ", rTable.At(16*i), sum.F())
		f.Op("VADD", w(i).D2(), sum.D2(), sum.D2())
		straddle(sum, sum, sum) // the first round's word goes to h
		straddle(ef, gh, fg)
		straddle(cd, ef, de)
		f.Op("VADD", sum.D2(), gh.D2(), gh.D2())
		f.Op("SHA512H", de.D2(), fg, gh) // T1 of both rounds
		f.Op("VADD", gh.D2(), cd.D2(), free.D2())
		f.Op("SHA512H2", ab.D2(), cd, gh)
		ab, cd, ef, gh, free = gh, ab, free, ef, cd

		if i+len(message) < steps {
			straddle(w(i+4), w(i+5), older)
			f.Op("SHA512SU0", w(i+1).D2(), w(i).D2())
			f.Op("SHA512SU1", older.D2(), w(i+7).D2(), w(i).D2())
		}
	}
}
