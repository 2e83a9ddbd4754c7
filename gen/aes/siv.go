package main

// AES-GCM-SIV (RFC 8452) is GCM's parts on a little-endian kernel. It hashes the
// plaintext, and the tag is the first counter block. So sealing takes two
// passes, and opening one.

import (
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// The fields of aesct's sivState that a gcmState lacks or names otherwise.
var (
	stateCounter = stateJ0
	stateNonce   = at(progress, 3*blockSize)
)

// writeSIV writes the kernels of POLYVAL and AES-GCM-SIV.
func writeSIV() {
	polyval, siv := x86.NewFile(), x86.NewFile()
	newKernel(siv, blockSize).deriveFunc("sivDeriveSSE", backend.AESGCM.Needs(backend.NI))
	for _, t := range tiers {
		newKernel(polyval, t.bytes).littleEndian().ghashFunc("polyval"+t.name, t.ghash)

		k := newKernel(siv, t.bytes).littleEndian()
		k.sivTagFunc("sivTag"+t.name, t.gcm)
		k.sivCryptFunc("sivCrypt"+t.name, t.gcm)
		k.sivOpenFunc("sivOpen"+t.name, t.gcm)
	}
	polyval.Write("internal/ghash/polyval_amd64.s")
	siv.Write("aesct/gcmsiv_amd64.s")
}

const deriveSignature = "func(keys *byte, rounds int, s, derived *byte, nonce *[12]byte)"

// deriveFunc emits derive_keys (section 4). It makes all six blocks for either
// key size, since they go through the rounds side by side.
func (k kernel) deriveFunc(name string, features cpu.Features) {
	k.Func(name, features, deriveSignature)
	k.loadSchedule()
	k.Load(k.Param("s"), progress)
	k.Load(k.Param("derived"), dst)
	k.Load(k.Param("nonce"), src)
	k.Emit("VMOVQ", at(src, 0), k.counter)
	k.Op("VPINSRD", imm(2), at(src, 8), k.counter, k.counter)
	k.Move(k.counter, stateNonce)
	k.Op("VPSLLDQ", imm(4), k.counter, k.counter)

	blocks := k.state[:6]
	k.littleEndian().counterBlocks(blocks)
	k.cipher(forward, blocks, nil)
	for i := 0; i < len(blocks); i += 2 {
		k.Op("VPUNPCKLQDQ", blocks[i+1], blocks[i], blocks[i])
		k.Move(blocks[i], at(dst, i/2*blockSize))
	}
	k.Ret()
}

// sivTagFunc emits the first pass of sealing.
func (k kernel) sivTagFunc(name string, features cpu.Features) {
	k.messageFunc(name, features)
	k.loadHash(stateHash)
	k.hashMessage(func() { k.hashStrides(src, textLen) }, func() {
		k.MOVQ(src, aad)
		k.MOVQ(textLen, aadLen)
		k.absorbRest()
	})
	k.sivTag()
	k.finish()
}

const sivCryptSignature = "func(keys *byte, rounds int, s *byte, dst, src []byte, done uint64)"

// sivCryptFunc emits the second pass of sealing.
func (k kernel) sivCryptFunc(name string, features cpu.Features) {
	k.Func(name, features, sivCryptSignature)
	k.loadSchedule()
	k.Load(k.Param("s"), progress)
	k.Load(k.Param("dst").Base(), dst)
	k.Load(k.Param("src").Base(), src)
	k.Load(k.Param("src").Len(), textLen)
	k.sivCounters()
	k.consume("strides", textLen, k.stride(), func() { k.cryptStride(nil) })
	k.sivTail(hashNeither)
	k.Ret()
}

// sivOpenFunc emits decryption (section 5), up to the expected tag.
func (k kernel) sivOpenFunc(name string, features cpu.Features) {
	k.messageFunc(name, features)
	k.loadHash(stateHash)
	k.sivCounters()
	k.hashMessage(k.hashOutputStrides, func() { k.sivTail(hashOutput) })
	k.sivTag()
	k.finish()
}

// lastBit loads into r a block with only the top bit of its last byte set.
func (k kernel) lastBit(r reg.Register) {
	k.Move(k.near(k.Const("lastBit", x86.Words[uint64](0, 1<<63))), r)
}

// sivCounters sets the lanes of counter to the counter blocks that follow done
// bytes. The first 32 bits count, and they wrap with no test.
func (k kernel) sivCounters() {
	k.Move(stateCounter, lane0(k.counter))
	k.lastBit(lane0(k.temp))
	k.Op("VPOR", lane0(k.temp), lane0(k.counter), lane0(k.counter))
	k.Load(k.Param("done"), scratch)
	k.SHRQ(imm(4), scratch)
	k.DECL(scratch.As32()) // The tag itself is the first block.
	k.countFrom(scratch)
}

// sivTail encrypts or decrypts the rest of the text.
func (k kernel) sivTail(op operation) {
	k.ifAtLeast("rest", textLen, 1, func() {
		k.eachTailSize(func(blocks []reg.Register) {
			k.counterBlocks(blocks)
			k.cipher(forward, blocks, nil)
		})
		k.cryptTail(op)
	})
}

// sivTag turns the hash into the tag.
func (k kernel) sivTag() {
	k.Comment("The tag is E(S ^ nonce), with the last bit cleared first.")
	tag, sum := lane0(k.data), lane0(k.hash)
	k.Move(stateNonce, tag)
	k.xor(tag, sum)
	k.lastBit(tag)
	k.Op("VPANDN", sum, tag, tag)
	k.cipher(forward, []reg.Register{tag}, nil)
	k.Move(tag, stateTag)
}
