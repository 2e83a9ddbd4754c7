package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

const pbkdf2Signature = "func(total *[8]uint32, block *[16]uint32, inner, outer *[8]uint32, n int)"

// pbkdf2Kernel emits the loop of PBKDF2-HMAC-SHA-256 on SHA-NI. Each digest is
// the next message, and never leaves the registers or changes byte order.
func pbkdf2Kernel(f *x86.File, name string) {
	f.Func(name, backend.SHA256.Needs(backend.NI), pbkdf2Signature)
	state, inner, outer := shaniState{reg.X1, reg.X2}, shaniState{reg.X3, reg.X4}, shaniState{reg.X5, reg.X6}
	w, tmp := [4]reg.Register{reg.X7, reg.X8, reg.X9, reg.X10}, reg.X11
	sum := [2]reg.Register{reg.X12, reg.X13}
	k, left := operand.Mem{Base: reg.RAX}, reg.RDX

	inner.load(f, f.Pointer("inner", reg.RSI))
	outer.load(f, f.Pointer("outer", reg.RSI))
	total, block := f.Pointer("total", reg.RDI), f.Pointer("block", reg.RSI)
	f.Load(f.Param("n"), left)
	f.LEAQ(sha256.table(f, 1), k.Base)
	for i := range sum {
		f.Move(total.Offset(16*i), sum[i])
		f.Move(block.Offset(16*i), w[i])
	}

	f.Label("iteration")
	for _, keyed := range []shaniState{inner, outer} {
		f.Move(block.Offset(32), w[2]) // the padding
		f.Move(block.Offset(48), w[3])
		f.Move(keyed.abef, state.abef)
		f.Move(keyed.cdgh, state.cdgh)
		shaniRounds(f, state, w, k, tmp)
		f.PADDL(keyed.abef, state.abef)
		f.PADDL(keyed.cdgh, state.cdgh)
		state.words(f, w[0], w[1])
	}
	for i := range sum {
		f.PXOR(w[i], sum[i])
	}
	f.DECQ(left)
	f.JNZ(operand.LabelRef("iteration"))

	for i := range sum {
		f.Move(sum[i], total.Offset(16*i))
		f.Move(w[i], block.Offset(16*i))
	}
	f.Ret()
}

// pbkdf2Kernel386 is pbkdf2Kernel with the keyed states and the sum left in memory.
func pbkdf2Kernel386(f *x86.File, name string) {
	f.Func(name, backend.SHA256.Needs(backend.NI), pbkdf2Signature)
	state, w, tmp := shaniState{reg.X1, reg.X2}, shaniWords386, reg.X7
	k, left := operand.Mem{Base: reg.RAX}, reg.RDX
	total, block := f.Pointer("total", reg.RDI), f.Pointer("block", reg.RSI)
	inner, outer := f.Pointer("inner", reg.RBX), f.Pointer("outer", reg.RCX)
	f.Load(f.Param("n"), left)
	f.LEAQ(sha256.table(f, 1), k.Base)
	f.Move(block, w[0])
	f.Move(block.Offset(16), w[1])

	f.Label("iteration")
	for _, keyed := range []operand.Mem{inner, outer} {
		f.Move(block.Offset(32), w[2]) // the padding
		f.Move(block.Offset(48), w[3])
		state.load(f, keyed)
		shaniRounds(f, state, w, k, tmp)
		state.words(f, w[0], w[1])
		addUnaligned(f, keyed, w[0], tmp)
		addUnaligned(f, keyed.Offset(16), w[1], tmp)
	}
	for i := range 2 {
		f.Move(total.Offset(16*i), tmp)
		f.PXOR(w[i], tmp)
		f.Move(tmp, total.Offset(16*i))
	}
	f.DECQ(left)
	f.JNZ(operand.LabelRef("iteration"))

	f.Move(w[0], block)
	f.Move(w[1], block.Offset(16))
	f.Ret()
}
