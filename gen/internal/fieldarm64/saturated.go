package fieldarm64

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
)

// NewSaturated returns the emitter of a Solinas field, whose elements are in
// its [fieldspec.SaturatedLayout].
func NewSaturated(f *a64.File, field fieldspec.Field) Emitter {
	s := &saturated{SaturatedLayout: fieldspec.NewSaturatedLayout(field)}
	s.numbers = numbers{f: f, productWords: s.ProductWords()}
	if s.Narrow() {
		return mersenne{s}
	}
	return s
}

type saturated struct {
	fieldspec.SaturatedLayout
	numbers
}

func (s *saturated) Limbs() int { return s.N }

func (s *saturated) Mul(out, a, b Operand) {
	s.begin()
	x := s.fetch(a.Address(s.f, aPointer), s.N)
	s.reduce(out, s.product(x, b.Address(s.f, bPointer)))
}

func (s *saturated) Square(out, a Operand) {
	s.begin()
	s.reduce(out, s.square(a.Address(s.f, aPointer), s.N))
}

// reduce stores the product t, after adding Wrap times its high words to its
// low ones. Modulo 2^k - 1, that is to add its bits from k up to those below.
func (s *saturated) reduce(out Operand, t []a64.R) {
	low, high := t[:s.N:s.N], t[s.N:]
	if !s.Narrow() {
		s.fold(out, s.addRow(low, high, s.constant(s.Wrap)))
		return
	}
	upper := append(s.TakeN(1), high...)
	s.shiftRight(upper, t[s.N-1:], s.TopBits)
	s.f.Op("AND", a64.Imm(1<<s.TopBits-1), low[s.N-1], low[s.N-1])
	s.chain("ADDS", "ADCS", low, upper...)
	s.fold(out, low)
}

// excess clears the bits of a top word from TopBits up, and returns C times
// their value. Unless the layout is narrow, they run on into a further word.
// C has few bits, and shifted additions take less time than a multiplication.
func (s *saturated) excess(top ...a64.R) a64.R {
	q := s.Take()
	s.f.Op("LSR", a64.Imm(s.TopBits), top[0], q)
	s.f.Op("AND", a64.Word(1<<s.TopBits-1), top[0], top[0])
	if !s.Narrow() {
		s.f.Op("ADD", top[1].LSL(64-s.TopBits), q, q)
	}
	product := q
	for rest := s.C - 1; rest != 0; rest &= rest - 1 {
		s.f.Op("ADD", q.LSL(bits.TrailingZeros64(rest)), product, top[1])
		product = top[1]
	}
	return product
}

// fold brings t within the layout's bound and stores it. Unless the layout is
// narrow, t has a further small word.
func (s *saturated) fold(out Operand, t []a64.R) {
	s.chain("ADDS", "ADCS", t[:s.N], s.excess(t[s.N-1:]...))
	s.f.StoreWords(out.Address(s.f, outPointer), t[:s.N]...)
}
