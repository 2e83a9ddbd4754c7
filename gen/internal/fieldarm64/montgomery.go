package fieldarm64

import (
	"math/bits"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
)

const ones = 1<<64 - 1

// montgomery emits arithmetic on x·R mod p, for R = 2^(64n).
type montgomery struct {
	numbers
	field fieldspec.Field
	n     int
	p     []uint64

	last result
}

// A result is a stored element whose words are also still in registers, until
// any instruction follows the store.
type result struct {
	element Operand
	words   []a64.R
	emitted int
}

// NewMontgomery returns the emitter for a Montgomery field of up to nine
// limbs. Its inputs must be below p, and its outputs are.
func NewMontgomery(f *a64.File, field fieldspec.Field) Emitter {
	n := field.Limbs64
	return &montgomery{numbers: numbers{f: f, productWords: 2 * n}, field: field, n: n, p: field.Split(64, field.Modulus)}
}

func (e *montgomery) Limbs() int { return e.n }

func (e *montgomery) start(name string) {
	e.f.Comment(name + " in " + e.field.Name)
	e.begin()
}

func (e *montgomery) store(out Operand, x []a64.R) {
	e.f.StoreWords(out.Address(e.f, outPointer), x...)
	e.last = result{out, x, e.f.Emitted()}
}

// holds reports whether the registers still hold a.
func (e *montgomery) holds(a Operand) bool {
	return e.last.emitted == e.f.Emitted() && a == e.last.element
}

// input takes registers that hold a. Finding it there saves a chain of
// operations the trip through memory.
func (e *montgomery) input(a Operand, pointer a64.R) []a64.R {
	if !e.holds(a) {
		return e.fetch(a.Address(e.f, pointer), e.n)
	}
	held := e.last.words
	e.Pool = slices.DeleteFunc(e.Pool, func(r a64.R) bool { return slices.Contains(held, r) })
	e.last = result{}
	return held
}

func (e *montgomery) inputs(a, b Operand) (x, y []a64.R) {
	if e.holds(b) {
		y = e.input(b, bPointer)
		return e.input(a, aPointer), y
	}
	x = e.input(a, aPointer)
	return x, e.input(b, bPointer)
}

func (e *montgomery) Mul(out, a, b Operand) {
	e.start("Multiplication")
	if e.holds(b) {
		a, b = b, a
	}
	x := e.input(a, aPointer)
	e.reduce(out, e.product(x, b.Address(e.f, bPointer)))
}

func (e *montgomery) Square(out, a Operand) {
	e.start("Squaring")
	e.reduce(out, e.square(a.Address(e.f, aPointer), e.n))
}

func (e *montgomery) Add(out, a, b Operand) {
	e.start("Addition")
	x, y := e.inputs(a, b)
	e.addReduced(x, y)
	e.store(out, x)
}

// addReduced sets x to x+y mod p, for a sum below 2p. It overwrites y.
func (e *montgomery) addReduced(x, y []a64.R) {
	e.chain("ADDS", "ADCS", x, y...)
	var top []a64.R
	if e.field.Bits() == 64*e.n {
		top = append(top, e.carry())
	}

	e.f.Comment("Subtract p unless that borrows")
	sub := "SUBS"
	for i, word := range e.p {
		if word == 0 {
			e.f.Op(sub, a64.ZR, x[i], y[i])
		} else {
			e.f.Op("MOVD", a64.Word(word), y[i])
			e.f.Op(sub, y[i], x[i], y[i])
		}
		sub = "SBCS"
	}
	e.chain(sub, sub, top)
	for i := range x {
		e.f.Op("CSEL", a64.CC, x[i], y[i], x[i])
	}
}

func (e *montgomery) Sub(out, a, b Operand) {
	e.start("Subtraction")
	x, y := e.inputs(a, b)
	e.chain("SUBS", "SBCS", x, y...)
	e.ReuseLast(y...)
	mask := e.Take()
	e.f.Op("SBC", a64.ZR, a64.ZR, mask)

	e.f.Comment("Add p if that borrowed")
	e.chain("ADDS", "ADCS", x, e.maskedModulus(mask)...)
	e.store(out, x)
}

// Half adds p to an odd element, and shifts the even sum.
func (e *montgomery) Half(out, a Operand) {
	e.start("Halving")
	x, mask := e.input(a, aPointer), e.Take()
	e.f.Op("TST", a64.Imm(1), x[0])
	e.f.Op("CSETM", a64.NE, mask)
	e.chain("ADDS", "ADCS", x, e.maskedModulus(mask)...)
	for i, above := range append(slices.Clone(x[1:]), e.carry()) {
		e.f.Op("EXTR", a64.Imm(1), x[i], above, x[i])
	}
	e.store(out, x)
}

// maskedModulus returns the words of p AND mask.
func (e *montgomery) maskedModulus(mask a64.R) []a64.R {
	masked := make([]a64.R, e.n)
	for i, word := range e.p {
		switch {
		case word == 0:
			masked[i] = a64.ZR
		case word == ones:
			masked[i] = mask
		case bits.OnesCount64(word^bits.RotateLeft64(word, 1)) == 2: // AND encodes one run of ones
			masked[i] = e.Take()
			e.f.Op("AND", a64.Word(word), mask, masked[i])
		default:
			masked[i] = e.constant(word)
			e.f.Op("AND", mask, masked[i], masked[i])
		}
	}
	return masked
}
