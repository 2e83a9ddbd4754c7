package poly1305

import (
	"math/big"
	"strconv"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// mask(i) is the shape of a word of s.
var mask = &term.Func{Name: "s", Width: 64}

// requireTag refuses unless two words are the present accumulator's least residue plus s, modulo 2^128.
func (a *accumulator) requireTag(tag []*term.Term) {
	name, s := a.Get(a.name), a.steps
	shapes := [2]*term.Term(s.translate(tag, func(t *term.Term) *term.Term {
		if t.Func == limb && t.A == name && t.B.Op == term.Const {
			return s.Call(limb, s.Const(64, t.B.K))
		}
		for i := range 2 {
			// Only a hint: a word of the keystream is two of ChaCha's.
			if t.Op == term.Concat && t.Width == 64 && t.A.Width == 32 && a.isKey(t, 2+i) {
				return s.Call(mask, s.Const(64, uint64(i)))
			}
		}
		if isLeaf(t) {
			a.Refuse("value: the tag depends on more than the accumulator and s")
		}
		return nil
	}))
	if !s.tags[shapes] {
		if err := sym.Cases("", func(m *sym.Machine) { s.proveTag(m, shapes) }); err != nil {
			refuse(a.Machine, err)
		}
		s.tags[shapes] = true
	}
}

// proveTag is run for each way that the tag's selections can go.
func (s *steps) proveTag(m *sym.Machine, tag [2]*term.Term) {
	pair := layout([]int{0, 64}, 1<<64-1, 1<<64-1)
	e := cases{m, map[*term.Term]*sym.Value{}}
	input := func(f *term.Func, l sym.Layout) *sym.Value {
		limbs := m.Input(l)
		for i, v := range limbs {
			e.values[s.Call(f, s.Const(64, uint64(i)))] = v
		}
		return m.Number(limbs, l)
	}
	residue, key := input(limb, words.layout()), input(mask, pair)
	got := m.Number([]*sym.Value{e.value(tag[0]), e.value(tag[1])}, pair)

	p := spec.Poly1305Prime
	greatest := new(big.Int).Sub(p, big.NewInt(1))
	if !m.Within(residue, greatest) {
		if residue = m.Sub(residue, m.Const(p)); !m.Within(residue, greatest) {
			m.Fail("bound: the tag is made from a number that may not be below 2^130 - 5")
		}
	}
	if _, ok := m.Divisible(m.Sub(got, m.Add(residue, key)), pow2(128)); !ok {
		m.Fail("congruence: the tag is not the reduced accumulator plus s")
	}
}

// cases gives each shape its exact value, in the present case of a sym machine.
type cases struct {
	*sym.Machine
	values map[*term.Term]*sym.Value
}

func (e cases) value(t *term.Term) *sym.Value {
	if t == nil {
		return e.Uint(0)
	} else if v := e.values[t]; v != nil {
		return v
	}
	x, y, z := e.value(t.A), e.value(t.B), e.value(t.C)
	e.At(strconv.Itoa(t.Line))
	var v *sym.Value
	switch t.Op {
	case term.Const:
		v = e.Uint(t.K)
	case term.Slice:
		v, _ = e.Split(x, int(t.K))
		v = e.Wrap(v, t.Width)
	case term.Concat:
		v = e.Add(x, e.Shl(y, t.A.Width))
	case term.Add, term.AddCarry:
		v, _ = e.AddCarry(x, y, z, t.Width)
	case term.Carry:
		_, v = e.AddCarry(x, y, z, t.A.Width)
	case term.Borrow:
		_, v = e.SubBorrow(x, y, z, t.A.Width)
	case term.IsZero: // of a bit
		v = e.Select(x, e.Uint(1), e.Uint(0))
	case term.Xor:
		v = e.Xor(x, y)
	case term.Select:
		v = e.Select(x, z, y)
	default:
		e.Fail("not understood: this operation on the tag")
	}
	e.values[t] = v
	return v
}
