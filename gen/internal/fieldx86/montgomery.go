package fieldx86

import (
	"slices"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// The registers with a fixed job. All others but R15 are taken as needed.
var (
	factor = reg.RDX // MULX's implicit operand
	low    = reg.RAX
	high   = reg.RBX
)

const zero = operand.U8(0)

// montgomery emits arithmetic on x·R mod p, for R = 2^(64n). Multiplying and
// squaring share a reduction step that is chosen by the prime's shape.
type montgomery struct {
	*x86.File
	field fieldspec.Field
	n     int
	p     []uint64

	registers

	frame      operand.Mem // 2n words that a function's operations share
	frameOwner *ir.Function

	last result
}

// A result is a stored element whose words are also still in registers, until
// any instruction follows the store.
type result struct {
	element Operand
	words   []operand.Op
	store   *ir.Instruction
}

// NewMontgomery returns the emitter for a Montgomery field of up to nine
// limbs. Its inputs must be below p, and its outputs are.
func NewMontgomery(f *x86.File, field fieldspec.Field) Emitter {
	return &montgomery{File: f, field: field, n: field.Limbs64, p: field.Split(64, field.Modulus)}
}

func (e *montgomery) Limbs() int { return e.n }

// begin frees every register. BP comes last, since using it costs a frame.
func (e *montgomery) begin(name string) {
	e.Comment(name + " in " + e.field.Name)
	e.Pool = []reg.GPPhysical{
		reg.RSI, reg.RDI, reg.RCX, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14, reg.RBP,
	}
}

func (e *montgomery) function() *ir.Function {
	file, err := e.Result()
	output.Check(err)
	functions := file.Functions()
	return functions[len(functions)-1]
}

// slot returns word i of the current function's scratch space.
func (e *montgomery) slot(i int) operand.Mem {
	if current := e.function(); current != e.frameOwner {
		e.frame, e.frameOwner = e.AllocLocal(16*e.n), current
	}
	return e.frame.Offset(8 * i)
}

// limbsAt returns the n words at an address.
func limbsAt(address operand.Mem, n int) []operand.Op {
	words := make([]operand.Op, n)
	for i := range words {
		words[i] = address.Offset(8 * i)
	}
	return words
}

// constant returns words in read-only memory.
func (e *montgomery) constant(name string, words ...uint64) []operand.Op {
	return limbsAt(e.Const(e.field.Name+name, x86.Words(words...)), len(words))
}

func (e *montgomery) modulus() []operand.Op { return e.constant("Modulus", e.p...) }

// load brings into registers those of the words that are in memory.
func (e *montgomery) load(words []operand.Op) []operand.Op {
	for i, w := range words {
		if operand.IsMem(w) {
			words[i] = e.Take()
			e.MOVQ(w, words[i])
		}
	}
	return words
}

func (e *montgomery) store(out Operand, x []operand.Op) {
	for i, w := range limbsAt(out.Address(e.File, low), e.n) {
		e.MOVQ(x[i], w)
	}
	code := e.function().Instructions()
	e.last = result{out, x, code[len(code)-1]}
}

// holds reports whether the registers still hold a.
func (e *montgomery) holds(a Operand) bool {
	code := e.function().Instructions()
	return len(code) > 0 && code[len(code)-1] == e.last.store && a == e.last.element
}

// fetch takes registers that hold a. Finding it there saves a chain of
// additions the trip through memory.
func (e *montgomery) fetch(a Operand) []operand.Op {
	if !e.holds(a) {
		return e.load(limbsAt(a.Address(e.File, low), e.n))
	}
	e.Pool = slices.DeleteFunc(e.Pool, func(r reg.GPPhysical) bool {
		return slices.Contains(e.last.words, operand.Op(r))
	})
	return e.last.words
}

// chain applies first to the lowest words of y and x, and rest to the others.
func chain(first, rest func(y, x operand.Op), y, x []operand.Op) {
	first(y[0], x[0])
	for i := 1; i < len(x); i++ {
		rest(y[i], x[i])
	}
}

func (e *montgomery) Add(out, a, b Operand) {
	e.begin("Addition")
	if e.holds(b) {
		a, b = b, a
	}
	x := e.fetch(a)
	e.addReduced(x, limbsAt(b.Address(e.File, low), e.n))
	e.store(out, x)
}

// addReduced sets x to x+y mod p, for a sum below 2p. It releases y.
func (e *montgomery) addReduced(x, y []operand.Op) {
	overflows := e.field.Bits() == 64*e.n
	if overflows {
		e.XORQ(high, high)
	}
	chain(e.ADDQ, e.ADCQ, y, x)
	if overflows {
		e.ADCQ(zero, high)
	}
	e.release(y...)
	e.release(low, factor)

	e.Comment("Subtract p unless that borrows")
	sum := make([]operand.Op, e.n)
	for i := range sum {
		if len(e.Pool) > 0 {
			sum[i] = e.Take()
		} else {
			sum[i] = e.slot(i)
		}
		e.MOVQ(x[i], sum[i])
	}
	chain(e.SUBQ, e.SBBQ, e.modulus(), x)
	if overflows {
		e.SBBQ(zero, high)
	}
	for i := range x {
		e.CMOVQCS(sum[i], x[i])
	}
}

func (e *montgomery) Sub(out, a, b Operand) {
	e.begin("Subtraction")
	mask := high
	var y []operand.Op
	if e.holds(b) && a != b && 2*e.n <= len(e.Pool) {
		y = e.fetch(b)
	}
	x := e.fetch(a)
	if y == nil {
		y = limbsAt(b.Address(e.File, low), e.n)
	}
	e.XORQ(mask, mask)
	chain(e.SUBQ, e.SBBQ, y, x)
	e.release(y...)
	e.SBBQ(mask, mask)

	e.Comment("Add p if that borrowed")
	chain(e.ADDQ, e.ADCQ, e.maskedModulus(mask), x)
	e.store(out, x)
}

// Half adds p to an odd element, and shifts the even sum. It goes from the
// lowest word up, the order in which gen/prove takes registers for an element.
func (e *montgomery) Half(out, a Operand) {
	e.begin("Halving")
	mask := high
	x := e.fetch(a)
	e.MOVQ(x[0], mask)
	e.ANDQ(operand.U8(1), mask)
	e.NEGQ(mask)
	masked := e.maskedModulus(mask)
	e.XORQ(low, low)
	chain(e.ADDQ, e.ADCQ, masked, x)
	e.ADCQ(zero, low)
	for i, above := range append(slices.Clone(x[1:]), low) {
		e.SHRQ(operand.U8(1), above, x[i])
	}
	e.store(out, x)
}

// maskedModulus returns the words of p AND mask. AND overwrites the carry, so
// every word is masked before any is added.
func (e *montgomery) maskedModulus(mask reg.GPPhysical) []operand.Op {
	masked := e.modulus()
	for i, word := range e.p {
		switch {
		case word == 0:
			masked[i] = zero
		case word == 1<<64-1:
			masked[i] = mask
		case len(e.Pool) > 0:
			e.load(masked[i : i+1])
			e.ANDQ(mask, masked[i])
		default:
			e.MOVQ(masked[i], low)
			e.ANDQ(mask, low)
			masked[i] = e.slot(i)
			e.MOVQ(low, masked[i])
		}
	}
	return masked
}
