package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

const (
	sha1BlockSize  = 64
	sha1RoundCount = 80
	groups         = sha1RoundCount / 4 // in a block's schedule
	perStage       = 5                  // groups that share a function and a constant
)

// The registers that hold the arguments on amd64.
var (
	hash  = reg.RDI
	input = reg.RSI
	left  = reg.RDX // bytes from input on, a multiple of blockSize
)

// writeSHA1 generates the amd64 and arm64 kernels of SHA-1's compression
// function (FIPS 180-4, section 6.1.2).
//
// The kernels work on the message schedule in groups of four words: group g
// is W[4g] to W[4g+3]. They branch on the input's length alone.
func writeSHA1() {
	const signature = "func(h *[5]uint32, p []byte)"
	f := x86.NewFile()
	f.Func("sha1NI", backend.SHA1.Needs(backend.NI), signature)
	sha1NI(f)
	f.Func("sha1AVX2", backend.SHA1.Needs(backend.AVX2), signature)
	sha1AVX2(f)
	f.Write("internal/hashes/md/sha1_amd64.s")

	a := a64.NewFile()
	a.Func("sha1ARM", backend.SHA1.Needs(backend.ARMCrypto), signature)
	sha1ARM(a)
	a.Write("internal/hashes/md/sha1_arm64.s")
}

// loadSHA1Arguments fills their registers, or jumps to the label "done" if there
// is no whole block.
func loadSHA1Arguments(f *x86.File) {
	f.Load(f.Param("h"), hash)
	f.Load(f.Param("p").Base(), input)
	f.Load(f.Param("p").Len(), left)
	f.ANDQ(operand.I8(-sha1BlockSize), left)
	f.JZ(operand.LabelRef("done"))
}

// hashWord addresses word i of the hash value.
func hashWord(i int) operand.Mem { return operand.Mem{Base: hash, Disp: 4 * i} }
