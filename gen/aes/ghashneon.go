package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a32"
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/asmfile"
)

// A polyNEON spells the instructions of ghashbytes.go for arm or arm64.
type polyNEON struct {
	*asmfile.File
	op   func(mnemonic string, operands ...asmfile.Operand)
	is64 bool
}

// A quad is a vector register of 128 bits.
type quad uint8

func (q quad) q() a32.Q      { return a32.Q(q) }
func (q quad) v() a64.V      { return a64.V(q) }
func (q quad) b() a64.Vector { return q.v().B16() }

// A pointer is a general register. Both ports spell one alike.
type pointer = a32.R

func (k polyNEON) either(arm, arm64 string) string {
	if k.is64 {
		return arm64
	}
	return arm
}

// whole emits an instruction on whole vectors of bytes, after any other operands.
func (k polyNEON) whole(mnemonic string, operands []asmfile.Operand, vectors ...quad) {
	for _, q := range vectors {
		if k.is64 {
			operands = append(operands, q.b())
		} else {
			operands = append(operands, q.q())
		}
	}
	k.op(mnemonic, operands...)
}

func (k polyNEON) xor(x, y, out quad)   { k.whole("VEOR", nil, x, y, out) }
func (k polyNEON) copy(x, out quad)     { k.whole("VMOV", nil, x, out) }
func (k polyNEON) reverseHalves(x quad) { k.whole(k.either("VREV64.8", "VREV64"), nil, x, x) }

func (k polyNEON) zero(x quad) {
	k.whole(k.either("VMOV.I8", "VMOVI"), []asmfile.Operand{asmfile.Imm(0)}, x)
}

// extract sets out to the 16 bytes from byte n of low, and then high.
func (k polyNEON) extract(n int, low, high, out quad) {
	k.whole(k.either("VEXT.8", "VEXT"), []asmfile.Operand{asmfile.Imm(n)}, high, low, out)
}

// unzip puts the even bytes of x and y in x, and the odd ones in y.
func (k polyNEON) unzip(x, y, spare quad) {
	if !k.is64 {
		k.whole("VUZP.8", nil, y, x)
		return
	}
	k.whole("VUZP2", nil, y, x, spare)
	k.whole("VUZP1", nil, y, x, x)
	k.copy(spare, y)
}

// shiftHalves shifts each half of x left, or right if n is negative.
func (k polyNEON) shiftHalves(n int, x, out quad) {
	mnemonic := k.either("VSHL.I64", "VSHL")
	if n < 0 {
		mnemonic, n = k.either("VSHR.U64", "VUSHR"), -n
	}
	if k.is64 {
		k.op(mnemonic, asmfile.Imm(n), x.v().D2(), out.v().D2())
	} else {
		k.op(mnemonic, asmfile.Imm(n), x.q(), out.q())
	}
}

// multiply sets out to the products of the bytes in half 0 or 1 of x and y.
func (k polyNEON) multiply(half int, x, y, out quad) {
	switch {
	case !k.is64:
		k.op("VMULL.P8", x.q().Low()+a32.D(half), y.q().Low()+a32.D(half), out.q())
	case half == 0:
		k.op("VPMULL", x.v().B8(), y.v().B8(), out.v().H8())
	default:
		k.op("VPMULL2", x.b(), y.b(), out.v().H8())
	}
}

// spreadTop fills the low half of out with the top byte of that of x.
func (k polyNEON) spreadTop(x, out quad) {
	if k.is64 {
		k.op("VDUP", x.v().B(7), out.b())
	} else {
		k.op("VDUP.8", x.q().Low().Lane(7), out.q().Low())
	}
}

// load fills n consecutive vectors from p, and moves p past them.
func (k polyNEON) load(p pointer, first quad, n int) {
	if k.is64 {
		k.op("VLD1.P", p.At(n*blockSize), a64.List([]a64.Vector{first.b(), (first + 1).b()}[:n]...))
	} else {
		k.op("VLD1.8", p.Advance(), a32.List([]a32.Q{first.q(), first.q() + 1}[:n]...))
	}
}

func (k polyNEON) store(x quad, p pointer) {
	if k.is64 {
		k.op("VST1", a64.List(x.b()), p.At(0))
	} else {
		k.op("VST1.8", a32.List(x.q()), p.At(0))
	}
}

// lowHalf names that of x for loadHalf and storeHalf, which need a multiple of 4 for an address.
func (k polyNEON) lowHalf(x quad) asmfile.Operand {
	if k.is64 {
		return x.v().F()
	}
	return x.q().Low()
}

func (k polyNEON) loadHalf(p pointer, offset int, x quad) {
	k.op(k.either("VLDR", "FMOVD"), p.At(offset), k.lowHalf(x))
}

func (k polyNEON) storeHalf(x quad, p pointer, offset int) {
	k.op(k.either("VSTR", "FMOVD"), k.lowHalf(x), p.At(offset))
}

func (k polyNEON) move(from asmfile.Operand, to pointer) { k.op(k.either("MOVW", "MOVD"), from, to) }

func (k polyNEON) add(n int, p pointer) {
	if n < 0 {
		k.op("SUB", asmfile.Imm(-n), p)
	} else {
		k.op("ADD", asmfile.Imm(n), p)
	}
}

// times emits a loop that runs body n times.
func (k polyNEON) times(name string, counter pointer, n int, body func()) {
	loop := k.NewLabel(name)
	k.move(asmfile.Imm(n), counter)
	k.Place(loop)
	body()
	k.op(k.either("SUB.S", "SUBS"), asmfile.Imm(1), counter)
	k.op("BNE", loop)
}

// consume emits a loop that runs body and takes n from left, while left >= n.
func (k polyNEON) consume(name string, left pointer, n int, body func()) {
	loop, done := k.NewLabel(name), k.NewLabel(name+"_done")
	k.op("CMP", asmfile.Imm(n), left)
	k.op("BLO", done)
	k.Place(loop)
	body()
	k.add(-n, left)
	k.op("CMP", asmfile.Imm(n), left)
	k.op("BHS", loop)
	k.Place(done)
}
