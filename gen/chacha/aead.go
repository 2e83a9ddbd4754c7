package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

const aeadSignature = "func(open bool, mac *byte, tag *[16]byte, dst, src, aad []byte, key *[32]byte, nonce *[12]byte, counter uint32)"

// aeadKernel emits ChaCha20-Poly1305 (RFC 8439, section 2.8) for both
// directions. The rounds keep the vector units busy while Poly1305 runs in the
// scalar ones: over the previous batch's output when sealing, and over this
// batch's input when opening. What the rounds leave unhashed is hashed before
// the batch is applied, so the text may be overwritten in place.
//
// Block 0 keys Poly1305. A message that starts with it starts at position -64.
func aeadKernel(v x86.Vector, name string, features cpu.Features) {
	v.Func(name, features, aeadSignature)
	k := newKernel(v)
	m := newMAC(k)
	to := func(label string) operand.LabelRef { return operand.LabelRef(label) }
	ifSealing := func(label string) {
		k.CMPB(k.argument(k.Param("open")), operand.U8(0))
		k.JEQ(to(label))
	}
	ifWhole := func(label string) {
		k.CMPL(k.argument(k.Param("counter")), operand.U8(0))
		k.JEQ(to(label))
	}

	k.XORQ(pending, pending)
	k.MOVQ(operand.I32(-blockSize), position)
	ifWhole("batch")
	k.XORQ(position, position)
	m.Load(k.Pointer("mac", cursor))

	k.Label("batch")
	k.Comment("Size the batch. If opening, its text is what there is to hash.")
	k.MOVQ(k.length("src"), reg.RAX)
	k.SUBQ(position, reg.RAX)
	ifSealing("sized")
	k.TESTQ(position, position)
	k.JS(to("openFirst"))
	k.Load(k.Param("src").Base(), cursor)
	k.ADDQ(position, cursor)
	k.MOVQ(operand.U32(k.stride()), pending)
	k.CMPQ(reg.RAX, pending)
	k.CMOVQLT(reg.RAX, pending)
	k.JMP(to("sized"))
	k.Label("openFirst")
	k.Comment("No rounds hide the hashing of Open's first batch, so that is the short one.")
	k.DECQ(reg.RAX)
	k.ANDQ(operand.U32(k.stride()-1), reg.RAX)
	k.INCQ(reg.RAX)
	k.Label("sized")

	k.batch(m.stitch, func(apply func()) {
		m.blocks()
		apply()
		k.MOVQ(target, cursor)
		k.MOVQ(operand.U32(k.stride()), pending)
		k.JMP(to("next"))
	})

	k.Comment("The batch is in the buffer. It may start before the text and end after it.")
	k.CMPQ(batchEnd, k.length("src"))
	k.CMOVQGT(k.length("src"), batchEnd)
	k.TESTQ(position, position)
	k.JNS(to("keyed"))
	m.init(k.buffer)
	k.Load(k.Param("aad").Base(), cursor)
	k.MOVQ(k.length("aad"), pending)
	ifSealing("keyed")
	m.padded()
	k.Load(k.Param("src").Base(), cursor)
	k.MOVQ(batchEnd, pending)
	k.Label("keyed")
	m.padded()

	k.LEAQ(k.buffer, stream)
	k.TESTQ(position, position)
	k.JNS(to("text"))
	k.ADDQ(operand.U8(blockSize), stream)
	k.XORQ(position, position)
	k.Label("text")
	k.pointAt(position)
	k.MOVQ(target, cursor)
	k.MOVQ(batchEnd, pending)
	k.SUBQ(position, pending)
	k.MOVQ(pending, position)
	k.applyBuffer(position)

	k.Label("next")
	k.Comment("The output is now pending, which matters only if sealing.")
	k.MOVQ(batchEnd, position)
	k.CMPQ(position, k.length("src"))
	k.JB(to("batch"))
	k.CMPB(k.argument(k.Param("open")), operand.U8(0))
	k.JNE(to("hashed"))
	m.padded()
	k.Label("hashed")

	ifWhole("finish")
	m.Store(k.Pointer("mac", cursor))
	k.JMP(to("erase"))

	k.Label("finish")
	m.finish(k.length("aad"), k.length("src"), k.Pointer("tag", cursor))

	k.Label("erase")
	k.Comment("Leave neither key in the frame, from where a goroutine dump could print it.")
	k.erase(k.input[0], 8*k.Bytes+32)
	for i := range macWords {
		k.MOVQ(operand.U32(0), m.R0.(operand.Mem).Offset(8*i))
	}
	k.ret()
}
