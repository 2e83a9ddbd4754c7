package main

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
)

// An arm emits kernels for Armv8's SHA-2 instructions, which keep words in the
// order that memory has them.
type arm struct{ *a64.File }

// The general registers of the kernels.
const (
	rHash a64.R = iota
	rInput
	rLeft // blocks or iterations
	rTable
)

// vectors returns n registers in a row.
func vectors(first a64.V, n int) []a64.V {
	v := make([]a64.V, n)
	for i := range v {
		v[i] = first + a64.V(i)
	}
	return v
}

// load fills an even number of registers.
func (f arm) move(from, to []a64.V) {
	for i := range from {
		f.Op("VMOV", from[i].B16(), to[i].B16())
	}
}

// add sets sum to x + y, word by word.
func (f arm) add(s spec, x, y, sum []a64.V) {
	words := a64.V.S4
	if s.wordSize == 8 {
		words = a64.V.D2
	}
	for i := range sum {
		f.Op("VADD", words(x[i]), words(y[i]), words(sum[i]))
	}
}

// pointAtConstants aims rTable at K.
func (f arm) pointAtConstants(s spec) { f.Op("MOVD", f.Const("k"+s.name, s.constantBytes()), rTable) }

// blocks emits the body of a twin of sha2Reference, around rounds that update
// state from the message in w. It keeps the hash value in before meanwhile.
func (f arm) blocks(s spec, state, before, w []a64.V, rounds func()) {
	reverse := map[int]string{4: "VREV32", 8: "VREV64"}[s.wordSize]
	block, done := f.NewLabel("block"), f.NewLabel("done")
	f.Op("MOVD", f.Param("p_len"), rLeft)
	f.Op("LSR", a64.Imm(bits.TrailingZeros(uint(s.blockSize()))), rLeft)
	f.Op("CBZ", rLeft, done)
	f.Op("MOVD", f.Param("h"), rHash)
	f.Op("MOVD", f.Param("p_base"), rInput)
	f.LoadVectors(rHash.At(0), state...)

	f.Place(block)
	f.LoadVectors(rInput.At(0), w...)
	for _, v := range w {
		f.Op(reverse, v.B16(), v.B16())
	}
	f.move(state, before)
	rounds()
	f.add(s, before, state, state)
	f.Op("ADD", a64.Imm(s.blockSize()), rInput)
	f.Op("SUB", a64.Imm(1), rLeft)
	f.Op("CBNZ", rLeft, block)

	f.StoreVectors(rHash.At(0), state...)
	f.Place(done)
	f.Ret()
}
