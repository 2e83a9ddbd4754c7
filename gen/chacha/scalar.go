package main

import (
	"encoding/binary"
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// blockKernel emits one block of ChaCha in the general registers. A lone block waits
// on each instruction in turn, and some processors' vectors take twice as long
// over one.
//
// There are fourteen registers, so words 8 and 9 take turns with 10 and 11.
func blockKernel(f *x86.File, name string) {
	f.Func(name, cpu.SSE2, "func(out *[64]byte, "+chacha.parameters+", rounds int)")
	registers := []reg.GPPhysical{
		reg.RAX, reg.RBX, reg.RCX, reg.RDX, reg.RSI, reg.RDI, reg.RBP, reg.R8,
		reg.R9, reg.R10, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14,
	}
	x := func(word int) reg.Register { return registers[word].As32() }
	pointer := reg.R15 // safe in a plugin, as the function names no global
	out := operand.Mem{Base: pointer}
	at := func(word int) operand.Mem { return out.Offset(4 * word) }
	parking := f.AllocLocal(16)
	parked := func(word int) operand.Mem { return parking.Offset(4 * (word - 8)) }

	f.Comment("The input goes to the output too, to be added at the end.")
	f.Load(f.Param("out"), pointer)
	key := f.Pointer("key", reg.RAX)
	nonce := f.Pointer("nonce", reg.RBX)
	for word := 15; word >= 0; word-- {
		switch {
		case word > 12:
			f.MOVL(nonce.Offset(4*(word-13)), x(word))
		case word == 12:
			f.Load(f.Param("counter"), x(word))
		case word >= 4:
			f.MOVL(key.Offset(4*(word-4)), x(word))
		default:
			f.MOVL(operand.U32(binary.LittleEndian.Uint32([]byte(sigma[4*word:]))), x(word))
		}
		f.MOVL(x(word), at(word))
		if slices.Contains(chacha.parked, word) {
			f.MOVL(x(word), parked(word))
		}
	}

	f.Load(f.Param("rounds"), pointer)
	f.Label("rounds")
	resident := []int{8, 9}
	for pair := range slices.Chunk(chacha.doubleRound[:], 2) {
		if wanted := []int{pair[0][c], pair[1][c]}; !slices.Equal(wanted, resident) {
			for i, word := range wanted {
				f.MOVL(x(word), parked(resident[i]))
				f.MOVL(parked(word), x(word))
			}
			resident = wanted
		}
		for _, l := range chacha.quarterRound {
			for _, q := range pair {
				f.ADDL(x(q[l.y]), x(q[l.x]))
				f.XORL(x(q[l.x]), x(q[l.target]))
				f.ROLL(operand.U8(l.bits), x(q[l.target]))
			}
		}
	}
	f.SUBQ(operand.U8(2), pointer)
	f.JG(operand.LabelRef("rounds"))

	f.Load(f.Param("out"), pointer)
	for word := range 16 {
		if slices.Contains(chacha.parked, word) {
			f.MOVL(parked(word), x(word))
		}
		f.ADDL(x(word), at(word))
	}
	f.Comment("With the keystream, the state would give away the key.")
	for _, r := range slices.Delete(registers, 10, 12) {
		f.XORL(r.As32(), r.As32())
	}
	f.MOVQ(reg.RAX, parking)
	f.MOVQ(reg.RAX, parking.Offset(8))
	f.Ret()
}
