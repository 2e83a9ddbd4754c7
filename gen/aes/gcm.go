package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// An operation says which side of the cipher is hashed.
type operation int

const (
	hashOutput operation = iota
	hashInput
	hashNeither

	// GCM hashes the ciphertext.
	sealing, opening = hashOutput, hashInput
)

// The fields of aesct's gcmState. Its sivState has the same, and one more.
var (
	stateJ0   = at(progress, 0)
	stateHash = at(progress, blockSize)
	stateTag  = at(progress, 2*blockSize)
)

// gcmFunc emits GCM-AE or GCM-AD (SP 800-38D, section 7) from J0 to the tag.
func (k kernel) gcmFunc(name string, features cpu.Features, op operation) {
	k.messageFunc(name, features)
	k.loadReversal()
	k.loadHash(stateHash)
	k.firstCounters()

	strides := k.hashOutputStrides
	if op == hashInput {
		strides = k.hashInputStrides
	}
	mask := lane0(k.counter)
	k.hashMessage(strides, func() {
		k.eachTailSize(func(blocks []reg.Register) {
			k.Commentf("E(J0), and %d bytes of keystream.", len(blocks)*k.Bytes)
			k.counterBlocks(blocks)
			k.Move(stateTag, mask)
			k.cipher(forward, append(slices.Clone(blocks), mask), nil)
		})
		k.cryptTail(op)
	})
	k.Comment("T = E(J0) ^ S")
	k.reorder(lane0(k.hash))
	k.xor(lane0(k.hash), mask)
	k.Move(mask, stateTag)
	k.finish()
}

const messageSignature = "func(keys *byte, rounds int, table, s *byte, dst, src, aad []byte, done, aadTotal uint64)"

// messageFunc starts a function that takes a chunk of a message.
func (k kernel) messageFunc(name string, features cpu.Features) {
	k.Func(name, features, messageSignature)
	k.loadSchedule()
	k.Load(k.Param("table"), table)
	k.Load(k.Param("s"), progress)
	k.Load(k.Param("dst").Base(), dst)
	k.Load(k.Param("src").Base(), src)
	k.Load(k.Param("src").Len(), textLen)
	k.Load(k.Param("aad").Base(), aad)
	k.Load(k.Param("aad").Len(), aadLen)
}

// hashMessage emits the hash of the additional data, the text and their lengths.
// The caller emits what is done with the text: strides hashes its whole
// strides, and tail absorbs the rest.
//
// The rest of the text and the block of lengths are one run of the hash, which
// the rest of the additional data joins if the message is short.
func (k kernel) hashMessage(strides, tail func()) {
	k.loadFolds(aadLen, textLen)
	k.hashStrides(aad, aadLen)

	long, rest := k.NewLabel("long"), k.NewLabel("tail")
	k.CMPQ(textLen, imm(k.stride()))
	k.JAE(operand.LabelRef(long))
	k.tailLength()
	k.padded(aadLen, power)
	k.ADDQ(power, scratch)
	k.CMPQ(scratch, imm(k.longestRun()))
	k.JA(operand.LabelRef(long))
	k.startRun()
	k.absorbRest()
	k.JMP(operand.LabelRef(rest))

	k.Label(long)
	k.hashRest()
	strides()
	k.storeHash(stateHash)
	k.tailLength()
	k.startRun()

	k.Label(rest)
	tail()
	k.absorbLengths()
	k.reduce()
}

// firstCounters sets the lanes of counter to J0 + done/16 + 1, 2 and so on.
func (k kernel) firstCounters() {
	k.Comment("Read J0 in the pieces that Go wrote, which is faster than one load.")
	j0 := lane0(k.counter)
	k.Emit("VMOVQ", stateJ0, j0)
	k.Op("VPINSRD", imm(2), stateJ0.Offset(8), j0, j0)
	k.Op("VPINSRD", imm(3), stateJ0.Offset(12), j0, j0)
	k.Move(j0, stateTag) // for the mask of the tag
	k.reverse(j0, j0)
	k.Load(k.Param("done"), scratch)
	k.SHRQ(imm(4), scratch)
	k.countFrom(scratch)
}

// countFrom sets the lanes of counter to its first lane + skip + 1, 2 and so
// on. skip is below 2^32.
func (k kernel) countFrom(skip reg.Register) {
	first := lane0(k.counter)
	k.Emit("VMOVQ", skip, lane0(k.temp))
	k.Op("VPADDD", lane0(k.temp), first, first)
	k.spread(k.counter, k.counter)
	k.Op("VPADDD", k.laneNumbers(), k.counter, k.counter)
}

// counterBlocks is nextCounters in the kernel's byte order.
func (k kernel) counterBlocks(blocks []reg.Register) {
	if !k.isLittleEndian() {
		k.nextCounters(blocks)
		return
	}
	k.BroadcastLane(k.laneNumbers().Offset((k.Lanes()-1)*blockSize), k.temp)
	for _, b := range blocks {
		k.Move(k.counter, b)
		k.Op("VPADDD", k.temp, k.counter, k.counter)
	}
}

// cryptStride encrypts or decrypts a stride, with other work between the rounds.
func (k kernel) cryptStride(between func(round int)) {
	k.counterBlocks(k.state)
	k.cipher(forward, k.state, between)
	k.xorStride()
}

// hashOutputStrides hashes each stride of output while it makes the next.
func (k kernel) hashOutputStrides() {
	previous := at(dst, -k.stride())
	k.ifAtLeast("strides", textLen, k.stride(), func() {
		k.cryptStride(nil)
		k.SUBQ(imm(k.stride()), textLen)
		k.eachStride("output_strides", textLen, func(p place) {
			k.cryptStride(func(round int) { k.hashStep(previous, p, round) })
		})
		k.hashStride(previous, place{})
	})
}

// hashInputStrides hashes each stride of input while it decrypts that one.
func (k kernel) hashInputStrides() {
	k.eachStride("input_strides", textLen, func(p place) {
		k.cryptStride(func(round int) { k.hashStep(at(src, 0), p, round) })
	})
}

// tailLength sets scratch to the padded length of the rest of the text, and
// the block of lengths.
func (k kernel) tailLength() {
	k.padded(textLen, scratch)
	k.ADDQ(imm(blockSize), scratch)
}

// tailSizes are the numbers of vectors, short of a stride, that a tail may encrypt.
var tailSizes = []int{1, 2, 4, 6}

// eachTailSize emits batch for several parts of the state, of which the
// shortest that covers the rest of the text runs.
func (k kernel) eachTailSize(batch func(blocks []reg.Register)) {
	done := k.NewLabel("keystream_done")
	for _, vectors := range tailSizes {
		more := k.NewLabel("more_keystream")
		k.CMPQ(textLen, imm(vectors*k.Bytes))
		k.JA(operand.LabelRef(more))
		batch(k.state[:vectors])
		k.JMP(operand.LabelRef(done))
		k.Label(more)
	}
	batch(k.state)
	k.Label(done)
}

// cryptTail XORs the rest of the text with the state, and absorbs the side that
// op names.
func (k kernel) cryptTail(op operation) {
	stream := k.state[0] // always the next keystream
	// crypt turns the input in data into the output in stream, and leaves the
	// side to be hashed in data.
	crypt := func(data, stream reg.Register) {
		k.xor(data, stream)
		if op == hashOutput {
			k.Move(stream, data)
		}
	}
	whole := func(data, stream reg.Register) {
		k.Move(at(src, 0), data)
		crypt(data, stream)
		k.Move(stream, at(dst, 0))
		k.advance(int(data.Size()), src, dst)
		if op != hashNeither {
			k.absorb()
			k.advance(int(data.Size()), power)
		}
		k.SUBQ(imm(int(data.Size())), textLen)
	}

	done := k.NewLabel("vectors_done")
	for _, next := range k.state[1:] {
		k.jumpIfBelow(textLen, k.Bytes, done)
		whole(k.data, stream)
		k.Move(next, stream)
	}
	k.Label(done)
	if k.partialLimit() < k.Bytes {
		k.ifAtLeast("block", textLen, blockSize, func() {
			k.VEXTRACTI128(imm(1), stream, lane0(k.state[1]))
			whole(lane0(k.data), lane0(stream))
			k.Move(k.state[1], stream)
		})
	}
	k.ifAtLeast("partial", textLen, 1, func() {
		p := k.partial(textLen)
		p.load(src, k.data)
		p.pack(stream)
		crypt(k.data, stream)
		p.store(stream, dst)
		if op != hashNeither {
			p.unpack(k.data)
			k.absorb()
		}
	})
}

// absorbLengths ends the run with the lengths of the additional data and the
// text, in bits.
func (k kernel) absorbLengths() {
	k.Comment("The lengths, already in the field's byte order.")
	block := lane0(k.data)
	k.Load(k.Param("src").Len(), textLen)
	k.Load(k.Param("done"), scratch)
	k.ADDQ(scratch, textLen)
	k.Load(k.Param("aadTotal"), aadLen)
	low, high := textLen, aadLen
	if k.isLittleEndian() {
		low, high = high, low
	}
	k.Emit("VMOVQ", low, block)
	k.Op("VPINSRQ", imm(1), high, block, block)
	k.Op("VPSLLQ", imm(3), block, block)
	k.xor(lane0(k.hash), block)
	k.multiply(powerOf(1), adds)
}
