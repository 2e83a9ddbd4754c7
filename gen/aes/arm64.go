package main

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// The general registers that every arm64 kernel gives the same job.
const (
	rKeys a64.R = iota // round key 0
	rRounds
	rDst
	rSrc
	rTextLen // bytes left at rSrc
	rScratch
)

// vState is a stride of blocks going through AES.
var vState = vectors(0, strideVectors)

// vectors returns n consecutive registers.
func vectors(first a64.V, n int) []a64.V {
	list := make([]a64.V, n)
	for i := range list {
		list[i] = first + a64.V(i)
	}
	return list
}

// An arm emits arm64 code. A vector register holds one block.
type arm struct{ *a64.File }

func newARM() arm { return arm{a64.NewFile()} }

func writeARM64() {
	block := newARM()
	block.expandFunc("expandKernel", backend.AES.Needs(backend.ARMCrypto))
	block.invertFunc("invertKernel", backend.AES.Needs(backend.ARMCrypto))
	block.blocksFunc("encryptKernel", backend.AES.Needs(backend.ARMCrypto), forward)
	block.blocksFunc("decryptKernel", backend.AES.Needs(backend.ARMCrypto), inverse)
	block.Write("aesct/block_arm64.s")

	ctr, cbc := newARM(), newARM()
	ctr.ctrModeFunc("ctrARM", backend.AES.Needs(backend.ARMCrypto))
	ctr.ctrModeFunc("ctrEOR3", backend.AESCTR.Needs(backend.ARMSHA3))
	ctr.Write("aesct/ctr_arm64.s")
	cbc.cbcEncryptFunc("cbcEncryptARM", backend.AES.Needs(backend.ARMCrypto))
	cbc.cbcDecryptFunc("cbcDecryptARM", backend.AES.Needs(backend.ARMCrypto))
	cbc.cbcDecryptFunc("cbcDecryptEOR3", backend.AESCTR.Needs(backend.ARMSHA3))
	cbc.Write("aesct/cbc_arm64.s")
}

// xor sets out to x ^ y.
func (k arm) xor(x, y, out a64.V) { k.Op("VEOR", x.B16(), y.B16(), out.B16()) }

// xor3 sets out to x ^ y ^ z. Without EOR3 it overwrites x with x ^ y, so z
// should be the last to be ready.
func (k arm) xor3(x, y, z, out a64.V) {
	if k.Features.Contains(cpu.ARMSHA3) {
		k.Op("VEOR3", x.B16(), y.B16(), z.B16(), out.B16())
		return
	}
	k.xor(x, y, x)
	k.xor(x, z, out)
}

// advance moves the pointers n bytes on.
func (k arm) advance(n int, pointers ...a64.R) {
	for _, p := range pointers {
		k.Op("ADD", a64.Imm(n), p)
	}
}

// loadText reads the arguments dst and src.
func (k arm) loadText() {
	k.Op("MOVD", k.Param("dst_base"), rDst)
	k.Op("MOVD", k.Param("src_base"), rSrc)
	k.Op("MOVD", k.Param("src_len"), rTextLen)
}

// ifAtLeast emits body to run if r >= n.
func (k arm) ifAtLeast(name string, r a64.R, n int, body func()) {
	done := k.NewLabel(name + "_done")
	k.Op("CMP", a64.Imm(n), r)
	k.Op("BLO", done)
	body()
	k.Place(done)
}

// ifBit emits body to run if r has the bit whose value is given. It keeps the flags.
func (k arm) ifBit(name string, r a64.R, value int, body func()) {
	done := k.NewLabel(name + "_done")
	k.Op("TBZ", a64.Imm(bits.TrailingZeros(uint(value))), r, done)
	body()
	k.Place(done)
}

// repeat emits a loop that runs body and takes n from left, until left < n. It
// runs at least once.
func (k arm) repeat(name string, left a64.R, n int, body func()) {
	loop := k.NewLabel(name)
	k.Place(loop)
	body()
	k.Op("SUB", a64.Imm(n), left)
	k.Op("CMP", a64.Imm(n), left)
	k.Op("BHS", loop)
}

// consume is repeat, but does nothing if left < n.
func (k arm) consume(name string, left a64.R, n int, body func()) {
	k.ifAtLeast(name, left, n, func() { k.repeat(name, left, n, body) })
}

// shortBatches takes the whole blocks of a text shorter than a stride, by
// running batch on parts of vState. It leaves rTextLen alone.
func (k arm) shortBatches(batch func(blocks []a64.V)) {
	for n := strideVectors / 2; n > 0; n /= 2 {
		k.ifBit("batch", rTextLen, n*blockSize, func() { batch(vState[:n]) })
	}
}
