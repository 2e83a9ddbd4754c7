package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A scalar kernel moves the state between two copies in its frame, a row at a
// time, and sums the next round's column parities as it goes. That takes all
// fifteen registers.
type scalar struct {
	sponge
	bmi bool

	// inverted marks the lanes that are stored complemented. Without ANDN that
	// turns most of χ's NOTs into a choice of AND or OR ("Keccak implementation
	// overview", section 2.2).
	inverted [lanes]bool

	constant operand.Mem // holds the address of this pair of rounds' constants
}

var (
	parity = [5]reg.Register{reg.RAX, reg.RBX, reg.RCX, reg.RDX, reg.RBP} // of each column
	effect = [5]reg.Register{reg.R8, reg.R9, reg.R10, reg.R11, reg.R12}   // θ's, on each column
	row    = [5]reg.Register{reg.RSI, reg.RDI, reg.R13, reg.R14, reg.R15} // χ's input
)

func scalarKernel(f *x86.File, name string, features cpu.Features) {
	f.Func(name, features, keccakSignature)
	k := scalar{sponge: sponge{f, row[0], row[1], row[2]}, bmi: features.Contains(cpu.BMI1 | cpu.BMI2)}
	if !k.bmi {
		for _, i := range []int{1, 2, 8, 12, 17, 20} {
			k.inverted[i] = true
		}
	}
	even, odd := f.AllocLocal(8*lanes), f.AllocLocal(8*lanes)
	k.constant = f.AllocLocal(8)
	message, remaining := f.AllocLocal(8), f.AllocLocal(8)
	word := effect[0]

	state := k.state(effect[1])
	for i := range lanes {
		if i < 5 {
			k.copyLane(i, state, parity[i], even)
		} else {
			k.copyLane(i, state, word, even)
			f.XORQ(word, parity[i%5])
		}
	}
	k.begin()
	k.loop(func(i int, m operand.Mem) {
		f.MOVQ(m, word)
		f.XORQ(word, parity[i%5])
		f.XORQ(word, even.Offset(8*i))
	}, func() {
		f.MOVQ(k.message, message)
		f.MOVQ(k.remaining, remaining)
		f.LEAQ(constantsTable(f), word)
		f.MOVQ(word, k.constant)
		f.AlignLoop(64)
		f.Label("rounds")
		k.round(odd, even, 0)
		k.round(even, odd, 1)
		f.MOVQ(k.constant, word)
		f.ADDQ(operand.U8(16), word)
		f.MOVQ(word, k.constant)
		f.LEAQ(constantsTable(f).Offset(8*keccakRounds), effect[1])
		f.CMPQ(word, effect[1])
		f.JNE(operand.LabelRef("rounds"))
		f.MOVQ(message, k.message)
		f.MOVQ(remaining, k.remaining)
		f.Load(f.Param("rate"), k.rate)
	})
	state = k.state(effect[1])
	for i := range lanes {
		k.copyLane(i, even, word, state)
	}
	f.Ret()
}

// copyLane moves lane i through r, into or out of its stored form.
func (k scalar) copyLane(i int, from operand.Mem, r reg.Register, to operand.Mem) {
	k.MOVQ(from.Offset(8*i), r)
	if k.inverted[i] {
		k.NOTQ(r)
	}
	k.MOVQ(r, to.Offset(8*i))
}

// round emits the nth round of a pair. It takes the parities of in, and leaves
// those of out.
func (k scalar) round(out, in operand.Mem, n int) {
	k.Comment("θ")
	for x := range 5 {
		k.rotate(1, parity[(x+1)%5], effect[x])
		k.XORQ(parity[(x+4)%5], effect[x])
	}
	for y := range 5 {
		k.Commentf("Row %d", y)
		b := k.gather(in, y)

		// The last column's register is scratch until row 3 ends in it; that
		// column then catches up from memory. Row 4 has registers to spare.
		for x := range 5 {
			t := parity[4]
			switch y {
			case 0:
				t = parity[x]
			case 4:
				t = row[x]
			}
			k.chi(b, x, y, t)
			if lane(x, y) == 0 {
				k.MOVQ(k.constant, parity[4])
				k.XORQ(operand.Mem{Base: parity[4], Disp: 8 * n}, t) // ι
			}
			k.MOVQ(t, out.Offset(8*lane(x, y)))
			if t != parity[x] {
				k.XORQ(t, parity[x])
			}
		}
		if y == 3 {
			for above := range y {
				k.XORQ(out.Offset(8*lane(4, above)), parity[4])
			}
		}
	}
}

// gather applies θ, ρ and π to the lanes that make up row y, and returns their
// registers. The last row overwrites θ's effect.
func (k scalar) gather(in operand.Mem, y int) [5]reg.Register {
	b := row
	for x := range 5 {
		from := source(x, y)
		if y == 4 {
			b[x] = effect[from%5]
			k.XORQ(in.Offset(8*from), b[x])
		} else {
			k.MOVQ(in.Offset(8*from), b[x])
			k.XORQ(effect[from%5], b[x])
		}
		if rotation[from] != 0 {
			k.rotate(rotation[from], b[x], b[x])
		}
	}
	return b
}

// rotate sets dst to src rotated left by n bits.
func (k scalar) rotate(n int, src, dst reg.Register) {
	if k.bmi {
		k.RORXQ(operand.U8(64-n), src, dst)
		return
	}
	if src != dst {
		k.MOVQ(src, dst)
	}
	k.ROLQ(operand.U8(n), dst)
}

// chi sets t to the stored form of b[x] ^ (^b[x+1] & b[x+2]) in row y.
func (k scalar) chi(b [5]reg.Register, x, y int, t reg.Register) {
	x1, x2 := (x+1)%5, (x+2)%5
	if k.bmi {
		k.ANDNQ(b[x2], b[x1], t)
		k.XORQ(b[x], t)
		return
	}

	// AND gives the product if only its first factor is inverted, and OR gives
	// the product's complement if only its second is.
	first, second := k.arrivesInverted(x1, y), k.arrivesInverted(x2, y)
	wantInverted := k.arrivesInverted(x, y) != k.inverted[lane(x, y)]
	if first == second && second != wantInverted {
		k.MOVQ(b[x2], t)
		x2, second = x1, !second
		k.NOTQ(t)
	} else {
		k.MOVQ(b[x1], t)
		if first == second {
			k.NOTQ(t)
		}
	}
	if second {
		k.ORQ(b[x2], t)
	} else {
		k.ANDQ(b[x2], t)
	}
	if second != wantInverted {
		k.NOTQ(t)
	}
	k.XORQ(b[x], t)
}

// arrivesInverted reports whether χ's input at (x, y) is complemented: θ adds
// two columns to a lane, with whatever complements they hold.
func (k scalar) arrivesInverted(x, y int) bool {
	from := source(x, y)
	inverted := k.inverted[from]
	for y := range 5 {
		inverted = inverted != k.inverted[lane(from+4, y)] != k.inverted[lane(from+1, y)]
	}
	return inverted
}
