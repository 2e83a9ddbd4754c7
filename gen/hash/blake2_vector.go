package main

import (
	"encoding/binary"
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// A blake2Vector kernel has a row of the working vector in each register, so that
// four calls of G run at once. Its time is the latency of their chain.
type blake2Vector struct {
	x86.Vector
	blake2
	spare    reg.Register
	shuffles map[int]reg.Register // for the rotations that move whole bytes
}

// vector emits the kernel for AVX2, or for AVX-512's rotations.
func (b blake2) vector(f *x86.File) {
	k := blake2Vector{Vector: f.Vector(4 * b.word), blake2: b, shuffles: map[int]reg.Register{}}
	k.spare = k.Reg(7)
	var (
		state, block, left = reg.RDI, reg.RSI, reg.RDX
		rowA, rowB, rowC   = k.Reg(0), k.Reg(1), k.Reg(2)
		rowD, low, high    = k.Reg(3), k.Reg(4), k.Reg(5)
		words              = k.Reg(6)
		add                = b.sized("VPADDD", "VPADDQ")
	)
	at := func(i int) operand.Mem { return operand.Mem{Base: state, Disp: b.word * i} }

	f.Load(f.Param("s"), state)
	f.Load(f.Param("p").Base(), block)
	f.Load(f.Param("p").Len(), left)
	f.Move(at(0), low)
	f.Move(at(4), high)
	k.loadShuffles()

	f.AlignLoop(32)
	f.Label("block")
	f.Move(low, rowA)
	f.Move(high, rowB)
	f.Move(k.ivRow(0), rowC)
	k.count(at(8), at(9), rowD)
	f.VPXOR(k.ivRow(1), rowD, rowD)

	for n, layer := range b.layers() {
		f.Comment(layerName(n))
		// Row b is the last to be ready, so it keeps its lanes and the others turn.
		var lanes [4]mixing
		for _, g := range layer {
			lanes[g.b%4] = g
		}
		for half, by := range b.rotations {
			k.gather(block, lanes, half, words)
			f.Emit(add, words, rowA, rowA)
			f.Emit(add, rowB, rowA, rowA)
			f.VPXOR(rowA, rowD, rowD)
			k.rotate(by[0], rowD)
			f.Emit(add, rowD, rowC, rowC)
			f.VPXOR(rowC, rowB, rowB)
			k.rotate(by[1], rowB)
		}
		way := 1 - 2*(n%2) // to the diagonals, or back
		k.turn(-way, rowA)
		k.turn(2*way, rowD)
		k.turn(way, rowC)
	}

	f.Comment("Fold the working vector into the hash")
	f.Xor3(rowA, rowC, low)
	f.Xor3(rowD, rowB, high)
	f.ADDQ(operand.U32(16*b.word), block)
	f.SUBQ(operand.U32(16*b.word), left)
	f.JHI(operand.LabelRef("block"))
	f.Move(low, at(0))
	f.Move(high, at(4))
	f.Ret()
}

// ivRow returns half of the initialization vector.
func (k blake2Vector) ivRow(half int) operand.Mem {
	var data []byte
	for i := range 4 {
		data = binary.LittleEndian.AppendUint64(data, k.iv(4*half+i))[:k.word*(i+1)]
	}
	return k.Const(fmt.Sprintf("%sIV%d", k.name, half), data)
}

// count advances the counter, and sets row to its two words, the flag and zero.
func (k blake2Vector) count(low, high operand.Mem, row reg.Register) {
	var t0, t1, x reg.Register = reg.RAX, reg.RBX, reg.RCX
	if k.word == 4 {
		t0, t1, x = reg.EAX, reg.EBX, reg.ECX
	}
	size, part := k.sized("L", "Q"), k.File.Vector(16).As(row)
	k.Load(k.Param("step"), x)
	k.Emit("MOV"+size, low, t0)
	k.Emit("MOV"+size, high, t1)
	k.Emit("ADD"+size, x, t0)
	k.Emit("ADC"+size, operand.U8(0), t1)
	k.Emit("MOV"+size, t0, low)
	k.Emit("MOV"+size, t1, high)
	k.Load(k.Param("last"), x)
	if k.word == 4 {
		k.VMOVD(t0, part)
		k.VPINSRD(operand.U8(1), t1, part, part)
		k.VPINSRD(operand.U8(2), x, part, part)
		return
	}
	flag := k.File.Vector(16).As(k.spare)
	k.VMOVQ(t0, part)
	k.VPINSRQ(operand.U8(1), t1, part, part)
	k.VMOVQ(x, flag)
	k.VINSERTI128(operand.U8(1), flag, row, row)
}

// gather loads each lane's word of the message. Broadcasts and blends leave the
// shuffle port to the chain.
func (k blake2Vector) gather(block reg.Register, lanes [4]mixing, half int, words reg.Register) {
	broadcast, parts := k.sized("VPBROADCASTD", "VPBROADCASTQ"), k.word/4
	for i, g := range lanes {
		word := operand.Mem{Base: block, Disp: g.message[half]}
		if i == 0 {
			k.Emit(broadcast, word, words)
			continue
		}
		k.Emit(broadcast, word, k.spare)
		k.VPBLENDD(operand.U8((1<<parts-1)<<(parts*i)), k.spare, words, words)
	}
}

// loadShuffles loads the orders of bytes that rotate needs.
func (k blake2Vector) loadShuffles() {
	for _, by := range append(k.rotations[0][:], k.rotations[1][:]...) {
		if k.HasAVX512() || by == 32 || by%8 != 0 {
			continue
		}
		order := make([]byte, k.Bytes)
		for i := range order {
			order[i] = byte(i&^(k.word-1)+(i+by/8)%k.word) % 16
		}
		r := k.Reg(8 + len(k.shuffles))
		k.Move(k.Const(fmt.Sprintf("%sRotate%d", k.name, by), order), r)
		k.shuffles[by] = r
	}
}

// rotate rotates each word of row to the right.
func (k blake2Vector) rotate(by int, row reg.Register) {
	switch {
	case k.HasAVX512():
		k.Emit(k.sized("VPRORD", "VPRORQ"), operand.U8(by), row, row)
	case by == 32:
		k.VPSHUFD(operand.U8(0b10_11_00_01), row, row)
	case by%8 == 0:
		k.VPSHUFB(k.shuffles[by], row, row)
	default:
		k.Emit(k.sized("VPSRLD", "VPSRLQ"), operand.U8(by), row, k.spare)
		if by == 63 {
			k.VPADDQ(row, row, row)
		} else {
			k.Emit(k.sized("VPSLLD", "VPSLLQ"), operand.U8(8*k.word-by), row, row)
		}
		k.VPOR(k.spare, row, row)
	}
}

// turn gives each lane of row the word from n lanes above it.
func (k blake2Vector) turn(n int, row reg.Register) {
	order := 0
	for i := range 4 {
		order |= (i + n) & 3 << (2 * i)
	}
	if k.word == 8 && n%2 == 0 {
		k.VPERM2I128(operand.U8(1), row, row, row) // quicker than VPERMQ on AMD's cores
		return
	}
	k.Emit(k.sized("VPSHUFD", "VPERMQ"), operand.U8(order), row, row)
}
