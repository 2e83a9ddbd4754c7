package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A shape is the blocks of one batch on arm64, in the order of the keystream.
//
// Four blocks in columns fill two vector pipes. Rows beside them fill the four
// pipes of a wider core, and blocks in general registers use the integer ones.
type shape struct {
	columns int // 0 or 4
	rows    int // up to 2, for ChaCha only
	scalars int // up to 2, one after the other, while the vectors' rounds run once
}

func (s shape) vectors() int { return s.columns + s.rows }
func (s shape) bytes() int   { return (s.vectors() + s.scalars) * blockSize }

// An armCipher is what arm64 adds to a cipher's description.
type armCipher struct {
	*cipher
	loadInput  func(*armKernel)                 // sets inputRows and rCounter
	vectorLine func(*armKernel, line, []vQuad)  // of no more quarter rounds than there are temporaries
	scalarLine func(*armKernel, line, [4]a64.R) // of one
	shuffles   bool                             // whether vectorLine needs rotate8
	shapes     []shape                          // of the stream cipher alone, smallest first
}

// A vQuad is the registers of one quarter round, or the rows of one block.
type vQuad = [4]a64.V

// The columns are in V0 to V15, and the rows in V16 to V23.
var (
	inputRows = vQuad{24, 25, 26, 27}

	// During the rounds.
	temporaries = []a64.V{28, 29, 30}
	rotate8     = a64.V(31)

	// After them: the next block of keystream.
	streamRows = vQuad{28, 29, 30, 31}
)

// The general registers. While the rounds last, all but rTemp are public.
const (
	rDst, rSrc = a64.R(0), a64.R(1)
	rLeft      = a64.R(2) // bytes of text
	rCounter   = a64.R(3) // the low word of the next block's number
	rRounds    = a64.R(4) // still to do
	rTemp      = a64.R(5)
)

// rWords is the state of a scalar block.
var rWords = [16]a64.R(a64.General[10:])

func writeARM64() {
	f := a64.NewFile()
	armXOR(f, armChaCha, backend.ChaCha20.Needs(backend.NEON))
	f.Write("chacha20/internal/chacha/xor_arm64.s")

	f = a64.NewFile()
	armXOR(f, armSalsa, backend.Salsa20.Needs(backend.NEON))
	f.Write("estream/salsa20/xor_arm64.s")

	f = a64.NewFile()
	armAEAD(f)
	f.Write("chacha20/chacha20poly1305/crypt_arm64.s")

	f = a64.NewFile()
	armHead(f)
	f.Write("chacha20/openssh/head_arm64.s")
}

// An armKernel is a function being built that has the parameters key, nonce and
// counter.
type armKernel struct {
	*a64.File
	cipher *armCipher

	input   a64.Mem // inputRows, for the scalar blocks
	results a64.Mem // the scalar blocks after their rounds, or a last, short block
	short   a64.Label
}

func (ci *armCipher) newKernel(f *a64.File) *armKernel {
	k := &armKernel{File: f, cipher: ci, input: f.Local(blockSize), results: f.Local(2 * blockSize), short: f.NewLabel("short")}
	ci.loadInput(k)
	return k
}

// loadText loads the parameters dst and src.
func (k *armKernel) loadText() {
	k.Op("MOVD", k.Param("dst_base"), rDst)
	k.Op("MOVD", k.Param("src_base"), rSrc)
	k.Op("MOVD", k.Param("src_len"), rLeft)
}

// choose emits a batch of each shape, and runs the first that has size bytes or
// else the last. A batch must end by jumping away.
func (k *armKernel) choose(shapes []shape, size a64.R, batch func(shape)) {
	for _, s := range shapes[:len(shapes)-1] {
		larger := k.NewLabel("larger")
		k.Op("CMP", a64.Imm(s.bytes()), size)
		k.Op("BHI", larger)
		batch(s)
		k.Place(larger)
	}
	batch(shapes[len(shapes)-1])
}

// armXOR emits the stream cipher alone.
func armXOR(f *a64.File, ci *armCipher, features cpu.Features) {
	f.Func("xorNEON", features, "func(dst, src []byte, "+ci.parameters+", rounds int)")
	k := ci.newKernel(f)
	k.loadText()
	k.StoreVectors(k.input, inputRows[:]...)

	next := k.NewLabel("batch")
	k.Place(next)
	k.Op("CBZ", rLeft, k.short)
	k.choose(ci.shapes, rLeft, func(s shape) {
		k.start(s)
		for i := range s.scalars {
			k.scalarBlock(s, k.Param("rounds"), s.vectors()+i, k.results.Plus(i*blockSize))
		}
		for block := range k.keystream(s) {
			k.apply(block)
		}
		k.Op("B", next)
	})
	k.applyShort()
	k.Ret()
}

// armHead is headKernel for arm64. The length's block is the scalar one.
func armHead(f *a64.File) {
	f.Func("headNEON", backend.OpenSSH.Needs(backend.NEON), "func(out *byte, size int, key *[64]byte, nonce *[12]byte, counter uint32) (made int)")
	k := armChaCha.newKernel(f)
	k.Op("MOVD", k.Param("out"), rDst)
	k.Op("MOVD", k.Param("size"), rLeft)
	k.Op("MOVD", k.Param("key"), rTemp)
	length := vQuad{inputRows[a], 0, 1, inputRows[d]}
	k.Op("FLDPQ", rTemp.At(32), a64.Pair(length[b].F(), length[c].F()))
	k.StoreVectors(k.input, length[:]...)

	k.choose([]shape{{0, 2, 1}, {4, 0, 1}, {4, 2, 1}}, rLeft, func(s shape) {
		k.start(s)
		k.scalarBlock(s, a64.Imm(20), 0, k.results)
		at := 0
		for range k.keystream(s) {
			at = (at + blockSize) % s.bytes() // the last block goes first
			k.StoreVectors(rDst.At(at), streamRows[:]...)
		}
		k.Op("MOVD", a64.Imm(s.bytes()), rTemp)
		k.Op("MOVD", rTemp, k.Param("made"))
		k.Ret()
	})
}
