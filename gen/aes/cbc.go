package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

const cbcSignature = "func(keys *byte, rounds int, iv *[16]byte, dst, src []byte)"

// chainValue points to the IV, and at the end to the last block of ciphertext.
var chainValue = reg.RDX

func (k kernel) startCBC(name string, features cpu.Features) {
	k.Func(name, features, cbcSignature)
	k.loadSchedule()
	k.loadText()
	k.Load(k.Param("iv"), chainValue)
}

// cbcEncryptFunc emits CBC encryption (SP 800-38A, section 6.2).
//
// Each block waits for the one before, so only the length of that chain counts.
// The last round ends with an XOR of its key. Adding the next plaintext and
// the first round key to that key leaves nothing in the chain but rounds.
func (k kernel) cbcEncryptFunc(name string, features cpu.Features) {
	k.startCBC(name, features)
	block, first, last := k.state[:1], k.state[1], k.state[2]
	whitened := func() {
		k.Move(at(src, 0), k.data)
		k.xor(first, k.data)
		k.advance(blockSize, src)
	}
	k.ifAtLeast("text", k.left, blockSize, func() {
		k.Move(at(firstKey, 0), first)
		k.Move(at(lastKey, 0), last)
		k.Move(at(chainValue, 0), block[0])
		whitened()
		k.xor(k.data, block[0])

		loop, final := k.NewLabel("block"), k.NewLabel("final_block")
		k.AlignLoop(64)
		k.Label(loop)
		k.middleRounds(forward, block, nil)
		k.SUBQ(imm(blockSize), k.left)
		k.jumpIfBelow(k.left, blockSize, final)
		whitened()
		k.Op("VPXOR", last, k.data, k.temp)
		k.Op("VAESENCLAST", k.temp, block[0], block[0])
		k.xor(block[0], k.data) // the ciphertext
		k.Move(k.data, at(dst, 0))
		k.advance(blockSize, dst)
		k.JMP(operand.LabelRef(loop))

		k.Label(final)
		k.Op("VAESENCLAST", last, block[0], block[0])
		k.Move(block[0], at(dst, 0))
		k.Move(block[0], at(chainValue, 0))
	})
	k.Ret()
}

// cbcDecryptFunc emits CBC decryption, whose blocks are independent.
func (k kernel) cbcDecryptFunc(name string, features cpu.Features) {
	k.startCBC(name, features)
	k.BroadcastLane(at(chainValue, 0), k.previous())
	if k.Lanes() == 1 && !k.Is386() {
		// Eight blocks only just fill two AES units with a latency of four.
		k.state = append(slices.Clone(k.state), k.hash, k.lo, k.mid, k.hi)
	}
	k.consume("strides", k.left, len(k.state)*k.Bytes, func() { k.cbcDecrypt(len(k.state)) })
	k.shortBatches(kernel.cbcDecrypt)
	k.Move(lane0(k.previous()), at(chainValue, 0))
	k.Ret()
}

// previous holds, in every lane, the block of ciphertext before src.
func (k kernel) previous() reg.Register { return k.counter }

// cbcDecrypt decrypts so many vectors, and moves src and dst on. It reads all
// that it needs before it writes, since dst may be src.
func (k kernel) cbcDecrypt(vectors int) {
	blocks := k.state[:vectors]
	k.BroadcastLane(at(firstKey, 0), k.temp)
	for i, b := range blocks {
		if m := at(src, i*k.Bytes); k.HasAVX() {
			k.Op("VPXOR", m, k.temp, b)
		} else {
			k.Move(m, b)
			k.xor(k.temp, b)
		}
	}
	k.middleRounds(inverse, blocks, nil)
	k.BroadcastLane(at(lastKey, 0), k.temp)

	// The first vector's chain is previous, and then all but its own last block.
	switch k.Lanes() {
	case 2:
		k.VINSERTI128(imm(1), at(src, 0), k.previous(), k.previous())
	case 4:
		k.Move(at(src, 0), k.data)
		k.VALIGNQ(imm(6), k.previous(), k.data, k.previous())
	}
	k.lastRoundXOR(inverse, k.previous(), blocks[0])
	for i := 1; i < vectors; i++ {
		k.lastRoundXOR(inverse, at(src, i*k.Bytes-blockSize), blocks[i])
	}
	k.BroadcastLane(at(src, vectors*k.Bytes-blockSize), k.previous())
	for i, b := range blocks {
		k.Move(b, at(dst, i*k.Bytes))
	}
	k.advance(vectors*k.Bytes, src, dst)
}
