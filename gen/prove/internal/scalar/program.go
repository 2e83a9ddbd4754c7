package scalar

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Words is a machine that computes on 64-bit words, which it represents as V.
type Words[V any] interface {
	At(pos string)
	Fail(format string, args ...any)
	Uint(c uint64) *V
	Add64(x, y, carry *V) (sum, carryOut *V)
	Sub64(x, y, borrow *V) (difference, borrowOut *V)
	Mul64(x, y *V) (hi, lo *V)
	Mask64(bit *V) *V
	Select(bit, ifZero, ifOne *V) *V // which fails unless bit is 0 or 1
}

// Bits is a machine that can also follow parts of words.
type Bits[V any] interface {
	Field(x *V, low, width int) *V
	Join(low, high *V, at int) *V
	Bitwise(op term.Op, x, y *V) *V
}

// A Program is the terms that some results need, in the order that a kernel computed them.
type Program struct {
	Inputs []*term.Term // in the order of their first uses

	terms, results []*term.Term
	pos            map[int]string // by line
}

// Compile returns the program for some results, whose inputs are the terms that isInput accepts.
func Compile(file string, results []*term.Term, isInput func(*term.Term) bool) *Program {
	p, seen := &Program{results: results, pos: map[int]string{}}, map[*term.Term]bool{nil: true}
	for todo := slices.Clone(results); len(todo) > 0; {
		t := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; seen[t] || isInput(t) || t.Op == term.Input || t.Op == term.Load {
			continue
		}
		seen[t], p.terms = true, append(p.terms, t)
		if p.pos[t.Line] == "" {
			p.pos[t.Line] = fmt.Sprintf("%s:%d", file, t.Line)
		}
		a, b, c := operands(t)
		todo = append(todo, a, b, c)
	}
	slices.SortFunc(p.terms, func(s, t *term.Term) int { return int(s.ID) - int(t.ID) })
	use := func(all ...*term.Term) {
		for _, t := range all {
			if !seen[t] && isInput(t) {
				seen[t], p.Inputs = true, append(p.Inputs, t)
			}
		}
	}
	for _, t := range p.terms {
		use(operands(t))
	}
	use(results...)
	return p
}

func negates(t *term.Term) bool { return t.Op == term.Xor && t.Width == 1 && t.B.Is(1) }

// operands returns t's. A selection goes by the word that its condition negates or compares with zero.
func operands(t *term.Term) (a, b, c *term.Term) {
	a, b, c = t.A, t.B, t.C
	if t.Op == term.Select && negates(a) {
		a, b, c = a.A, c, b
	}
	if t.Op == term.Select && a.Op == term.IsZero {
		a, b, c = a.A, c, b
	}
	return a, b, c
}

// An evaluation gives each term the number that it is, read with no sign.
type evaluation[V any] struct {
	Words[V]
	values map[*term.Term]*V
	pairs  map[operation][2]*V // so that a sum and its carry, or the halves of a product, are one operation
}

type operation struct {
	op      term.Op
	a, b, c *term.Term
}

// Run returns a program's results on a machine, given its inputs. A nil input is undefined.
func Run[V any](p *Program, m Words[V], inputs []*V) []*V {
	e := evaluation[V]{m, make(map[*term.Term]*V, len(p.terms)), map[operation][2]*V{}}
	for i, t := range p.Inputs {
		e.values[t] = inputs[i]
	}
	for _, t := range p.terms {
		m.At(p.pos[t.Line])
		e.values[t] = e.compute(t)
	}
	results := make([]*V, len(p.results))
	for i, t := range p.results {
		results[i] = e.of(t)
	}
	return results
}

func (e evaluation[V]) of(t *term.Term) *V {
	v := e.values[t]
	if v == nil && t.Width > 64 {
		e.Fail("not understood: an operand of more than 64 bits")
	} else if v == nil {
		e.Fail("a register, a flag or a word of memory is undefined here")
	}
	return v
}

// pair returns the low word of a sum, a difference or a product, and the rest of it.
func (e evaluation[V]) pair(op term.Op, t *term.Term) (low, high *V) {
	o := operation{op, t.A, t.B, t.C}
	if op != term.Sub && o.a.ID > o.b.ID {
		o.a, o.b = o.b, o.a
	}
	if t.Op == term.Product && t.A.Width != 64 {
		o.op = term.Product // which a narrow Mul is not
	}
	if o.c != nil && o.c.Is(0) {
		o.c = nil
	}
	if known, ok := e.pairs[o]; ok {
		return known[0], known[1]
	}
	x, y, width := e.of(t.A), e.of(t.B), t.A.Width
	bit := func() *V {
		if o.c == nil {
			return e.Uint(0)
		}
		return e.of(o.c)
	}
	switch {
	case o.op == term.Mul && width == 64, o.op == term.Product:
		high, low = e.Mul64(x, y)
	case op == term.Sub && width == 64:
		low, high = e.Sub64(x, y, bit())
	case op == term.Add:
		if low, high = e.Add64(x, y, bit()); width < 64 {
			low, high = e.bits().Field(low, 0, width), e.bits().Field(low, width, 1)
		}
	default:
		e.Fail("not understood: a product or a difference of %d bits", width)
	}
	e.pairs[o] = [2]*V{low, high}
	return low, high
}

func (e evaluation[V]) bits() Bits[V] {
	b, ok := e.Words.(Bits[V])
	if !ok {
		e.Fail("not understood: an operation on parts of words")
	}
	return b
}

func (e evaluation[V]) field(x *V, low, width int) *V {
	if width == 64 {
		return x
	}
	return e.bits().Field(x, low, width)
}

var arithmetic = map[term.Op]term.Op{
	term.Add: term.Add, term.AddCarry: term.Add, term.Carry: term.Add,
	term.Sub: term.Sub, term.SubBorrow: term.Sub, term.Borrow: term.Sub,
	term.Mul: term.Mul, term.Product: term.Mul,
}

func (e evaluation[V]) compute(t *term.Term) *V {
	switch a, b, c := operands(t); {
	case t.Op == term.Const:
		return e.Uint(t.K)
	case t.Op == term.Linear:
		e.Fail("not understood: an address is used as a number")
	case t.Op == term.Product && t.Width > 64: // only its slices have values
		e.pair(term.Mul, t)
		return nil
	case t.Op == term.Carry || t.Op == term.Borrow:
		_, bit := e.pair(arithmetic[t.Op], t)
		return bit
	case arithmetic[t.Op] != 0:
		low, _ := e.pair(arithmetic[t.Op], t)
		return low
	case t.Width > 64:
	case t.Op == term.Slice && a.Op == term.Product && a.Width > 64:
		low, high := e.pair(term.Mul, a)
		k := int(t.K)
		if k >= 64 {
			return e.field(high, k-64, t.Width)
		} else if k+t.Width <= 64 {
			return e.field(low, k, t.Width)
		}
		return e.bits().Join(e.field(low, k, 64-k), e.field(high, 0, k+t.Width-64), 64-k)
	case t.Op == term.Slice:
		return e.field(e.of(a), int(t.K), t.Width)
	case t.Op == term.Concat && b.Is(0):
		return e.of(a)
	case t.Op == term.Concat:
		return e.bits().Join(e.of(a), e.of(b), a.Width)
	case t.Op == term.SignExtend && a.Width == 1:
		return e.field(e.Mask64(e.of(a)), 0, t.Width)
	case t.Op == term.Select:
		return e.Select(e.of(a), e.of(c), e.of(b))
	case t.Op == term.IsZero:
		return e.Select(e.of(a), e.Uint(1), e.Uint(0))
	case negates(t):
		complement, _ := e.Sub64(e.Uint(1), e.of(a), e.Uint(0))
		return complement
	case t.Op == term.And || t.Op == term.Or || t.Op == term.Xor:
		return e.bits().Bitwise(t.Op, e.of(a), e.of(b))
	}
	e.Fail("not understood: this operation on numbers")
	return nil
}
