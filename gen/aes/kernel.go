package main

import (
	"bytes"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

const (
	blockSize     = 16
	strideVectors = 8
)

// The general registers hold only addresses and lengths, except for CTR's
// counter, and are never spilled.
var (
	firstKey = reg.RAX // round key 0
	lastKey  = reg.RBX
	rounds   = reg.RCX
	table    = reg.RDX // the powers of the hash key
	power    = reg.R9  // the entry of the table for the next block
	src      = reg.RSI
	dst      = reg.RDI
	textLen  = reg.R8 // bytes left at src
	aad      = reg.R10
	aadLen   = reg.R11 // bytes left at aad
	scratch  = reg.R12
	progress = reg.R13 // a gcmState
)

// A kernel emits code at one vector width, with a fixed job for each vector
// register.
type kernel struct {
	x86.Vector
	state       []reg.Register // a stride of blocks going through AES
	counter     reg.Register   // the next counter blocks, bytes reversed
	hash        reg.Register   // the hash so far in lane 0, and zero above
	lo, mid, hi reg.Register   // a sum of products, not yet reduced
	data, temp  reg.Register
	reversal    reg.Register // the shuffle that reverses each block
	left        reg.Register // textLen, or what stands for it on 386
	constant    reg.Register // the address of one, on 386
}

func newKernel(f *x86.File, bytes int) kernel {
	v := f.Vector(bytes)
	if f.Is386() {
		// Eight registers leave a stride of four blocks, and nothing for a hash.
		return kernel{
			Vector: v, state: []reg.Register{reg.X0, reg.X1, reg.X2, reg.X3},
			counter: reg.X4, data: reg.X5, temp: reg.X6, reversal: reg.X7, left: reg.RBP, constant: table,
		}
	}
	k := kernel{
		Vector: v, counter: v.Reg(8), hash: v.Reg(9),
		lo: v.Reg(10), mid: v.Reg(11), hi: v.Reg(12),
		data: v.Reg(13), temp: v.Reg(14), reversal: v.Reg(15), left: textLen,
	}
	for i := range strideVectors {
		k.state = append(k.state, v.Reg(i))
	}
	return k
}

// stride returns the number of bytes in a stride.
func (k kernel) stride() int { return len(k.state) * k.Bytes }

// lane0 names the first lane of r. Writing it clears the other lanes.
func lane0(r reg.Register) reg.Register { return r.(reg.Vec).AsX() }

// like names r at the width of model.
func (k kernel) like(model, r reg.Register) reg.Register {
	return k.File.Vector(int(model.Size())).As(r)
}

func at(base reg.Register, offset int) operand.Mem { return operand.Mem{Base: base, Disp: offset} }

func imm(n int) operand.Op {
	if 0 <= n && n < 128 {
		return operand.U8(n)
	}
	return operand.I32(n)
}

// near returns a constant as an operand, which on 386 lasts until the next call.
func (k kernel) near(constant operand.Mem) operand.Mem { return k.Near(constant, k.constant) }

// everyLane returns a constant that repeats a block to the widest vector.
func (k kernel) everyLane(name string, block []byte) operand.Mem {
	return k.Const(name, bytes.Repeat(block, 4))
}

// xor sets acc to acc ^ x.
func (k kernel) xor(x operand.Op, acc reg.Register) { k.Op("VPXOR", x, acc, acc) }

// xorBytes sets r to r ^ the bytes at m, which may be unaligned. It may
// overwrite temp.
func (k kernel) xorBytes(m operand.Mem, r reg.Register) {
	if k.HasAVX() {
		k.xor(m, r)
		return
	}
	k.Move(m, k.temp)
	k.xor(k.temp, r)
}

func (k kernel) reversalShuffle() operand.Mem {
	return k.near(k.everyLane("reversal", []byte{15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0}))
}

func (k kernel) loadReversal() { k.Move(k.reversalShuffle(), k.reversal) }

// reverse sets out to in with the bytes of each block reversed.
func (k kernel) reverse(in, out reg.Register) { k.Op("VPSHUFB", k.like(in, k.reversal), in, out) }

// spread copies the first lane of in to every lane of out.
func (k kernel) spread(in, out reg.Register) {
	switch {
	case k.Lanes() == 4:
		k.VSHUFI64X2(imm(0), k.As(in), k.As(in), out)
	case k.Lanes() == 2:
		k.VINSERTI128(imm(1), lane0(in), k.As(in), out)
	case in != out:
		k.Move(k.As(in), out)
	}
}

// loadHalves reads the block at base into the first lane of r. If Go has just
// written it as two words, that is faster than one load. It overwrites temp.
func (k kernel) loadHalves(base, r reg.Register) {
	k.Emit("VMOVQ", at(base, 0), lane0(r))
	k.Emit("VMOVQ", at(base, 8), lane0(k.temp))
	k.Op("VPUNPCKLQDQ", lane0(k.temp), lane0(r), lane0(r))
}

// advance moves the pointers n bytes on.
func (k kernel) advance(n int, pointers ...reg.Register) {
	for _, p := range pointers {
		k.ADDQ(imm(n), p)
	}
}

// jumpIfBelow jumps to label if r < n.
func (k kernel) jumpIfBelow(r reg.Register, n int, label string) {
	k.CMPQ(r, imm(n))
	k.JB(operand.LabelRef(label))
}

// ifAtLeast emits body to run if r >= n.
func (k kernel) ifAtLeast(name string, r reg.Register, n int, body func()) {
	done := k.NewLabel(name + "_done")
	k.jumpIfBelow(r, n, done)
	body()
	k.Label(done)
}

// consume emits a loop that runs body and takes n from left, while left >= n.
func (k kernel) consume(name string, left reg.Register, n int, body func()) {
	k.ifAtLeast(name, left, n, func() {
		loop := k.NewLabel(name)
		if n >= k.stride() {
			k.AlignLoop(64)
		}
		k.Label(loop)
		body()
		k.SUBQ(imm(n), left)
		k.CMPQ(left, imm(n))
		k.JAE(operand.LabelRef(loop))
	})
}
