// Command sha1 generates the amd64 and arm64 kernels of SHA-1's compression
// function (FIPS 180-4, section 6.1.2).
//
// The kernels work on the message schedule in groups of four words: group g
// is W[4g] to W[4g+3]. They branch on the input's length alone.
package main

//go:generate go run .

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

const (
	blockSize  = 64
	roundCount = 80
	groups     = roundCount / 4 // in a block's schedule
	perStage   = 5              // groups that share a function and a constant
)

// The registers that hold the arguments on amd64.
var (
	hash  = reg.RDI
	input = reg.RSI
	left  = reg.RDX // bytes from input on, a multiple of blockSize
)

func main() {
	const signature = "func(h *[5]uint32, p []byte)"
	f := x86.NewFile()
	f.Func("blocksSHANI", backend.SHA1.Needs(backend.NI), signature)
	blocksSHANI(f)
	f.Func("blocksAVX2", backend.SHA1.Needs(backend.AVX2), signature)
	blocksAVX2(f)
	f.Write("hash/internal/sha1block/blocks_amd64.s")

	a := a64.NewFile()
	a.Func("blocksARM", backend.SHA1.Needs(backend.ARMCrypto), signature)
	blocksARM(a)
	a.Write("hash/internal/sha1block/blocks_arm64.s")
}

// loadArguments fills their registers, or jumps to the label "done" if there
// is no whole block.
func loadArguments(f *x86.File) {
	f.Load(f.Param("h"), hash)
	f.Load(f.Param("p").Base(), input)
	f.Load(f.Param("p").Len(), left)
	f.ANDQ(operand.I8(-blockSize), left)
	f.JZ(operand.LabelRef("done"))
}

// hashWord addresses word i of the hash value.
func hashWord(i int) operand.Mem { return operand.Mem{Base: hash, Disp: 4 * i} }
