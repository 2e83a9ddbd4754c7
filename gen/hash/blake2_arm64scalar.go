package main

import "github.com/ctcrypto/ctcrypto/gen/internal/a64"

// armScalar emits the kernel for arm64, with word i of the working vector in
// register i.
//
// An exclusive or can rotate one operand. So G rotates the older one beforehand,
// while it waits for the other, and its chain is eight instructions, not twelve.
func (b blake2) armScalar(f *a64.File) {
	const state, block, left, step, last a64.R = 16, 17, 19, 20, 21
	spare := [4]a64.R{22, 23, 24, 25}
	v := func(i int) a64.R { return a64.R(i) }
	op := func(name string, operands ...a64.Operand) { f.Op(name+b.sized("W", ""), operands...) }
	load, store := b.sized("MOVWU", "MOVD"), b.sized("MOVW", "MOVD")
	at := func(i int) a64.Mem { return state.At(b.word * i) }
	xorRotate := func(newer, older a64.R, by int) {
		op("ROR", a64.Imm(by), older, older)
		op("EOR", newer.ROR(by), older, older)
	}

	f.Op("MOVD", f.Param("s"), state)
	f.Op("MOVD", f.Param("p_base"), block)
	f.Op("MOVD", f.Param("p_len"), left)
	f.Op(load, f.Param("step"), step)
	f.Op(load, f.Param("last"), last)
	for i := range 8 {
		f.Op(load, at(i), v(i))
	}

	loop := f.NewLabel("block")
	f.AlignLoop(16)
	f.Place(loop)
	for i := range 8 {
		f.Op("MOVD", a64.Word(b.iv(i)), v(8+i))
	}
	f.Op(load, at(8), spare[0])
	f.Op(load, at(9), spare[1])
	op("ADDS", step, spare[0], spare[0])
	op("ADC", a64.ZR, spare[1], spare[1])
	for i := range 2 {
		f.Op(store, spare[i], at(8+i))
		op("EOR", spare[i], v(12+i), v(12+i))
	}
	op("EOR", last, v(14), v(14))

	for n, layer := range b.layers() {
		f.Comment(layerName(n))
		var calls []func()
		for i, g := range layer {
			calls = append(calls, func() {
				for half, by := range b.rotations {
					f.Op(load, block.At(g.message[half]), spare[i])
					op("ADD", spare[i], v(g.a), v(g.a))
					op("ADD", v(g.b), v(g.a), v(g.a))
					xorRotate(v(g.a), v(g.d), by[0])
					op("ADD", v(g.d), v(g.c), v(g.c))
					xorRotate(v(g.c), v(g.b), by[1])
				}
			})
		}
		f.Interleave(calls...)
	}

	f.Comment("Fold the working vector into the hash")
	for i := range 8 {
		f.Op(load, at(i), spare[i%4])
		op("EOR", v(8+i), v(i), v(i))
		op("EOR", spare[i%4], v(i), v(i))
		f.Op(store, v(i), at(i))
	}
	f.Op("ADD", a64.Imm(16*b.word), block, block)
	f.Op("SUBS", a64.Imm(16*b.word), left, left)
	f.Op("BHI", loop)
	f.Ret()
}
