package main

import (
	"bytes"
	"strconv"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

const (
	expandSignature = "func(keys *byte, key []byte)"
	invertSignature = "func(inverse, keys *byte, rounds int)"
)

// expandFunc emits KeyExpansion (FIPS 197, section 5.2).
func (k kernel) expandFunc(name string, features cpu.Features) {
	k.Func(name, features, expandSignature)
	k.Load(k.Param("keys"), dst)
	k.Load(k.Param("key").Base(), src)
	k.Load(k.Param("key").Len(), k.left)
	for _, nk := range []int{8, 6} {
		k.ifAtLeast("longer", k.left, 4*nk, func() { k.expand(nk) })
	}
	k.expand(4)
}

// expand computes the schedule of a key of nk words, nk words a step, and
// returns. The first four words of a step are in head and any others in rest.
func (k kernel) expand(nk int) {
	k.Commentf("AES-%d", 32*nk)
	head, rest, word := k.state[0], k.state[1], k.state[2]
	moveRest := map[int]string{6: "MOVQ", 8: "VMOVDQU"}[nk]
	last := head // holds the step's last word
	k.Move(at(src, 0), head)
	k.Move(head, at(dst, 0))
	if nk > 4 {
		last = rest
		k.Emit(moveRest, at(src, blockSize), rest)
		k.Emit(moveRest, rest, at(dst, blockSize))
	}

	// With one word in all four columns ShiftRows does nothing, so a last
	// round is SubWord and an XOR.
	var rotate operand.Op = k.near(k.Const(rotWord(nk)))
	if k.Is386() {
		k.Move(rotate, k.reversal)
		rotate = k.reversal
	}
	rcon := k.near(k.Const("roundConstants", roundConstants()))
	words := 4 * (nk + 7)
	for i := nk; i < words; i += nk {
		k.Op("VPSHUFB", rotate, last, word)
		k.Op("VAESENCLAST", rcon.Offset(i/nk*blockSize), word, word)
		k.chainWords(word, head)
		k.Move(head, at(dst, 4*i))
		if nk == 4 || i+4 == words {
			continue
		}
		k.Emit("VPSHUFD", operand.U8(0xff), head, word)
		if nk == 8 {
			k.Op("VAESENCLAST", rcon, word, word)
		}
		k.chainWords(word, rest)
		k.Emit(moveRest, rest, at(dst, 4*(i+4)))
	}
	k.Ret()
}

// chainWords is w[i] = w[i-nk] ^ w[i-1] for four words: it XORs into each word
// of w the words before it, and first, which is the same in every column.
func (k kernel) chainWords(first, w reg.Register) {
	shifted := []reg.Register{k.Reg(3), k.Reg(4), k.Reg(5)} // side by side, since each step waits for the last
	for i, s := range shifted {
		k.Op("VPSLLDQ", imm(4+4*i), w, s)
	}
	k.xor(shifted[0], w)
	k.xor(shifted[1], shifted[2])
	k.xor(shifted[2], w)
	k.xor(first, w)
}

// rotWord returns the shuffle that puts RotWord of a step's last word in every
// column, and a name for it.
func rotWord(nk int) (name string, shuffle []byte) {
	column := (nk - 1) % 4
	b := byte(4 * column)
	return "rotWord" + strconv.Itoa(column), bytes.Repeat([]byte{b + 1, b + 2, b + 3, b}, 4)
}

// roundConstants returns a zero block, then Rcon[1] to Rcon[10] in every column.
func roundConstants() []byte {
	words := make([]uint32, 4)
	for c := uint32(1); len(words) < 4*11; c = c<<1 ^ c>>7*0x11b {
		words = append(words, c, c, c, c)
	}
	return x86.Words(words...)
}

// invertFunc emits the schedule of the Equivalent Inverse Cipher (FIPS 197,
// section 5.3.5), in the order of its use.
func (k kernel) invertFunc(name string, features cpu.Features) {
	k.Func(name, features, invertSignature)
	k.Load(k.Param("inverse"), dst)
	k.loadSchedule()
	k.Move(at(lastKey, 0), k.data)
	k.Move(k.data, at(dst, 0))
	k.DECQ(rounds)
	k.consume("middle", rounds, 1, func() {
		k.advance(-blockSize, lastKey)
		k.advance(blockSize, dst)
		k.Move(at(lastKey, 0), k.data)
		k.Emit("VAESIMC", k.data, k.data)
		k.Move(k.data, at(dst, 0))
	})
	k.Move(at(firstKey, 0), k.data)
	k.Move(k.data, at(dst, blockSize))
	k.Ret()
}
