package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// A shaniState is SHA-256's working variables as SHA256RNDS2 takes them. Each
// register is named from its highest word down.
type shaniState struct{ abef, cdgh reg.Register }

// swapPairs is the PSHUFD that exchanges the words in each half of a register.
const swapPairs = operand.U8(0b10_11_00_01)

// load reads a hash value. It destroys X0.
func (s shaniState) load(f *x86.File, h operand.Mem) {
	f.Move(h, reg.X0)
	f.Move(h.Offset(16), s.abef)
	f.Op("VPUNPCKHQDQ", reg.X0, s.abef, s.cdgh)
	f.PUNPCKLQDQ(reg.X0, s.abef)
	f.PSHUFD(swapPairs, s.abef, s.abef)
	f.PSHUFD(swapPairs, s.cdgh, s.cdgh)
}

// words puts the variables in the order of a hash value, which is also that of
// a message: a to d in abcd, and e to h in efgh. It destroys s.
func (s shaniState) words(f *x86.File, abcd, efgh reg.Register) {
	f.PSHUFD(swapPairs, s.abef, efgh)
	f.PSHUFD(swapPairs, s.cdgh, s.cdgh)
	f.Op("VPUNPCKHQDQ", s.cdgh, efgh, abcd)
	f.PUNPCKLQDQ(s.cdgh, efgh)
}

// shaniRounds emits the 64 rounds on the message words in w, without the final
// addition. k addresses sha256.table(f, 1). It destroys w, tmp and X0.
func shaniRounds(f *x86.File, s shaniState, w [4]reg.Register, k operand.Mem, tmp reg.Register) {
	groups := sha256.rounds / 4
	for i := range groups {
		oldest, newest := w[i%4], w[(i+3)%4]
		f.Op("VPADDD", k.Offset(16*i), oldest, reg.X0)
		f.SHA256RNDS2(reg.X0, s.abef, s.cdgh)
		f.PSHUFD(operand.U8(0b11_10), reg.X0, reg.X0)
		f.SHA256RNDS2(reg.X0, s.cdgh, s.abef)
		if i+4 < groups {
			f.SHA256MSG1(w[(i+1)%4], oldest)
			f.Op("VPALIGNR", operand.U8(4), w[(i+2)%4], newest, tmp)
			f.PADDL(tmp, oldest)
			f.SHA256MSG2(newest, oldest)
		}
	}
}

// shaniWords386 holds the message where there are eight registers.
var shaniWords386 = [4]reg.Register{reg.X3, reg.X4, reg.X5, reg.X6}

// addUnaligned adds the words of x to sum, by way of tmp if they are in memory.
func addUnaligned(f *x86.File, x operand.Op, sum, tmp reg.Register) {
	if operand.IsMem(x) {
		f.Move(x, tmp)
		x = tmp
	}
	f.PADDL(x, sum)
}

// shaniKernel emits SHA-256's twin of sha2Reference on SHA-NI.
func shaniKernel(f *x86.File, name string) {
	f.Func(name, backend.SHA256.Needs(backend.NI), sha256.signature())
	h, p, k, left := operand.Mem{Base: reg.RDI}, operand.Mem{Base: reg.RSI}, operand.Mem{Base: reg.RAX}, reg.RDX
	state, before := shaniState{reg.X1, reg.X2}, [2]operand.Op{reg.X3, reg.X4}
	w, tmp, byteSwap := [4]reg.Register{reg.X5, reg.X6, reg.X7, reg.X8}, reg.X9, operand.Op(reg.X10)
	if f.Is386() { // h itself holds the state before a block, so no copy is left in a frame
		before, w, tmp, byteSwap = [2]operand.Op{h, h.Offset(16)}, shaniWords386, reg.X7, operand.Mem{Base: reg.RBX}
	}

	f.Load(f.Param("p").Len(), left)
	f.SHRQ(operand.U8(6), left)
	f.JZ(operand.LabelRef("done"))
	f.Load(f.Param("h"), h.Base)
	f.Load(f.Param("p").Base(), p.Base)
	f.LEAQ(sha256.table(f, 1), k.Base)
	if f.Is386() {
		f.LEAQ(sha256.byteSwap(f), reg.RBX)
	} else {
		f.Move(sha256.byteSwap(f), byteSwap)
	}
	state.load(f, h)

	f.Label("block")
	for i := range w {
		f.Move(p.Offset(16*i), w[i])
		f.PSHUFB(byteSwap, w[i])
	}
	f.Move(state.abef, before[0])
	f.Move(state.cdgh, before[1])
	shaniRounds(f, state, w, k, tmp)
	addUnaligned(f, before[0], state.abef, tmp)
	addUnaligned(f, before[1], state.cdgh, tmp)
	f.ADDQ(operand.U8(sha256.blockSize()), p.Base)
	f.DECQ(left)
	f.JNZ(operand.LabelRef("block"))

	state.words(f, w[0], w[1])
	f.Move(w[0], h)
	f.Move(w[1], h.Offset(16))
	f.Label("done")
	f.Ret()
}
