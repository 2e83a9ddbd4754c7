package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A sink takes a register of keystream, which it may destroy, for the given
// offset in the batch.
type sink func(stream reg.Register, offset int)

func (k *kernel) toBuffer(stream reg.Register, offset int) { k.Move(stream, k.buffer.Offset(offset)) }

// toText applies the keystream to the text that pointAt has found.
func (k *kernel) toText(stream reg.Register, offset int) {
	in := operand.Mem{Base: k.source, Disp: offset}
	if k.HasAVX() {
		k.Op("VPXOR", in, stream, stream)
	} else {
		k.Move(in, k.temp)
		k.Op("VPXOR", k.temp, stream, stream)
	}
	k.Move(stream, operand.Mem{Base: k.target, Disp: offset})
}

// pointAt points source and target at an offset in the text.
func (k *kernel) pointAt(offset reg.Register) {
	k.Load(k.Param("src").Base(), k.source)
	k.Load(k.Param("dst").Base(), k.target)
	k.ADDQ(offset, k.source)
	k.ADDQ(offset, k.target)
}

// output adds the input to some rows of a set, from row first on and as many
// as there are lanes, and hands them to sink block by block.
func (k *kernel) output(set, first int, x []reg.Register, sink sink) {
	for i, r := range x {
		k.Op("VPADDD", k.input[first+i], r, r)
	}
	for lane := range k.Lanes() {
		stream := k.temp
		switch k.Lanes() {
		case 1:
			stream = x[0]
		case 2:
			k.VPERM2I128(operand.U8(0x20+0x11*lane), x[1], x[0], stream)
		case 4:
			ab, cd := k.spare[1], k.spare[2] // two lanes of each row
			if lane%2 == 0 {
				k.VSHUFI32X4(operand.U8(0x44+0x55*lane), x[b], x[a], ab)
				k.VSHUFI32X4(operand.U8(0x44+0x55*lane), x[d], x[c], cd)
			}
			k.VSHUFI32X4(operand.U8(0x88+0x55*(lane%2)), cd, ab, stream)
		}
		sink(stream, (set*k.Lanes()+lane)*blockSize+first*16)
	}
}

// applyBuffer sets the count bytes at target to those at source XOR those at
// stream, which is aligned to a register, or on 386 at the buffer. It touches no
// other byte, and destroys AX, DX and count.
func (k *kernel) applyBuffer(count reg.Register) {
	index := reg.RAX
	from, to, keystream := operand.Mem{Base: k.source}, operand.Mem{Base: k.target}, operand.Mem{Base: stream}
	if k.Is386() {
		keystream = k.buffer
	}
	at := func(m operand.Mem) operand.Mem { return m.Idx(index, 1) }
	vector := func(x reg.Register) {
		k.Move(at(from), x)
		k.Op("VPXOR", at(keystream), x, x)
		k.Move(x, at(to))
	}
	loop, tail, done := k.NewLabel("apply"), k.NewLabel("applyTail"), k.NewLabel("applied")

	k.Comment("Apply the buffered keystream.")
	k.XORQ(index, index)
	k.SUBQ(operand.U8(k.Bytes), count)
	k.JB(operand.LabelRef(tail))
	k.Label(loop)
	vector(k.temp)
	k.ADDQ(operand.U8(k.Bytes), index)
	k.SUBQ(operand.U8(k.Bytes), count)
	k.JAE(operand.LabelRef(loop))
	k.Label(tail)
	k.ANDQ(operand.U8(k.Bytes-1), count)
	k.JZ(operand.LabelRef(done))

	if k.HasAVX512() {
		k.XORQ(reg.RDX, reg.RDX)
		k.BTSQ(count, reg.RDX)
		k.DECQ(reg.RDX)
		k.KMOVQ(reg.RDX, reg.K1)
		k.VMOVDQU8_Z(at(from), reg.K1, k.temp)
		k.Op("VPXOR", at(keystream), k.temp, k.temp)
		k.VMOVDQU8(k.temp, reg.K1, at(to))
	} else {
		for size := k.Bytes / 2; size > 0; size /= 2 {
			skip := k.NewLabel("applyLess")
			k.TESTQ(operand.U32(size), count)
			k.JZ(operand.LabelRef(skip))
			if size == 16 {
				vector(k.Vector.Vector(16).As(k.temp))
			} else {
				piece := min(size, k.WordSize())
				suffix := map[int]string{8: "Q", 4: "L", 2: "W", 1: "B"}[piece]
				part := map[int]reg.Register{8: reg.RDX, 4: reg.EDX, 2: reg.DX, 1: reg.DL}[piece]
				for i := 0; i < size; i += piece {
					k.loadBytes(piece, at(from).Offset(i), reg.RDX)
					k.Emit("XOR"+suffix, at(keystream).Offset(i), part)
					k.Emit("MOV"+suffix, part, at(to).Offset(i))
				}
			}
			k.ADDQ(operand.U8(size), index)
			k.Label(skip)
		}
	}
	k.Label(done)
}

// loadBytes loads 1, 2, 4 or 8 bytes, and zeroes the rest of the register.
func (k *kernel) loadBytes(size int, from operand.Mem, to reg.Register) {
	k.Emit(map[int]string{8: "MOVQ", 4: "MOVLQZX", 2: "MOVWQZX", 1: "MOVBQZX"}[size], from, to)
}
