// Package fieldarm64 emits field arithmetic for arm64.
package fieldarm64

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/internal/formula"
	"github.com/ctcrypto/ctcrypto/gen/internal/fuse"
)

// The types of package fuse, on arm64.
type (
	Emitter = fuse.Emitter[Operand]
	Term    = fuse.Term[Operand]
)

// A subroutine receives its pointers in these registers, and every operation
// reaches its operands through them. One that is done with an input may reuse
// that input's register.
const (
	outPointer a64.R = iota
	aPointer
	bPointer
)

// An Operand locates an element.
type Operand struct {
	pointer a64.Operand // what MOVD loads the base from, or nil if at has it
	at      a64.Mem
}

// Skip is the element that many limbs further on.
func (o Operand) Skip(limbs int) Operand {
	o.at.Offset += 8 * limbs
	return o
}

// farthest is the last offset from which LDP and STP reach nine limbs.
const farthest = 504 - 8*8

// Address returns the address of the lowest limb, using scratch if it needs a
// register. It leaves the flags alone.
func (o Operand) Address(f *a64.File, scratch a64.R) a64.Mem {
	switch {
	case o.pointer != nil:
		f.Op("MOVD", o.pointer, scratch)
		return scratch.At(o.at.Offset)
	case o.at.Offset > farthest:
		f.Op("ADD", a64.Imm(o.at.Offset), o.at.Base, scratch)
		return scratch.At(0)
	}
	return o.at
}

// Kernels emits [fuse.Operations] for a Montgomery field.
func Kernels(f *a64.File, field fieldspec.Field) {
	fuse.Operations(machine{f}, NewMontgomery(f, field))
}

// Fuse emits [fuse.Formulas].
func Fuse(f *a64.File, field fieldspec.Field, formulas ...*formula.Formula) {
	e := NewMontgomery
	if field.Kind != fieldspec.Montgomery {
		e = NewSaturated
	}
	fuse.Formulas(machine{f}, e(f, field), field, formulas...)
}
