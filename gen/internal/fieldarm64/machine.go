package fieldarm64

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// machine is arm64's fuse.Machine.
type machine struct{ *a64.File }

func (m machine) Kernel(name, signature string) {
	m.Func(name, backend.Field.Needs(backend.ARMScalar), signature)
}

func (m machine) Pointee(param string) Operand { return Operand{pointer: m.Param(param)} }

func (m machine) Temporary(limbs int) Operand { return Operand{at: m.Local(8 * limbs)} }

func (m machine) Constant(name string, words []uint64) Operand {
	var data []byte
	for _, w := range words {
		data = binary.LittleEndian.AppendUint64(data, w)
	}
	return Operand{pointer: m.Const(name, data)}
}

func (m machine) Copy(limbs int, out, a Operand) {
	words := a64.General[bPointer+1:][:limbs]
	m.LoadWords(a.Address(m.File, aPointer), words...)
	m.StoreWords(out.Address(m.File, outPointer), words...)
}

func (m machine) Choose(limbs int, bit string, a, b Operand, outputs ...Operand) {
	free := a64.General[bPointer+1:]
	x, y, spare := free[:limbs], free[limbs:2*limbs], free[2*limbs:]
	m.LoadWords(a.Address(m.File, aPointer), x...)
	m.LoadWords(b.Address(m.File, bPointer), y...)
	m.Op("MOVD", m.Param(bit), spare[0])
	m.Op("CMP", a64.Imm(1), spare[0]) // C is the bit
	for _, out := range outputs {
		to := out.Address(m.File, outPointer)
		for i := 0; i < limbs; i += 2 {
			pair := spare[:min(2, limbs-i)]
			for j, r := range pair {
				m.Op("CSEL", a64.CS, x[i+j], y[i+j], r)
			}
			m.StoreWords(to.Plus(8*i), pair...)
		}
		x, y = y, x
	}
}

var pointers = []a64.R{outPointer, aPointer, bPointer}

func (m machine) Invoke(name string, operands ...Operand) {
	for i, o := range operands {
		if at := o.Address(m.File, pointers[i]); at != pointers[i].At(0) {
			m.Op("ADD", a64.Imm(at.Offset), at.Base, pointers[i])
		}
	}
	m.Call(name)
}

func (m machine) Define(name string, operands int) []Operand {
	m.Subroutine(name, backend.Field.Needs(backend.ARMScalar))
	var o []Operand
	for _, r := range pointers[:operands] {
		o = append(o, Operand{at: r.At(0)})
	}
	return o
}

// MostInlined inlines the formulas of four-limb fields, and no others. At about
// seven instructions a product, they take a few KiB of a 64 KiB cache.
func (machine) MostInlined() int { return 200 }
