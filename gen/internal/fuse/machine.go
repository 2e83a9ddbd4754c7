// Package fuse makes kernels of field operations, for any architecture.
//
// An operation goes from memory to memory and needs nothing in registers, so a
// formula's kernel is several of them emitted into one function. The type
// parameter O is an architecture's way to locate an element.
package fuse

import "fmt"

// An Operand locates an element without holding a register.
type Operand[O any] interface {
	// Skip is the element that many limbs further on, such as a point's next
	// coordinate.
	Skip(limbs int) O
}

// An Emitter appends one field's operations to the current function of its
// file. Each is straight-line code that reads all of its inputs before it
// writes out, so operands may coincide. It may grow the frame, and overwrite
// the flags and the general registers.
type Emitter[O Operand[O]] interface {
	Limbs() int // 64-bit words in an element
	Mul(out, a, b O)
	Square(out, a O)
	Add(out, a, b O)
	Sub(out, a, b O)
}

// A Term is a small multiple of an element.
type Term[O Operand[O]] struct {
	Coefficient int
	Operand     O
}

// A Summer is an [Emitter] that adds up small multiples with one reduction.
type Summer[O Operand[O]] interface {
	// Sum reports false, having emitted nothing, if the terms do not suit it.
	Sum(out O, terms []Term[O]) bool
}

// A Halver is an [Emitter] that divides by two without a multiplication.
type Halver[O Operand[O]] interface {
	Half(out, a O)
}

// A Machine is an assembly file, with the operations that are the same in
// every field.
type Machine[O Operand[O]] interface {
	Kernel(name, signature string) // starts a function
	Comment(text string)
	Ret()

	Pointee(param string) O                 // what a pointer parameter names
	Temporary(limbs int) O                  // in the frame
	Constant(name string, words []uint64) O // read-only

	Copy(limbs int, out, a O)

	// Choose sets the first output to a if the parameter named bit is 1, and to
	// b if it is 0. A second output receives the other. Outputs may be inputs.
	Choose(limbs int, bit string, a, b O, outputs ...O)

	// Invoke calls a subroutine on its output and inputs. Define starts one, and
	// returns those.
	Invoke(name string, operands ...O)
	Define(name string, operands int) []O

	// MostInlined is the most word products that a kernel holds. One with more
	// calls subroutines for them.
	MostInlined() int
}

// Operations emits mulKernel, squareKernel, addKernel and subKernel, on pointers
// to arrays.
func Operations[O Operand[O]](m Machine[O], e Emitter[O]) {
	binary := func(name string, emit func(out, a, b O)) {
		m.Kernel(name, fmt.Sprintf("func(out, a, b *[%d]uint64)", e.Limbs()))
		emit(m.Pointee("out"), m.Pointee("a"), m.Pointee("b"))
		m.Ret()
	}
	binary("mulKernel", e.Mul)
	m.Kernel("squareKernel", fmt.Sprintf("func(out, a *[%d]uint64)", e.Limbs()))
	e.Square(m.Pointee("out"), m.Pointee("a"))
	m.Ret()
	binary("addKernel", e.Add)
	binary("subKernel", e.Sub)
}
