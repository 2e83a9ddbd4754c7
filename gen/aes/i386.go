package main

// On 386 GCM and GCM-SIV make two passes, since eight vector registers cannot hold
// a stride beside a hash. The processor overlaps the short strides.

import (
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// write386 writes the kernels of AES-NI for 386.
func write386() {
	writeBlocks(x86.NewFile386(), "aesct/block_386.s")

	k := newKernel(x86.NewFile386(), blockSize)
	k.cbcEncryptFunc("cbcEncryptAESNI", backend.AES.Needs(backend.NI))
	k.cbcDecryptFunc("cbcDecryptSSE", backend.AESCBC.Needs(backend.NI))
	k.Write("aesct/cbc_386.s")

	k = newKernel(x86.NewFile386(), blockSize)
	k.ctr386Func("ctrSSE", backend.AESCTR.Needs(backend.NI))
	k.Write("aesct/ctr_386.s")

	k = newKernel(x86.NewFile386(), blockSize)
	k.countFunc("countGCMSSE", backend.AESGCM.Needs(backend.NITwoPasses))
	k.littleEndian().countFunc("countSIVSSE", backend.AESGCMSIV.Needs(backend.NITwoPasses))
	k.Write("aesct/counter_386.s")
}

// keystream XORs the whole blocks of src with the keystream, into dst, and returns.
// counters fills registers with the next counter blocks.
func (k kernel) keystream(counters func(blocks []reg.Register)) {
	batch := func(k kernel, vectors int) {
		counters(k.state[:vectors])
		k.round("VPXOR", at(firstKey, 0), k.state[:vectors])
		k.ctr().crypt(vectors)
	}
	k.loadSchedule()
	k.loadText()
	k.consume("strides", k.left, k.stride(), func() { batch(k, len(k.state)) })
	k.shortBatches(batch)
	k.Ret()
}

// ctr386Func emits CTR. No general register is free to count in, so every block is
// made as those after amd64's last stride are.
func (k kernel) ctr386Func(name string, features cpu.Features) {
	k.Func(name, features, ctrSignature)
	c := ctrKernel{kernel: k, boundary: k.counter, flips: k.reversal}
	k.Load(k.Param("counter"), src)
	k.Move(at(src, 0), c.boundary)
	k.Zero(c.flips)
	k.keystream(func(blocks []reg.Register) {
		k.Move(k.laneNumbers(), k.temp)
		reversal := k.reversalShuffle()
		for _, b := range blocks {
			c.nextCounter(b)
			k.Op("VPSHUFB", reversal, b, b)
		}
	})
}

const countSignature = "func(keys *byte, rounds int, s *[16]byte, dst, src []byte, done uint)"

// countFunc emits the counter mode of GCM, from J0 in s, or on a little-endian kernel
// that of GCM-SIV, from the tag.
func (k kernel) countFunc(name string, features cpu.Features) {
	k.Func(name, features, countSignature)
	skip := dst
	k.Load(k.Param("s"), src)
	k.Load(k.Param("done"), skip)
	k.SHRQ(imm(4), skip)
	k.Move(at(src, 0), k.counter)
	if k.isLittleEndian() {
		k.lastBit(k.temp)
		k.Op("VPOR", k.temp, k.counter, k.counter)
	} else {
		k.loadReversal()
		k.reverse(k.counter, k.counter)
		k.INCQ(skip)
	}
	k.MOVD(skip.As32(), k.temp)
	k.Op("VPADDD", k.temp, k.counter, k.counter)
	k.keystream(k.counterBlocks)
}
