// Package asm says what the assembly functions of a package do with their
// inputs: where each one ends up, and which instructions leak it.
//
// An architecture's table turns instructions into the steps of package effect.
// These are interpreted to a fixed point over the control-flow graph. A value is
// the set of inputs that it depends on, the objects that it may point into, and
// bounds on its offset there. Registers and the stack are followed instruction by
// instruction. Other memory is laid out from its Go type, field by field, and a
// store to it is taken to be visible to every load.
//
// The analysis assumes that the code is memory safe, so that a pointer stays in
// the object that it was derived from, and that registers hold no secret on
// entry. What it cannot follow leaks every input: an unknown instruction, a
// computed jump, a call that leaves the package's assembly or recurses, and a
// body for an architecture that has no table. A store to unidentified memory
// leaks what is stored.
//
// A count of bits leaks, in a general or a vector register, as does the mask of
// PDEP and PEXT.
package asm
