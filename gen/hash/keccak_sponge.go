package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

const keccakSignature = "func(s *[25]uint64, p []byte, rate int)"

// A sponge is the loop over blocks that every kernel shares.
type sponge struct {
	*x86.File
	message, remaining, rate reg.Register
}

// begin loads the message's address, its length and the rate.
func (s sponge) begin() {
	s.Load(s.Param("p").Base(), s.message)
	s.Load(s.Param("p").Len(), s.remaining)
	s.Load(s.Param("rate"), s.rate)
}

// loop emits, for each block, xor on each of its lanes and then permute, which
// must preserve the sponge's registers. A rate of 0 is one empty block.
func (s sponge) loop(xor func(lane int, word operand.Mem), permute func()) {
	s.Label("block")
	done := 0
	for _, rate := range rates {
		s.CMPQ(s.rate, operand.U32(8*done))
		s.JEQ(operand.LabelRef("absorbed"))
		for ; done < rate; done++ {
			xor(done, operand.Mem{Base: s.message, Disp: 8 * done})
		}
	}
	s.Label("absorbed")
	permute()
	s.ADDQ(s.rate, s.message)
	s.SUBQ(s.rate, s.remaining)
	s.JEQ(operand.LabelRef("done"))
	s.CMPQ(s.remaining, s.rate)
	s.JCC(operand.LabelRef("block"))
	s.Label("done")
}

// state loads the State's address into r.
func (s sponge) state(r reg.Register) operand.Mem {
	return s.Pointer("s", r)
}

// constantsTable returns the table of round constants.
func constantsTable(f *x86.File) operand.Mem {
	return f.Const("roundConstants", x86.Words(keccakConstants()...))
}
