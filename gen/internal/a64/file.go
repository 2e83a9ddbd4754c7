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
package a64

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A File is an assembly file being built.
type File struct {
	*function // the current one

	functions []*function
	constants map[string][]byte
	data      strings.Builder
	emitted   int
}

type function struct {
	// Features are those that the function may use.
	Features cpu.Features

	symbol, signature string
	params            map[string]int // offsets, by the names that go vet expects
	paramBytes        int
	localBytes        int
	labels            map[string]int // uses of each name
	lines             []string
}

// NewFile starts a file that the purego build tag excludes.
func NewFile() *File { return &File{constants: map[string][]byte{}} }

// Func starts a function that runs only where the features are enabled. The
// signature may use only predeclared types: give a pointer to any other as
// *byte.
func (f *File) Func(name string, features cpu.Features, signature string) {
	f.start("·"+name, features)
	f.signature = "func " + name + strings.TrimPrefix(signature, "func")
	f.params, f.paramBytes = layOut(signature)
}

// Subroutine starts a function that is local to the file, and takes its
// operands in registers. [File.Call] calls it.
func (f *File) Subroutine(name string, features cpu.Features) { f.start(name+"<>", features) }

func (f *File) start(symbol string, features cpu.Features) {
	f.function = &function{Features: features, symbol: symbol, labels: map[string]int{}}
	f.functions = append(f.functions, f.function)
}

// Param locates a parameter or a named result. The parts of a slice x are
// x_base and x_len.
func (f *File) Param(name string) Operand {
	offset, ok := f.params[name]
	if !ok {
		panic(f.symbol + " has no parameter " + name)
	}
	return spelled(fmt.Sprintf("%s+%d(FP)", name, offset))
}

// Local reserves bytes of the frame, on a multiple of 16.
func (f *File) Local(bytes int) Mem {
	m := RSP.At(localsStart + f.localBytes)
	f.localBytes += (bytes + 15) &^ 15
	return m
}

// localsStart skips the saved link register, and the word that aligns what follows.
const localsStart = 16

// Const returns the address of read-only data local to the file, as a source
// for MOVD. It defines the data on first use.
func (f *File) Const(name string, data []byte) Operand {
	if old, ok := f.constants[name]; ok && !bytes.Equal(old, data) {
		panic("two constants are named " + name)
	} else if !ok {
		f.constants[name] = data
		padded := append(bytes.Clone(data), make([]byte, -len(data)&7)...)
		f.data.WriteByte('\n')
		for i := 0; i < len(padded); i += 8 {
			fmt.Fprintf(&f.data, "DATA %s<>+%d(SB)/8, $0x%016x\n", name, i, binary.LittleEndian.Uint64(padded[i:]))
		}
		fmt.Fprintf(&f.data, "GLOBL %s<>(SB), RODATA|NOPTR, $%d\n", name, len(padded))
	}
	return spelled("$" + name + "<>(SB)")
}

// Op appends an instruction.
func (f *File) Op(mnemonic string, operands ...Operand) {
	if needs := featuresOf(mnemonic); !f.Features.Contains(needs) {
		panic(fmt.Sprintf("%s: %s needs %v, but the kernel is chosen by: %v", f.symbol, mnemonic, needs, f.Features))
	}
	text := strings.TrimSpace(mnemonic + " " + join(operands))
	if word, ok := encode(mnemonic, operands); ok {
		text = fmt.Sprintf("WORD $0x%08x // %s", word, text)
	}
	f.lines = append(f.lines, "\t"+text)
	f.emitted++
}

// Emitted counts the instructions in the file so far.
func (f *File) Emitted() int { return f.emitted }

// Call calls a [File.Subroutine]. No value survives the call in R16 or R17, which
// a linker's trampoline may use, nor in R20 if the subroutine has a frame, since
// the assembler's prologue may use that.
func (f *File) Call(name string) { f.Op("CALL", spelled(name+"<>(SB)")) }

// Ret ends a path through the function.
func (f *File) Ret() { f.Op("RET") }

// Comment appends a comment that heads the instructions after it.
func (f *File) Comment(text string) { f.lines = append(f.lines, "\n\t// "+text) }

// NewLabel returns a label that the current function has not used yet.
func (f *File) NewLabel(name string) Label {
	if f.labels[name]++; f.labels[name] > 1 {
		return Label(fmt.Sprintf("%s_%d", name, f.labels[name]))
	}
	return Label(name)
}

// Place makes the label stand for the next instruction.
func (f *File) Place(l Label) { f.lines = append(f.lines, fmt.Sprintf("\n%v:", l)) }

// AlignLoop pads so that the next instruction starts on a multiple of n bytes.
func (f *File) AlignLoop(n int) { f.Op("PCALIGN", Imm(n)) }

// Interleave emits independent pieces of straight-line code mixed evenly, each
// in its own order. At most one may use the flags.
func (f *File) Interleave(pieces ...func()) {
	done := f.lines
	var queues [][]string
	total := 0
	for _, emit := range pieces {
		f.lines = nil
		emit()
		queues, total = append(queues, fuse(f.lines)), total+len(f.lines)
	}
	taken := make([]int, len(queues))
	for step := 1; step <= total; step++ {
		for i, q := range queues {
			for ; taken[i] < len(q) && taken[i]*total < step*len(q); taken[i]++ {
				done = append(done, q[taken[i]])
			}
		}
	}
	f.lines = done
}

// fuse joins each AESMC or AESIMC to the line before, since processors run the
// pair as one operation only if nothing comes between.
func fuse(lines []string) (units []string) {
	for _, line := range lines {
		if len(units) > 0 && (strings.HasPrefix(line, "\tAESMC") || strings.HasPrefix(line, "\tAESIMC")) {
			units[len(units)-1] += "\n" + line
		} else {
			units = append(units, line)
		}
	}
	return units
}

// Write stores the file under a path from the module's root. It exits on an error.
func (f *File) Write(path string) { output.Write(path, []byte(output.Header()+f.text())) }

func (f *File) text() string {
	var b strings.Builder
	b.WriteString("\n//go:build !purego\n\n#include \"textflag.h\"\n")
	for _, fn := range f.functions {
		flags, frame := "NOSPLIT, ", 0
		if fn.localBytes > 0 {
			frame = fn.localBytes + localsStart - 8 // the assembler adds the link register's word
		}
		if frame > 512 { // a small leaf skips the stack check; the linker allows it about 800 bytes
			flags = ""
		}
		b.WriteByte('\n')
		if fn.signature != "" {
			fmt.Fprintf(&b, "// %s\n", fn.signature)
		}
		fmt.Fprintf(&b, "TEXT %s(SB), %s$%d-%d\n", fn.symbol, flags, frame, fn.paramBytes)
		b.WriteString(strings.TrimPrefix(strings.Join(fn.lines, "\n"), "\n") + "\n")
	}
	return b.String() + f.data.String()
}
