package main

import (
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// sse is the target of amd64 and 386.
type sse struct{ *x86.File }

func newAMD64() target { return sse{x86.NewFile()} }
func new386() target   { return sse{x86.NewFile386()} }

var (
	sseScalars = [...]reg.Register{dst: reg.RDI, src: reg.RSI, remaining: reg.RDX, key: reg.RAX, rounds: reg.RCX, constantsAt: reg.RBX, slotsAt: reg.RBP}
	sseVectors = [...]reg.Register{reg.X0, reg.X1, reg.X2, reg.X3, reg.X4, reg.X5, reg.X6, reg.X7, reg.X8, reg.X9, reg.X10, reg.X11, reg.X12, reg.X13, reg.X14, reg.X15}
)

func (f sse) traits() traits {
	return traits{registers: f.VectorCount(), twoOperands: true, window: 1}
}

func (f sse) scalar(r scalar) reg.Register {
	if r == slotsAt && !f.Is386() {
		return reg.R8 // RBP links the frames
	}
	return sseScalars[r]
}

func (f sse) begin(name, signature string, table []byte, slots int) {
	f.Func(name, backend.AES.Needs(backend.SSSE3), signature)
	f.LEAQ(f.Const("tables", table), f.scalar(constantsAt))
	if slots > 0 {
		f.AlignedLocal(f.scalar(slotsAt), slots*blockSize, blockSize)
	}
}

func (f sse) param(r scalar, name string) {
	name, part, _ := strings.Cut(name, "_")
	c := f.Param(name)
	switch part {
	case "base":
		c = c.Base()
	case "len":
		c = c.Len()
	}
	f.Load(c, f.scalar(r))
}

func (f sse) add(r scalar, n int) { f.ADDQ(operand.I32(n), f.scalar(r)) }

func (f sse) addBlocks(r, count scalar) {
	for range blockSize / 8 {
		f.LEAQ(operand.Mem{Base: f.scalar(r), Index: f.scalar(count), Scale: 8}, f.scalar(r))
	}
}

func (f sse) label(name string) { f.Label(name) }
func (f sse) jump(label string) { f.JMP(operand.LabelRef(label)) }

func (f sse) countDown(r scalar, n int, ifZero bool, label string) {
	if f.SUBQ(operand.I32(n), f.scalar(r)); ifZero {
		f.JEQ(operand.LabelRef(label))
	} else {
		f.JNE(operand.LabelRef(label))
	}
}

func (f sse) operand(p place) operand.Op {
	if p.inMemory() {
		return operand.Mem{Base: f.scalar(p.base), Disp: p.n}
	}
	return sseVectors[p.n]
}

func (f sse) move(to, from place) {
	if base := max(to.base, from.base); base == 0 || base == constantsAt || base == slotsAt {
		f.MOVO(f.operand(from), f.operand(to))
	} else {
		f.MOVOU(f.operand(from), f.operand(to))
	}
}

func (f sse) compute(op opcode, to, a, b place, n int) {
	switch d := f.operand(to); op {
	case opXor:
		f.PXOR(f.operand(b), d)
	case opAnd:
		f.PAND(f.operand(b), d)
	case opLookUp:
		f.PSHUFB(f.operand(b), d)
	case opLeft:
		f.PSLLQ(operand.U8(n), d)
	case opRight:
		f.PSRLQ(operand.U8(n), d)
	case opRotate:
		const inOrder = 0xe4e4 // twice over, two bits for each word
		f.PSHUFD(operand.U8(inOrder>>uint32(n/2)&uint32(0xff)), f.operand(a), d)
	}
}
