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
	at := func(param string, base reg.Register) operand.Mem {
		f.Load(f.Param(param), base)
		return operand.Mem{Base: base}
	}
	state, inner, outer := shaniState{reg.X1, reg.X2}, shaniState{reg.X3, reg.X4}, shaniState{reg.X5, reg.X6}
	w, tmp := [4]reg.Register{reg.X7, reg.X8, reg.X9, reg.X10}, reg.X11
	sum := [2]reg.Register{reg.X12, reg.X13}
	k, left := operand.Mem{Base: reg.RAX}, reg.RDX

	inner.load(f, at("inner", reg.RSI))
	outer.load(f, at("outer", reg.RSI))
	total, block := at("total", reg.RDI), at("block", reg.RSI)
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
