package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// The addresses and lengths of an arm64 kernel.
const (
	rState a64.R = 19 + iota
	rMessage
	rRemaining
	rRate
	rConstant // the next round constant
	rConstantsEnd
)

// An armSponge is the loop over blocks that the arm64 kernels share.
type armSponge struct{ *a64.File }

// begin starts a kernel, and loads its arguments.
func (s armSponge) begin(name string, features cpu.Features) {
	s.Func(name, features, keccakSignature)
	s.Op("MOVD", s.Param("s"), rState)
	s.Op("MOVD", s.Param("p_base"), rMessage)
	s.Op("MOVD", s.Param("p_len"), rRemaining)
	s.Op("MOVD", s.Param("rate"), rRate)
}

// loop emits, for each block, xor on each of its lanes, and then someRounds
// until that has taken all the round constants. A rate of 0 is one empty block.
func (s armSponge) loop(xor func(lane int, word a64.Mem), someRounds func()) {
	const block, absorbed, done a64.Label = "block", "absorbed", "done"
	s.findConstants()
	s.Place(block)
	i := 0
	for _, rate := range rates {
		s.Op("CMP", a64.Imm(8*i), rRate)
		s.Op("BEQ", absorbed)
		for ; i < rate; i++ {
			xor(i, rMessage.At(8*i))
		}
	}
	s.Place(absorbed)
	s.permute(someRounds, rConstant)
	s.Op("ADD", rRate, rMessage)
	s.Op("SUBS", rRate, rRemaining)
	s.Op("BEQ", done)
	s.Op("CMP", rRate, rRemaining)
	s.Op("BHS", block)
	s.Place(done)
}

// findConstants sets rConstantsEnd.
func (s armSponge) findConstants() {
	s.Op("MOVD", s.Const("roundConstants", x86.Words(keccakConstants()...)), rConstantsEnd)
	s.Op("ADD", a64.Imm(8*keccakRounds), rConstantsEnd)
}

// permute repeats someRounds until it has moved the cursors past all the round constants.
func (s armSponge) permute(someRounds func(), cursors ...a64.R) {
	const again a64.Label = "rounds"
	for _, r := range cursors {
		s.Op("SUB", a64.Imm(8*keccakRounds), rConstantsEnd, r)
	}
	s.Place(again)
	someRounds()
	s.Op("CMP", rConstantsEnd, cursors[0])
	s.Op("BNE", again)
}
