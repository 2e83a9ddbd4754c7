package main

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/a32"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// An arm32 is ChaCha's kernel for 32-bit ARM, being built. A batch is one to three
// blocks in rows, which leaves room for a temporary each and a shuffle.
type arm32 struct{ *a32.File }

const (
	arm32Dst, arm32Src = a32.R(0), a32.R(1)
	arm32Left          = a32.R(2) // bytes of text
	arm32Counter       = a32.R(3) // the next block's number
	arm32Rounds        = a32.R(4) // still to do
	arm32Input         = a32.R(5) // its address, in the frame
	arm32Shuffle       = a32.R(6) // its address
	arm32Temp          = a32.R(7)
)

var (
	// A batch ends with the first of these, so only that one can be short.
	arm32Blocks = [][4]a32.Q{{0, 1, 2, 3}, {4, 5, 6, 7}, {8, 9, 10, 11}}

	arm32Spare   = [4]a32.Q{12, 13, 14, 15}
	arm32Rotate8 = arm32Spare[3].Low()
)

func writeARM() {
	f := a32.NewFile()
	f.Func("xorNEON", backend.ChaCha20.Needs(backend.NEON), "func(dst, src []byte, "+chacha.parameters+", rounds int)")
	k := arm32{f}
	k.loadInput()

	batch, short, done := k.NewLabel("batch"), k.NewLabel("short"), k.NewLabel("done")
	k.Op("CMP", a32.Imm(0), arm32Left)
	k.Op("BEQ", done)
	k.Place(batch)
	k.Op("VLDR", arm32Shuffle.At(0), arm32Rotate8)
	k.Op("MOVW", k.Param("rounds"), arm32Rounds)
	var finish []a32.Label
	for i := range arm32Blocks {
		larger, largest := k.NewLabel("larger"), i == len(arm32Blocks)-1
		finish = append(finish, k.NewLabel("finish"))
		if !largest {
			k.Op("CMP", a32.Imm((i+1)*blockSize), arm32Left)
			k.Op("BHI", larger)
		}
		k.rows(arm32Blocks[:i+1])
		if !largest {
			k.Op("B", finish[i])
			k.Place(larger)
		}
	}
	for i := len(arm32Blocks) - 1; i >= 0; i-- {
		k.Place(finish[i])
		k.addInput(arm32Blocks[i])
		k.Op("SUB.S", a32.Imm(blockSize), arm32Left)
		if i == 0 {
			k.Op("BLO", short)
		}
		k.apply(arm32Blocks[i])
	}
	k.Op("BNE", batch)
	k.Op("B", done)

	k.Place(short)
	k.applyShort(arm32Blocks[0])
	k.Place(done)
	k.Comment("Erase the frame, which a goroutine dump could print.")
	for _, q := range arm32Spare {
		k.Zero(q)
	}
	k.Op("VSTMIA", a32.List(arm32Spare[:]...), arm32Input.At(0))
	k.Ret()
	f.Write("chacha20/internal/chacha/xor_arm.s")
}

// loadInput sets the general registers, and stores the input but for its counter.
func (k arm32) loadInput() {
	x := arm32Blocks[0]
	k.Comment("The input: constants, key and nonce.")
	k.Op("MOVW", k.Const("sigma", []byte(sigma)), arm32Temp)
	k.Op("VLD1.8", arm32Temp.At(0), a32.List(x[a]))
	k.Op("MOVW", k.Param("key"), arm32Temp)
	k.Op("VLD1.8", arm32Temp.At(0), a32.List(x[b], x[c]))
	k.Op("MOVW", k.Param("nonce"), arm32Temp)
	k.Op("VLD1.32", arm32Temp.Advance(), a32.AllLanes(x[d].Low()))
	k.Op("VLD1.8", arm32Temp.At(0), a32.List(x[d].High()))
	k.Op("MOVW", k.Local(blockSize).Address(), arm32Input)
	k.Op("VSTMIA", a32.List(x[:]...), arm32Input.At(0))

	k.Op("MOVW", k.Const("rotate8", rotation(8, 8)), arm32Shuffle)
	k.Op("MOVW", k.Param("counter"), arm32Counter)
	k.Op("MOVW", k.Param("dst_base"), arm32Dst)
	k.Op("MOVW", k.Param("src_base"), arm32Src)
	k.Op("MOVW", k.Param("src_len"), arm32Left)
}

// load sets x to the input of the block with the given number.
func (k arm32) load(x [4]a32.Q, number a32.R) {
	k.Op("VLDMIA", arm32Input.At(0), a32.List(x[:]...))
	k.Op("VMOV.32", number, x[d].Low().Lane(0))
}

// rows runs the rounds of some blocks.
func (k arm32) rows(blocks [][4]a32.Q) {
	k.Comment(fmt.Sprintf("%d bytes.", len(blocks)*blockSize))
	for i, x := range blocks {
		k.Op("ADD", a32.Imm(len(blocks)-1-i), arm32Counter, arm32Temp)
		k.load(x, arm32Temp)
	}
	loop := k.NewLabel("rounds")
	k.Place(loop)
	for _, direction := range []int{1, -1} {
		for _, l := range chacha.quarterRound {
			chachaVectorLine(k, l, blocks, arm32Spare[:])
		}
		turnRows(k, direction, blocks)
	}
	k.Op("SUB.S", a32.Imm(2), arm32Rounds)
	k.Op("BGT", loop)
}

// addInput makes x the next block of keystream, and counts it.
func (k arm32) addInput(x [4]a32.Q) {
	k.load(arm32Spare, arm32Counter)
	k.Op("ADD", a32.Imm(1), arm32Counter)
	for row, q := range x {
		k.add(arm32Spare[row], q, q)
	}
}

// apply encrypts the next block of text with x. It spares the flags.
func (k arm32) apply(x [4]a32.Q) {
	k.Op("VLD1.8", arm32Src.Advance(), a32.List(arm32Spare[:2]...))
	k.Op("VLD1.8", arm32Src.Advance(), a32.List(arm32Spare[2:]...))
	for row, q := range x {
		k.xor(arm32Spare[row], q, q)
	}
	k.Op("VST1.8", a32.List(x[:2]...), arm32Dst.Advance())
	k.Op("VST1.8", a32.List(x[2:]...), arm32Dst.Advance())
}

// applyShort encrypts arm32Left mod 64 bytes with x, one piece for each bit of
// that number. After each piece, what is left of the keystream moves down.
func (k arm32) applyShort(x [4]a32.Q) {
	text := arm32Spare
	for size := blockSize / 2; size > 0; size /= 2 {
		skip := k.NewLabel("piece")
		k.Op("TST", a32.Imm(size), arm32Left)
		k.Op("BEQ", skip)
		var piece a32.Registers
		element, quads := 8, max(size/16, 1)
		switch {
		case size >= 16:
			piece = a32.List(text[:quads]...)
		case size == 8:
			piece = a32.List(text[0].Low())
		default:
			piece, element = a32.Lanes(0, text[0].Low()), 8*size
		}
		k.Op(fmt.Sprint("VLD1.", element), arm32Src.Advance(), piece)
		for i := range quads {
			k.xor(x[i], text[i], text[i])
			if size >= 16 {
				k.Op("VMOV", x[quads+i], x[i])
			} else if size > 1 {
				k.Op("VEXT.8", a32.Imm(size), x[0], x[0], x[0])
			}
		}
		k.Op(fmt.Sprint("VST1.", element), piece, arm32Dst.Advance())
		k.Place(skip)
	}
}

func (k arm32) add(x, y, to a32.Q)      { k.Op("VADD.I32", x, y, to) }
func (k arm32) xor(x, y, to a32.Q)      { k.Op("VEOR", x, y, to) }
func (k arm32) turn(words int, x a32.Q) { k.Op("VEXT.8", a32.Imm(4*words), x, x, x) }

func (k arm32) rotate(bits int, from, to a32.Q) {
	switch bits {
	case 8:
		k.Op("VTBL.8", arm32Rotate8, a32.List(from.Low()), to.Low())
		k.Op("VTBL.8", arm32Rotate8, a32.List(from.High()), to.High())
	case 16:
		k.Op("VREV32.16", from, to)
	default:
		k.Op("VSHL.I32", a32.Imm(bits), from, to)
		k.Op("VSRI.32", a32.Imm(32-bits), from, to)
	}
}
