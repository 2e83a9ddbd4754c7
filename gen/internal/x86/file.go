// Package x86 is the layer over avo that every generator for amd64 and 386 uses.
//
// A generator fills a [File] with functions and writes it:
//
//	f := x86.NewFile() // or NewFile386
//	f.Func("xorAVX2", backend.Example.Needs(backend.AVX2), "func(dst, src []byte)")
//	f.Load(f.Param("dst").Base(), reg.RDI) // avo's methods and instructions
//	...
//	f.Ret()
//	f.Write("example/xor_amd64.s")
//
// Each function names the features under which it is dispatched, and Write
// refuses an instruction or a register that they do not cover. The Go
// declarations are written by hand, since they carry the kernel's contract;
// go vet holds the two signatures together.
//
// Write also makes every function that multiplies vectors set MXCSR first, and
// adds the Go file and the test that go with that; see mxcsr.go.
package x86

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/printer"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A File is an assembly file being built.
type File struct {
	*build.Context

	// Features are those that the current function may use.
	Features cpu.Features

	is386     bool
	declared  map[string]cpu.Features // by function name
	constants map[string][]byte
	labels    map[string]int // uses of each name in the current function
	setMXCSR  []string       // the functions that start by setting it
}

// NewFile starts a file that the purego build tag excludes.
func NewFile() *File {
	f := &File{
		Context:   build.NewContext(),
		declared:  map[string]cpu.Features{},
		constants: map[string][]byte{},
	}
	f.ConstraintExpr("!purego")
	return f
}

// Func starts a function that runs only where the features are enabled. The
// signature may use only predeclared types: give a pointer to any other as
// *byte.
func (f *File) Func(name string, features cpu.Features, signature string) {
	f.Function(name)
	if f.is386 {
		defer layOutFor386()()
	}
	f.SignatureExpr(signature)
	f.Features = features
	f.declared[name] = features
	f.labels = map[string]int{}
}

// Pointer loads a parameter into base, and returns what it points to.
func (f *File) Pointer(param string, base reg.Register) operand.Mem {
	return operand.Mem{Base: f.Load(f.Param(param), base)}
}

// NewLabel returns a label name that the current function has not used yet.
func (f *File) NewLabel(name string) string {
	if f.labels[name]++; f.labels[name] > 1 {
		return fmt.Sprintf("%s_%d", name, f.labels[name])
	}
	return name
}

// AlignLoop pads so that the next instruction starts on a multiple of n bytes.
func (f *File) AlignLoop(n int) {
	f.Instruction(&ir.Instruction{Opcode: "PCALIGN", Operands: []operand.Op{operand.U8(n)}})
}

// AlignedLocal reserves size bytes of the frame on a multiple of align, and
// points base at them. Go aligns a frame to a word only.
func (f *File) AlignedLocal(base reg.Register, size, align int) operand.Mem {
	f.LEAQ(f.AllocLocal(size+align).Offset(align-1), base)
	f.ANDQ(operand.I32(-align), base)
	return operand.Mem{Base: base}
}

// Ret ends a path through the function. After AVX code it clears the upper
// halves of the vector registers, since Go goes on in SSE.
func (f *File) Ret() {
	if f.Features.Contains(cpu.AVX) {
		f.VZEROUPPER()
	}
	f.RET()
}

// Const returns read-only data local to the file, defining it on first use.
// It must be whole 64-bit words. The linker aligns it to its size, up to 32 bytes.
func (f *File) Const(name string, data []byte) operand.Mem {
	if old, ok := f.constants[name]; ok {
		if !bytes.Equal(old, data) {
			panic("two constants are named " + name)
		}
		return operand.NewDataAddr(operand.NewStaticSymbol(name), 0)
	}
	f.constants[name] = data
	address := f.StaticGlobal(name)
	f.DataAttributes(attr.RODATA | attr.NOPTR)
	for word := range slices.Chunk(data, 8) {
		f.AppendDatum(operand.U64(binary.LittleEndian.Uint64(word)))
	}
	return address
}

// Words encodes integers in memory order, for Const.
func Words[W uint32 | uint64](words ...W) []byte {
	data, err := binary.Append(nil, binary.LittleEndian, words)
	output.Check(err)
	return data
}

// Write compiles the file and stores it under a path from the module's root.
// It exits on an error.
func (f *File) Write(path string) {
	text, err := f.compile(path)
	if err != nil {
		output.Check(fmt.Errorf("%s: %w", path, err))
	}
	output.Write(path, append([]byte(output.Header()), text...))
	if len(f.setMXCSR) > 0 {
		f.writeMXCSRFiles(path)
	}
}

// compile returns the file's text, without a header line.
func (f *File) compile(path string) ([]byte, error) {
	file, err := f.Result()
	if list, ok := err.(build.ErrorList); ok {
		return nil, list[0] // with the generator's line
	}
	if err != nil {
		return nil, err
	}
	for _, fn := range file.Functions() {
		if needsMXCSR(fn) {
			setMXCSR(fn, exemption(path))
			f.setMXCSR = append(f.setMXCSR, fn.Name)
		}
		// A small leaf skips the stack check; the linker allows it about 800 bytes.
		if fn.LocalSize <= 512 {
			fn.Attributes |= attr.NOSPLIT
		}
	}
	if err := pass.Compile.Execute(file); err != nil {
		return nil, err
	}
	for _, fn := range file.Functions() {
		if err := checkFeatures(fn, f.declared[fn.Name]); err != nil {
			return nil, err
		}
		if f.is386 {
			clearVectors(fn)
			if err := narrow(fn); err != nil {
				return nil, err
			}
		}
	}
	text, err := printer.NewGoAsm(printer.Config{}).Print(file)
	_, text, _ = bytes.Cut(text, []byte("\n"))
	return text, err
}
