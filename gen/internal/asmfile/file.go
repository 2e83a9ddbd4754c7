// Package asmfile holds what the emitters a32 and a64 have in common: a file's
// functions, with their parameters, frames and labels, and its constants.
// Instructions are lines of text to it.
package asmfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A Port describes an architecture with a link register.
type Port struct {
	GOARCH string
	// Align is the alignment of locals. They start that far into the frame, past
	// the saved link register, which takes Link bytes.
	Align, Link int
	// Fused has the mnemonics that must stay behind the instruction before them.
	Fused []string
}

// A File is an assembly file being built.
type File struct {
	// BeforeRet, if not nil, emits what must come before a return. That may depend on all
	// of the function, so no instruction may follow the return.
	BeforeRet func()

	*function // the current one

	port      Port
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
	ended             bool
}

// New starts a file that the purego build tag excludes.
func New(port Port) *File { return &File{port: port, constants: map[string][]byte{}} }

// Func starts a function that runs only where the features are enabled. The
// signature may use only predeclared types: give a pointer to any other as
// *byte.
func (f *File) Func(name string, features cpu.Features, signature string) {
	f.start("·"+name, features)
	f.signature = "func " + name + strings.TrimPrefix(signature, "func")
	f.params, f.paramBytes = layOut(signature, f.port.GOARCH)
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
	return Spell("%s+%d(FP)", name, offset)
}

// Reserve takes bytes of the frame, and returns their offset from the stack pointer.
func (f *File) Reserve(bytes int) int {
	offset := f.port.Align + f.localBytes
	f.localBytes += (bytes + f.port.Align - 1) &^ (f.port.Align - 1)
	return offset
}

// Const returns the address of read-only data local to the file, as a source
// for a move. It defines the data on first use.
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
	return Spell("$%s<>(SB)", name)
}

// Require panics unless the function may use what the instruction needs.
func (f *File) Require(mnemonic string, needs cpu.Features) {
	if !f.Features.Contains(needs) {
		panic(fmt.Sprintf("%s: %s needs %v, but the kernel is chosen by: %v", f.symbol, mnemonic, needs, f.Features))
	}
}

// Append appends an instruction that the assembler knows.
func (f *File) Append(mnemonic string, operands ...Operand) {
	if f.ended {
		panic(f.symbol + ": " + mnemonic + " follows the return")
	}
	f.lines = append(f.lines, "\t"+strings.TrimSpace(mnemonic+" "+Join(operands)))
	f.emitted++
}

// AppendWord appends an encoded instruction, with its text as a comment.
func (f *File) AppendWord(word uint32, text string) {
	f.Append("WORD", Spell("$0x%08x // %s", word, text))
}

// Emitted counts the instructions in the file so far.
func (f *File) Emitted() int { return f.emitted }

// Call calls a [File.Subroutine]. The emitter's documentation names the
// registers that do not survive.
func (f *File) Call(name string) { f.Append("CALL", Spell("%s<>(SB)", name)) }

// Ret ends a path through the function.
func (f *File) Ret() {
	if f.BeforeRet != nil {
		f.BeforeRet()
	}
	f.Append("RET")
	f.ended = f.BeforeRet != nil
}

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

// Interleave emits independent pieces of straight-line code mixed evenly, each
// in its own order. At most one may use the flags.
func (f *File) Interleave(pieces ...func()) {
	done := f.lines
	var queues [][]string
	total := 0
	for _, emit := range pieces {
		f.lines = nil
		emit()
		queues, total = append(queues, f.fuse(f.lines)), total+len(f.lines)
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

// fuse joins each fused instruction to the line before.
func (f *File) fuse(lines []string) (units []string) {
	for _, line := range lines {
		if len(units) > 0 && slices.Contains(f.port.Fused, strings.Fields(line)[0]) {
			units[len(units)-1] += "\n" + line
		} else {
			units = append(units, line)
		}
	}
	return units
}

// Write stores the file under a path from the module's root. It exits on an error.
func (f *File) Write(path string) { output.Write(path, []byte(output.Header()+f.Text())) }

// Text returns the file, without its header.
func (f *File) Text() string {
	var b strings.Builder
	b.WriteString("\n//go:build !purego\n\n#include \"textflag.h\"\n")
	for _, fn := range f.functions {
		flags, frame := "NOSPLIT, ", 0
		if fn.localBytes > 0 {
			frame = fn.localBytes + f.port.Align - f.port.Link // the assembler adds the link register's word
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
