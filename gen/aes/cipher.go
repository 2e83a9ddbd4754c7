package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A direction is the instruction for a middle round of the Cipher (FIPS 197,
// section 5.1) or of the Equivalent Inverse Cipher (section 5.3.5).
type direction string

const (
	forward direction = "VAESENC"
	inverse direction = "VAESDEC"
)

// sharedRounds is the number of middle rounds that every key size has.
const sharedRounds = 9

// loadSchedule reads the arguments keys and rounds.
func (k kernel) loadSchedule() {
	k.Load(k.Param("keys"), firstKey)
	k.Load(k.Param("rounds"), rounds)
	k.IMUL3Q(imm(blockSize), rounds, lastKey)
	k.ADDQ(firstKey, lastKey)
}

// cipher runs AES on the registers, which may be narrower than the kernel. It
// overwrites temp. If between is not nil, it emits other work after each of
// the shared rounds, numbered from 0.
func (k kernel) cipher(d direction, blocks []reg.Register, between func(round int)) {
	k.round("VPXOR", at(firstKey, 0), blocks)
	k.middleRounds(d, blocks, between)
	k.round(string(d)+"LAST", at(lastKey, 0), blocks)
}

// round applies an instruction to each register and a round key, by way of temp.
func (k kernel) round(name string, key operand.Mem, blocks []reg.Register) {
	k.BroadcastLane(key, k.temp)
	for _, b := range blocks {
		k.Op(name, k.like(b, k.temp), b, b)
	}
}

// middleRounds is cipher without its first and last round keys.
func (k kernel) middleRounds(d direction, blocks []reg.Register, between func(round int)) {
	for i := range sharedRounds {
		k.round(string(d), at(firstKey, (1+i)*blockSize), blocks)
		if between != nil {
			between(i)
		}
	}
	last := k.NewLabel("last_round")
	for _, n := range []int{12, 14} {
		k.jumpIfBelow(rounds, n, last)
		k.round(string(d), at(firstKey, (n-2)*blockSize), blocks)
		k.round(string(d), at(firstKey, (n-1)*blockSize), blocks)
	}
	k.Label(last)
}

// lastRoundXOR runs the last round on block, given its key in temp, and XORs the
// result with x. The round ends by adding its key, so x joins the key and need
// not wait for the block. It overwrites data.
func (k kernel) lastRoundXOR(d direction, x operand.Op, block reg.Register) {
	if k.HasAVX() {
		k.Op("VPXOR", x, k.temp, k.data)
	} else {
		k.Move(x, k.data)
		k.xor(k.temp, k.data)
	}
	k.Op(string(d)+"LAST", k.data, block, block)
}

// loadText reads the arguments dst and src.
func (k kernel) loadText() {
	k.Load(k.Param("dst").Base(), dst)
	k.Load(k.Param("src").Base(), src)
	k.Load(k.Param("src").Len(), k.left)
}

// shortBatches takes the whole blocks of a text too short to fill the state, by
// running batch on so many vectors of a kernel that may be narrower.
// The processor overlaps the batches where they are independent.
func (k kernel) shortBatches(batch func(k kernel, vectors int)) {
	for vectors := 1 << (bits.Len(uint(len(k.state)-1)) - 1); vectors > 0; vectors /= 2 {
		k.ifAtLeast("batch", k.left, vectors*k.Bytes, func() {
			batch(k, vectors)
			k.SUBQ(imm(vectors*k.Bytes), k.left)
		})
	}
	if k.Lanes() > 1 {
		k.consume("blocks", k.left, blockSize, func() { batch(newKernel(k.File, blockSize), 1) })
	}
}

// nextCounters fills the registers with counter blocks. The addition is on 32
// bits, so it wraps as inc32 does (SP 800-38D, section 6.2) with no test of
// the counter, which may be secret.
func (k kernel) nextCounters(blocks []reg.Register) {
	k.BroadcastLane(k.laneNumbers().Offset((k.Lanes()-1)*blockSize), k.temp)
	for _, b := range blocks {
		k.reverse(k.counter, b)
		k.Op("VPADDD", k.temp, k.counter, k.counter)
	}
}

// laneNumbers returns the blocks 1, 2, 3 and 4.
func (k kernel) laneNumbers() operand.Mem {
	return k.near(k.Const("laneNumbers", x86.Words[uint64](1, 0, 2, 0, 3, 0, 4, 0)))
}

// xorStride writes a stride of src, XORed with the state, to dst, and moves
// both on.
func (k kernel) xorStride() {
	for i, s := range k.state {
		k.xorBytes(at(src, i*k.Bytes), s)
		k.Move(s, at(dst, i*k.Bytes))
	}
	k.advance(k.stride(), src, dst)
}

const blocksSignature = "func(keys *byte, rounds int, dst, src []byte)"

// blocksFunc emits the cipher on independent blocks, one at a time.
func (k kernel) blocksFunc(name string, features cpu.Features, d direction) {
	k.Func(name, features, blocksSignature)
	k.loadSchedule()
	k.loadText()
	k.consume("block", k.left, blockSize, func() {
		k.Move(at(src, 0), k.data)
		k.cipher(d, []reg.Register{k.data}, nil)
		k.Move(k.data, at(dst, 0))
		k.advance(blockSize, src, dst)
	})
	k.Ret()
}
