// Package a32 is the emitter for 32-bit ARM. It is used as package a64 is.
//
// Scalar instructions are those of Go's assembler. That has neither NEON nor
// UMAAL, so each of those becomes a WORD, from the table in table.go, with the
// instruction in LLVM's syntax as its comment. Their mnemonics are Arm's, but
// the operands go in Go's order, which is Arm's reversed, with the destination last:
//
//	f.Op("VLD1.8", src.Advance(), a32.List(x, y))   // vld1.8 {x, y}, [src]!
//	f.Op("VBIC", y, x, z)                           // z = x &^ y
//	f.Op("VSHR.U32", a32.Imm(7), x, z)              // z = x >> 7
//	f.Op("VEXT.8", a32.Imm(4), y, x, z)             // z = y:x >> 32
//	f.Op("VMLAL.U32", r.Lane(1), x.Low(), z)        // z += x.Low() * r[1]
//	f.Op("VTBL.8", indexes, a32.List(x), z.Low())
//	f.Op("VST1.32", a32.Lanes(1, r), dst.At(0))     // vst1.32 {r[1]}, [dst]
//	f.Op("UMAAL", a, b, a32.Pair{Hi: hi, Lo: lo})   // hi:lo = a*b + hi + lo
//
// No operand may be left out. A frame is aligned to 4 bytes, and a constant to 8.
package a32

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/asmfile"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A File is an assembly file being built.
type File struct {
	*asmfile.File
	vectors bool // whether NEON has been used in this function
}

// NewFile starts a file that the purego build tag excludes.
func NewFile() *File {
	f := &File{File: asmfile.New(asmfile.Port{GOARCH: "arm", Align: 4, Link: 4})}
	f.BeforeRet = f.clearVectors
	return f
}

// Local reserves bytes of the frame, on a multiple of 4.
func (f *File) Local(bytes int) Mem { return SP.At(f.Reserve(bytes)) }

// Op appends an instruction.
func (f *File) Op(mnemonic string, operands ...Operand) {
	if mnemonic[0] != 'V' && mnemonic != "UMAAL" {
		f.Append(mnemonic, operands...)
		return
	}
	f.vectors = f.vectors || mnemonic != "UMAAL"
	f.Require(mnemonic, cpu.NEON) // whatever has NEON has UMAAL
	f.AppendWord(encode(mnemonic, operands))
}

// clearVectors comes before the one return of a function that has used NEON. Preemption saves
// half of the vectors on the goroutine's stack, and Go never overwrites the rest.
func (f *File) clearVectors() {
	for q := Q(0); f.vectors && q < 16; q++ {
		f.Zero(q)
	}
	f.vectors = false
}

// Zero clears a vector register.
func (f *File) Zero(q Q) { f.Op("VMOV.I32", Imm(0), q) }
