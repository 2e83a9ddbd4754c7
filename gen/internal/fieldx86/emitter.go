// Package fieldx86 emits field arithmetic for amd64 with MULX and ADX. It never
// uses R15, which the linker takes for reaching global data in a shared object.
package fieldx86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/internal/formula"
	"github.com/ctcrypto/ctcrypto/gen/internal/fuse"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// The types of package fuse, on amd64.
type (
	Emitter = fuse.Emitter[Operand]
	Term    = fuse.Term[Operand]
)

// registers are those that the current operation may take.
type registers struct{ fuse.Pool[reg.GPPhysical] }

// release frees those of the words that are in registers.
func (p *registers) release(words ...operand.Op) {
	for _, w := range words {
		if r, ok := w.(reg.GPPhysical); ok {
			p.ReuseFirst(r)
		}
	}
}

// An Operand locates an element without holding a register.
type Operand struct {
	slot     operand.Mem // the element, or a pointer to it
	indirect bool
	offset   int
}

// Skip is the element that many limbs further on.
func (o Operand) Skip(limbs int) Operand {
	o.offset += 8 * limbs
	return o
}

// Address returns the address of the lowest limb, loading a pointer into
// scratch if it needs one. It leaves the flags alone.
func (o Operand) Address(f *x86.File, scratch reg.Register) operand.Mem {
	if !o.indirect {
		return o.slot.Offset(o.offset)
	}
	f.MOVQ(o.slot, scratch)
	return operand.Mem{Base: scratch, Disp: o.offset}
}

// Kernels emits [fuse.Operations] for a Montgomery field.
func Kernels(f *x86.File, field fieldspec.Field) {
	fuse.Operations(machine{f}, NewMontgomery(f, field))
}

// Fuse emits [fuse.Formulas].
func Fuse(f *x86.File, field fieldspec.Field, formulas ...*formula.Formula) {
	e := NewMontgomery
	if field.Kind != fieldspec.Montgomery {
		e = NewSaturated
	}
	fuse.Formulas(machine{f}, e(f, field), field, formulas...)
}
