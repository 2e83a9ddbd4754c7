package fieldx86

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// NewSaturated returns the emitter of a Solinas field, whose elements are in
// its [fieldspec.SaturatedLayout].
func NewSaturated(f *x86.File, field fieldspec.Field) Emitter {
	s := &saturated{SaturatedLayout: fieldspec.NewSaturatedLayout(field), f: f}
	if s.Narrow() {
		return mersenne{s}
	}
	return s
}

// saturated keeps a number as a slice of words, each a register or a frame
// slot. DX is the multiplier and is never allocated.
type saturated struct {
	fieldspec.SaturatedLayout
	f *x86.File
	registers
}

func (s *saturated) Limbs() int { return s.N }

// begin frees every register. BP is taken last, since using it costs a frame.
func (s *saturated) begin() {
	s.Pool = []reg.GPPhysical{
		reg.RSI, reg.RDI, reg.RAX, reg.RBX, reg.RCX,
		reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13, reg.R14, reg.RBP,
	}
}

// zero takes a register and clears it, along with CF and OF.
func (s *saturated) zero() reg.GPPhysical {
	r := s.Take()
	s.f.XORL(r.As32(), r.As32())
	return r
}

// open returns an element's words in memory, and the register that they need.
func (s *saturated) open(o Operand) (words []operand.Op, pointer operand.Op) {
	r := s.Take()
	base := o.Address(s.f, r)
	for i := range s.N {
		words = append(words, base.Offset(8*i))
	}
	return words, r
}

// spill moves the words of t below the given one to the frame, if a product
// does not fit in registers. The words from N-1 up always stay.
func (s *saturated) spill(t []operand.Op, below int) {
	if s.N <= 4 {
		return
	}
	for i, w := range t[:min(below, s.N-1)] {
		if operand.IsRegister(w) {
			t[i] = s.f.AllocLocal(8)
			s.f.MOVQ(w, t[i])
			s.release(w)
		}
	}
}

// firstRow sets t, which is one word longer than x, to DX·x.
func (s *saturated) firstRow(t, x []operand.Op) {
	t[0], t[1] = s.Take(), s.Take()
	s.f.MULXQ(x[0], t[0], t[1])
	lo, add := s.Take(), s.f.ADDQ
	for i := 1; i < len(x); i++ {
		t[i+1] = s.Take()
		s.f.MULXQ(x[i], lo, t[i+1])
		add(lo, t[i])
		add = s.f.ADCQ
	}
	s.f.ADCQ(operand.U8(0), t[len(x)])
	s.release(lo)
}

// addRow adds DX·x to t. Low halves go along CF and high halves along OF. If
// t is longer than x, its next word is new and receives the top of the sum;
// otherwise the sum must fit.
func (s *saturated) addRow(t, x []operand.Op) {
	zero := s.zero()
	lo := zero
	if len(s.Pool) > 2 {
		lo = s.Take()
	}
	hi := s.Take()
	for i := range x {
		if i > 0 {
			s.f.ADOXQ(hi, t[i])
		}
		s.f.MULXQ(x[i], lo, hi)
		s.f.ADCXQ(lo, t[i])
	}
	if len(t) > len(x) {
		if lo == zero {
			s.f.MOVL(operand.U32(0), zero.As32())
		}
		s.f.ADOXQ(zero, hi)
		s.f.ADCXQ(zero, hi)
		t[len(x)] = hi
	} else {
		s.release(hi)
	}
	s.release(zero)
	if lo != zero {
		s.release(lo)
	}
}

func (s *saturated) Mul(out, a, b Operand) {
	s.begin()
	x, xPointer := s.open(a)
	y, yPointer := s.open(b)
	t := make([]operand.Op, s.ProductWords())
	for i := range y {
		s.f.MOVQ(y[i], reg.RDX)
		if i == 0 {
			s.firstRow(t, x)
		} else {
			s.addRow(t[i:], x)
		}
		s.spill(t, i+1)
	}
	s.release(xPointer, yPointer)
	s.reduce(out, t)
}

// crossProducts sets t, from word 1 up, to the sum of each product of two
// different words of x.
func (s *saturated) crossProducts(t, x []operand.Op) {
	if s.N != 4 {
		for i := range s.N - 1 {
			s.f.MOVQ(x[i], reg.RDX)
			if i == 0 {
				s.firstRow(t[1:], x[1:])
			} else {
				s.addRow(t[2*i+1:], x[i+1:])
			}
			s.spill(t, 2*i+3)
		}
		return
	}

	// Five of the six products fall on consecutive words and share a chain.
	t[1] = s.Take()
	lo, hi, add := s.Take(), s.Take(), s.f.ADDQ
	for k, pair := range [][2]int{{0, 1}, {0, 2}, {0, 3}, {3, 1}, {3, 2}} {
		if pair[1] == 1 {
			s.f.MOVQ(x[pair[0]], reg.RDX)
		}
		t[k+2] = s.Take()
		if k == 0 {
			s.f.MULXQ(x[pair[1]], t[1], t[2])
			continue
		}
		s.f.MULXQ(x[pair[1]], lo, t[k+2])
		add(lo, t[k+1])
		add = s.f.ADCQ
	}
	s.f.ADCQ(operand.U8(0), t[6])
	s.f.MOVQ(x[1], reg.RDX)
	s.f.MULXQ(x[2], lo, hi)
	s.addWords(t[3:7], lo, hi)
	s.release(lo, hi)
}

func (s *saturated) Square(out, a Operand) {
	s.begin()
	x, pointer := s.open(a)
	t := make([]operand.Op, s.ProductWords())
	s.crossProducts(t, x)

	// Double along CF while adding the words' squares along OF.
	doubleAndAdd := func(w, square operand.Op) {
		r := w
		if operand.IsMem(w) {
			r = s.Take()
			s.f.MOVQ(w, r)
		}
		s.f.ADCXQ(r, r)
		s.f.ADOXQ(square, r)
		if operand.IsMem(w) {
			s.f.MOVQ(r, w)
			s.release(r)
		}
	}
	hi := s.zero()
	for i := range x {
		lo := s.Take()
		s.f.MOVQ(x[i], reg.RDX)
		s.f.MULXQ(reg.RDX, lo, hi)
		if i == 0 {
			t[0] = lo
			s.spill(t, 1)
		} else {
			doubleAndAdd(t[2*i], lo)
			s.release(lo)
		}
		if i < s.N-1 {
			doubleAndAdd(t[2*i+1], hi)
		}
	}
	if !s.Narrow() {
		top := s.Take()
		s.f.MOVL(operand.U32(0), top.As32())
		doubleAndAdd(top, hi)
		t[2*s.N-1] = top
	}
	s.release(hi, pointer)
	s.reduce(out, t)
}

// reduce stores the product t, after adding Wrap times its high words to its
// low ones.
func (s *saturated) reduce(out Operand, t []operand.Op) {
	high := slices.Clone(t[s.N:])
	s.f.MOVQ(saturatedImmediate(s.Wrap), reg.RDX)
	if !s.Narrow() {
		s.addRow(t[:s.N+1], high)
		s.release(high...)
		s.fold(out, t[:s.N+1])
		return
	}

	// Word N-1 is full. Its excess takes the place of a high half below word
	// 0, and leaves room for the row's end.
	top := t[s.N-1]
	carried := s.excess(top)
	zero := s.zero()
	for i, w := range high {
		hi := s.Take()
		s.f.MULXQ(w, w, hi)
		s.f.ADCXQ(t[i], w)
		s.f.ADOXQ(carried, w)
		s.release(t[i], carried)
		t[i], carried = w, hi
	}
	s.f.ADCXQ(zero, top)
	s.f.ADOXQ(carried, top)
	s.release(zero, carried)
	s.fold(out, t[:s.N])
}

// excess clears the bits of a top word from TopBits up, and returns C times
// their value. Unless the layout is narrow, they run on into a further word.
func (s *saturated) excess(top ...operand.Op) (q operand.Op) {
	if s.Narrow() {
		q = s.Take()
		s.f.MOVQ(top[0], q)
		s.f.SHRQ(operand.U8(s.TopBits), q)
		s.f.ANDQ(operand.U32(1<<s.TopBits-1), top[0])
		return q
	}
	q = top[1] // shifting through the carry is cheaper than SHLD on AMD
	s.f.ADDQ(top[0], top[0])
	s.f.ADCQ(q, q)
	s.f.SHRQ(operand.U8(1), top[0])
	s.f.IMUL3Q(operand.U32(s.C), q, q)
	return q
}

// fold brings t within the layout's bound and stores it. Unless the layout is
// narrow, t has a further small word.
func (s *saturated) fold(out Operand, t []operand.Op) {
	s.addWords(t[:s.N], s.excess(t[s.N-1:]...))
	s.store(out, t)
}

// addWords adds x to t, which may be longer.
func (s *saturated) addWords(t []operand.Op, x ...operand.Op) {
	saturatedChain(s.f.ADDQ, s.f.ADCQ, t, x)
}

// subWords subtracts x from t, which may be longer.
func (s *saturated) subWords(t []operand.Op, x ...operand.Op) {
	saturatedChain(s.f.SUBQ, s.f.SBBQ, t, x)
}

func saturatedChain(first, rest func(src, dst operand.Op), t, x []operand.Op) {
	for i, w := range t {
		switch {
		case i == 0:
			first(x[0], w)
		case i < len(x):
			rest(x[i], w)
		default:
			rest(operand.U8(0), w)
		}
	}
}

func (s *saturated) load(words ...operand.Op) (t []operand.Op) {
	for _, w := range words {
		r := s.Take()
		s.f.MOVQ(w, r)
		t = append(t, r)
	}
	return t
}

func (s *saturated) store(out Operand, t []operand.Op) {
	z, _ := s.open(out)
	for i := range z {
		s.f.MOVQ(t[i], z[i])
	}
}

// saturatedImmediate returns MOVQ's shortest operand for w.
func saturatedImmediate(w uint64) operand.Op {
	if short := int32(w); uint64(short) == w {
		return operand.I32(short)
	}
	return operand.U64(w)
}
