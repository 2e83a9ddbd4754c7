// Package a64 is the emitter that every arm64 generator uses.
//
// A generator fills a [File] with functions and writes it. Mnemonics and the
// order of operands are those of Go's assembler, with the destination last:
//
//	f := a64.NewFile()
//	f.Func("xorNEON", backend.Example.Needs(backend.NEON), "func(dst, src []byte)")
//	f.Op("MOVD", f.Param("dst_base"), a64.R(0))
//	f.Op("VUMULL", x.S2(), y.S2(), z.D2()) // the assembler lacks it: see encode.go
//	...
//	f.Ret()
//	f.Write("example/xor_arm64.s")
//
// Registers are the generator's to choose. Each function names the features
// under which it is dispatched, and an instruction that they do not cover is a
// panic, as is any other mistake, so that the stack names the generator's line.
// The Go declarations are written by hand; go vet holds the signatures together.
//
// No value survives a call in R16 or R17, which a linker's trampoline may use,
// nor in R20 if the subroutine has a frame, since the assembler's prologue may
// use that.
package a64

import "github.com/ctcrypto/ctcrypto/gen/internal/asmfile"

// A File is an assembly file being built.
type File struct{ *asmfile.File }

// NewFile starts a file that the purego build tag excludes.
func NewFile() *File {
	// Processors run AESMC as one operation with the AESE before it only if nothing comes between.
	return &File{asmfile.New(asmfile.Port{GOARCH: "arm64", Align: 16, Link: 8, Fused: []string{"AESMC", "AESIMC"}})}
}

// Local reserves bytes of the frame, on a multiple of 16.
func (f *File) Local(bytes int) Mem { return RSP.At(f.Reserve(bytes)) }

// Op appends an instruction.
func (f *File) Op(mnemonic string, operands ...Operand) {
	f.Require(mnemonic, featuresOf(mnemonic, operands))
	if word, ok := encode(mnemonic, operands); ok {
		f.AppendWord(word, mnemonic+" "+asmfile.Join(operands))
	} else {
		f.Append(mnemonic, operands...)
	}
}

// AlignLoop pads so that the next instruction starts on a multiple of n bytes.
func (f *File) AlignLoop(n int) { f.Op("PCALIGN", Imm(n)) }
