package main

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// writeARM64AEADs writes the kernels of the hashes, GCM and AES-GCM-SIV.
func writeARM64AEADs() {
	hashes := newARM()
	ghash, polyval := armHash{hashes, false}, armHash{hashes, true}
	gcm, siv := armHash{newARM(), false}, armHash{newARM(), true}
	polyval.powersFunc("powersPMULL", backend.GHASH.Needs(backend.ARMCrypto))
	siv.deriveFunc("sivDerivePMULL", backend.AESGCM.Needs(backend.ARMCrypto))
	for _, t := range []struct {
		name       string
		ghash, gcm cpu.Features
	}{
		{"PMULL", backend.GHASH.Needs(backend.ARMCrypto), backend.AESGCM.Needs(backend.ARMCrypto)},
		{"EOR3", backend.GHASH.Needs(backend.ARMSHA3), backend.AESGCM.Needs(backend.ARMSHA3)},
	} {
		ghash.ghashFunc("ghash"+t.name, t.ghash)
		polyval.ghashFunc("polyval"+t.name, t.ghash)
		gcm.gcmFunc("seal"+t.name, t.gcm, sealing)
		gcm.gcmFunc("open"+t.name, t.gcm, opening)
		siv.sivTagFunc("sivTag"+t.name, t.gcm)
		siv.sivCryptFunc("sivCrypt"+t.name, t.gcm)
		siv.sivOpenFunc("sivOpen"+t.name, t.gcm)
	}
	hashes.Write("internal/ghash/powers_arm64.s")
	gcm.Write("aesct/gcm_arm64.s")
	siv.Write("aesct/gcmsiv_arm64.s")
}

// gcmFunc emits GCM-AE or GCM-AD (SP 800-38D, section 7) from J0 to the tag.
func (k armHash) gcmFunc(name string, features cpu.Features, op operation) {
	k.messageFunc(name, features)
	j0, mask := rProgress.At(stateJ0.Disp), vCounter
	tag := rProgress.At(stateTag.Disp)
	k.loadNonce(j0, vCounter)
	k.Op("MOVWU", j0.Plus(12), rScratch)
	k.Op("VMOV", rScratch, vCounter.S(3))
	k.StoreVectors(tag, vCounter) // for the mask of the tag
	k.Op("VREV32", vCounter.B16(), vCounter.B16())
	k.skipDone()

	strides := k.hashOutputStrides
	if op == hashInput {
		strides = k.hashInputStrides
	}
	k.hashMessage(strides, func() {
		k.eachTailSize(func(blocks []a64.V) {
			k.Comment(fmt.Sprintf("E(J0), and %d bytes of keystream.", len(blocks)*blockSize))
			k.counterBlocks(blocks)
			k.LoadVectors(tag, mask)
			k.encrypt(append(slices.Clone(blocks), mask), func() {})
		})
		k.cryptTail(op)
	})
	k.Comment("T = E(J0) ^ S")
	k.reorder(vHash, vHash)
	k.xor3(mask, vLastKey, vHash, mask)
	k.StoreVectors(tag, mask)
	k.Ret()
}

// messageFunc starts a function that takes a chunk of a message.
func (k armHash) messageFunc(name string, features cpu.Features) {
	k.Func(name, features, messageSignature)
	k.loadKeys()
	k.loadTable()
	k.loadText()
	k.Op("MOVD", k.Param("s"), rProgress)
	k.Op("MOVD", k.Param("aad_base"), rAAD)
	k.Op("MOVD", k.Param("aad_len"), rAADLen)
	k.loadHash(rProgress.At(stateHash.Disp))
}

// loadNonce sets v to twelve bytes and four zeros. It reads the pieces that Go
// writes, since a load that spans several recent stores waits for them.
func (k armHash) loadNonce(m a64.Mem, v a64.V) {
	k.Op("FMOVD", m, v.F())
	k.Op("MOVWU", m.Plus(8), rScratch)
	k.Op("VMOV", rScratch, v.S(2))
}

// hashMessage emits the hash of the additional data, the text and their lengths.
// strides hashes the text's whole strides, and tail absorbs the rest. A message
// with no whole stride is one run.
func (k armHash) hashMessage(strides, tail func()) {
	k.hashStrides(rAAD, rAADLen)
	k.ifAtLeast("long", rTextLen, armStride, func() {
		k.hashRest()
		k.Op("MOVD", a64.ZR, rAADLen)
		strides()
		k.storeHash(rProgress.At(stateHash.Disp))
	})
	k.startRun(1, rAADLen, rTextLen)
	k.absorbRest(rAAD, rAADLen)
	tail()

	k.Comment("The lengths in bits, which lie in the same lanes for both hashes.")
	k.Op("MOVD", k.Param("aadTotal"), rAADLen)
	k.Op("MOVD", k.Param("src_len"), rTextLen)
	k.Op("MOVD", k.Param("done"), rScratch)
	k.Op("ADD", rScratch, rTextLen)
	lengths := vWork[0]
	k.Op("FMOVD", rAADLen, lengths.F())
	k.Op("VMOV", rTextLen, lengths.D(1))
	k.Op("VSHL", a64.Imm(3), lengths.D2(), lengths.D2())
	k.multiply(lengths, columnOf(1), adds)
	k.reduce(vHash)
}

// setCount sets v to a block that is zero but for the 32 bits that count.
func (k armHash) setCount(n a64.R, v a64.V) {
	lane := 3
	if k.littleEndian {
		lane = 0
	}
	k.Op("VMOVI", a64.Imm(0), v.B16())
	k.Op("VMOV", n, v.S(lane))
}

func (k armHash) loadOne() {
	k.Op("MOVD", a64.Imm(1), rScratch)
	k.setCount(rScratch, vOne)
}

// skipDone sets vOne, and adds done/16 to vCounter. It wraps with no test.
func (k armHash) skipDone() {
	k.loadOne()
	k.Op("MOVD", k.Param("done"), rScratch)
	k.Op("LSR", a64.Imm(4), rScratch)
	k.setCount(rScratch, vProduct)
	k.Op("VADD", vProduct.S4(), vCounter.S4(), vCounter.S4())
}

// counterBlocks fills the registers with the next counter blocks.
func (k armHash) counterBlocks(blocks []a64.V) {
	previous := vCounter
	for _, b := range blocks {
		if k.littleEndian {
			k.Op("VADD", vOne.S4(), previous.S4(), b.S4())
			previous = b
		} else {
			k.Op("VADD", vOne.S4(), vCounter.S4(), vCounter.S4())
			k.Op("VREV32", vCounter.B16(), b.B16())
		}
	}
	if k.littleEndian {
		k.Op("VMOV", previous.B16(), vCounter.B16())
	}
}

// encrypt is cipher, for kernels that overwrite vLongKeys. It mixes other work
// into the rounds that all key sizes share.
func (k armHash) encrypt(blocks []a64.V, work func()) {
	k.rounds(forward, blocks, vFirstKey)
	k.longRounds(func(i int) {
		k.LoadVectors(rKeys.At((1+i)*blockSize), vLongKeys[i:i+2]...)
		k.rounds(forward, blocks, vLongKeys[i:i+2]...)
	})
	k.Interleave(func() { k.sharedRounds(forward, blocks) }, work)
}

// cryptStride encrypts or decrypts a stride, with other work between the rounds.
func (k armHash) cryptStride(work func()) {
	k.counterBlocks(vState)
	k.encrypt(vState, work)
	k.xorText(vState, vWork)
}

// hashOutputStrides hashes each stride of output while it makes the next. There
// is at least one.
func (k armHash) hashOutputStrides() {
	hashPrevious := func() { k.hashStride(rDst.At(-armStride)) }
	k.cryptStride(func() {})
	k.Op("SUB", a64.Imm(armStride), rTextLen)
	k.consume("output_strides", rTextLen, armStride, func() { k.cryptStride(hashPrevious) })
	hashPrevious()
}

// hashInputStrides hashes each stride of input while it decrypts that one.
func (k armHash) hashInputStrides() {
	k.repeat("input_strides", rTextLen, armStride, func() {
		k.cryptStride(func() { k.hashStride(rSrc.At(0)) })
	})
}

// eachTailSize emits batch for several parts of vState, of which the shortest
// that covers the rest of the text runs.
func (k armHash) eachTailSize(batch func(blocks []a64.V)) {
	done := k.NewLabel("keystream_done")
	for _, n := range tailSizes {
		more := k.NewLabel("more_keystream")
		k.Op("CMP", a64.Imm(n*blockSize), rTextLen)
		k.Op("BHI", more)
		batch(vState[:n])
		k.Op("B", done)
		k.Place(more)
	}
	batch(vState)
	k.Place(done)
}

// cryptTail XORs the rest of the text with vState and vLastKey, and absorbs the
// side that op names.
func (k armHash) cryptTail(op operation) {
	input, output := vWork[0], vWork[1]
	stream := vState[0] // always the next keystream, whole
	absorb := func() {
		if side, ok := map[operation]a64.V{hashInput: input, hashOutput: output}[op]; ok {
			k.absorb(side)
		}
	}

	done := k.NewLabel("blocks_done")
	k.xor(vLastKey, stream, stream)
	for _, next := range vState[1:] {
		k.Op("CMP", a64.Imm(blockSize), rTextLen)
		k.Op("BLO", done)
		k.Op("SUB", a64.Imm(blockSize), rTextLen)
		k.Op("FMOVQ.P", rSrc.At(blockSize), input.F())
		k.xor(input, stream, output)
		k.Op("FMOVQ.P", output.F(), rDst.At(blockSize))
		absorb()
		k.xor(vLastKey, next, stream)
	}
	k.Place(done)
	k.ifAtLeast("partial", rTextLen, 1, func() {
		k.loadPartial(rSrc, rTextLen, input)
		k.xor(input, stream, stream)
		if op == hashOutput {
			k.Op("VMOV", stream.B16(), output.B16())
			k.keepPartial(output, rTextLen, vProduct)
		}
		absorb()
		k.storePartial(stream, rDst, rTextLen)
	})
}
