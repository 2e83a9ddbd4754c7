package x86

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// NewFile386 starts a file for 386, which avo does not know. Write it as for amd64,
// with the first eight registers of each kind. Write then turns every operation on a
// 64-bit general register into the same one on 32 bits, and clears the vectors at each return.
//
// A global may only be the source of LEAQ. In position-independent code the assembler
// destroys CX to reach one in any other way.
func NewFile386() *File {
	f := NewFile()
	f.is386 = true
	return f
}

// Is386 reports whether NewFile386 made the file.
func (f *File) Is386() bool { return f.is386 }

// WordSize returns the bytes in a general register.
func (f *File) WordSize() int {
	if f.is386 {
		return 4
	}
	return 8
}

// VectorCount returns how many vector registers there are, without AVX-512.
func (f *File) VectorCount() int { return 2 * f.WordSize() }

// Near returns a global as an operand. 386 can reach one only through a register, so
// there it is good only until via changes.
func (f *File) Near(global operand.Mem, via reg.Register) operand.Mem {
	if !f.is386 {
		return global
	}
	f.LEAQ(global, via)
	return operand.Mem{Base: via}
}

// layOutFor386 makes avo place parameters as 386 does, until restore is called.
func layOutFor386() (restore func()) {
	before := gotypes.Sizes
	gotypes.Sizes = types.SizesFor("gc", "386")
	return func() { gotypes.Sizes = before }
}

var (
	// onWords matches the instructions that have a form for each size of word.
	onWords = regexp.MustCompile(`^(MOV|LEA|ADD|ADC|SUB|SBB|NEG|NOT|AND|OR|XOR|CMP|TEST|INC|DEC|SHL|SHR|SAR|XCHG|IMUL|IMUL3|BT|CMOV)Q([A-Z]{2})?$`)
	// narrowNames has the others. To the assembler, MOVD moves 64 bits.
	narrowNames = map[string]string{"MOVD": "MOVL", "MOVLQZX": "MOVL", "MOVBQZX": "MOVBLZX", "MOVWQZX": "MOVWLZX"}
)

// clearVectors makes a function zero every vector register that it writes before it returns.
// On 386, preemption saves them on the goroutine's stack, where a dump could show them.
func clearVectors(fn *ir.Function) {
	var written [16]bool
	for _, in := range fn.Instructions() {
		for _, r := range in.OutputRegisters() {
			if r.Kind() == reg.KindVector {
				written[reg.ToPhysical(r).PhysicalIndex()] = true
			}
		}
	}
	var nodes []ir.Node
	for _, node := range fn.Nodes {
		if in, ok := node.(*ir.Instruction); ok && in.IsTerminal {
			for i, w := range written {
				if x := reg.Vector.Lookup(reg.Index(i), reg.S128); w {
					nodes = append(nodes, &ir.Instruction{Opcode: "PXOR", Operands: []operand.Op{x, x}})
				}
			}
		}
		nodes = append(nodes, node)
	}
	fn.Nodes = nodes
}

// narrow rewrites a compiled function for 386, or says why it cannot.
func narrow(fn *ir.Function) error {
	multiplies := needsMXCSR(fn)
	for n, in := range fn.Instructions() {
		vectorMove := in.Opcode == "MOVQ" && !slices.ContainsFunc(in.Operands, operand.IsR64) && slices.ContainsFunc(in.Operands, operand.IsXMM)
		if name, ok := narrowNames[in.Opcode]; ok {
			in.Opcode = name
		} else if onWords.MatchString(in.Opcode) && !vectorMove {
			in.Opcode = onWords.ReplaceAllString(in.Opcode, "${1}L$2")
		} else if slices.ContainsFunc(in.Operands, operand.IsR64) {
			return fmt.Errorf("%s: 386 has no %s", fn.Name, in.Opcode)
		}
		for _, r := range in.Registers() {
			if p := reg.ToPhysical(r); p != nil && r.Kind() != reg.KindPseudo && (p.PhysicalIndex() >= 8 || p.Size() == 1 && p.PhysicalIndex() >= 4) {
				return fmt.Errorf("%s: 386 has no register %s", fn.Name, p.Asm())
			}
		}
		for i, op := range in.Operands {
			m, _ := op.(operand.Mem)
			switch {
			case m.Base == reg.StaticBase && in.Opcode != "LEAL" && !(multiplies && n == 0):
				return fmt.Errorf("%s: %s of %s may destroy CX", fn.Name, in.Opcode, m.Asm())
			case m.Base == reg.FramePointer && strings.HasSuffix(m.Symbol.Name, "_len"):
				in.Operands[i] = m.Offset(-4) // avo's slices always have 64-bit words
			}
		}
	}
	return nil
}
