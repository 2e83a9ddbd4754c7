package poly1305

import (
	"fmt"
	"math/big"
	"strconv"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/factor"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A shape is a term whose leaves are the same at every position: limb(i) of the accumulator
// before, clamped(i) for a word of r, and Loads of message, which starts at the position.
var (
	clamped = &term.Func{Name: "r", Width: 64}
	message = &term.Func{Name: "message"}
	list    = &term.Func{Name: "list", Width: 64}
)

// maxStep is the most bytes that may be absorbed between two labels.
const maxStep = 1024

// steps makes shapes, and remembers which are proved.
type steps struct {
	term.Builder
	proved map[step]bool
	tags   map[[2]*term.Term]bool
}

type step struct {
	from, to form
	absorbed int
	limbs    *term.Term // a list
}

func newSteps() *steps { return &steps{proved: map[step]bool{}, tags: map[[2]*term.Term]bool{}} }

// isLeaf reports whether t, which is no constant, is more than an operation on its operands.
func isLeaf(t *term.Term) bool { return t.A == nil || t.Func != nil || t.Op == term.Pick }

// translate returns the shapes of some terms, given those of their leaves and nil for the rest.
func (s *steps) translate(terms []*term.Term, leaf func(*term.Term) *term.Term) (shapes []*term.Term) {
	done := make(map[*term.Term]*term.Term, 64)
	var shape func(t *term.Term) *term.Term
	shape = func(t *term.Term) *term.Term {
		u := done[t]
		if u != nil {
			return u
		} else if t.Op == term.Const {
			return s.Const(t.Width, t.K)
		}
		if u = leaf(t); u == nil {
			u = s.Remake(t, func(operand *term.Term) *term.Term {
				operand = shape(operand)
				s.Line = t.Line
				return operand
			})
		}
		done[t] = u
		return u
	}
	for _, t := range terms {
		shapes = append(shapes, shape(t))
	}
	return shapes
}

// prove proves that some limbs hold, in one form, the accumulator that absorbing
// some bytes makes of one in another.
func (s *steps) prove(from, to form, absorbed int, limbs []*term.Term) error {
	key := step{from, to, absorbed, s.Const(64, 0)}
	for _, t := range limbs {
		key.limbs = s.Call(list, t, key.limbs)
	}
	if s.proved[key] {
		return nil
	}
	err := factor.Run("", spec.Poly1305Prime, func(m *factor.Machine) {
		n, r := newNumbers(m), variable("r", 0)
		clamp := spec.Poly1305Clamp
		key := m.Input(layout([]int{0, 66}, clamp[0], clamp[1]>>2), r)
		n.values[s.Call(clamped, s.Const(64, 0))] = key[0]
		n.values[s.Call(clamped, s.Const(64, 1))] = m.Scale(key[1], big.NewInt(4))

		want := from.sum(r, func(lane int) modpoly.Poly {
			for i, v := range m.Input(from.layout(), variable("h", lane)) {
				n.values[s.Call(limb, s.Const(64, uint64(from.index(lane, i))))] = v
			}
			return variable("h", lane)
		})
		lag := forms[from].lag
		for at := 0; at < absorbed; at += 16 {
			block := variable("m", at)
			n.addBytes(min(16, absorbed-at), block)
			if lag == 0 {
				want = spec.Poly1305Block(want, block, r)
			} else { // the accumulator is already multiplied by r
				want, lag = want.Plus(spec.Poly1305Block(modpoly.Zero(spec.Poly1305Prime), block, r)), 0
			}
		}
		if lag > forms[to].lag {
			m.Fail("not understood: the lanes are summed with no further block")
		}
		want = timesPower(want, r, forms[to].lag-lag)

		got := to.sum(r, func(lane int) modpoly.Poly {
			var values []*factor.Value
			for i, most := range to.layout().Limb {
				t := limbs[to.index(lane, i)]
				values = append(values, n.value(t))
				m.At(strconv.Itoa(t.Line))
				if _, hi := values[i].Range(); hi.Cmp(most) > 0 {
					m.Fail("bound: limb %d of the accumulator may exceed %#x", i, most)
				}
			}
			return m.Polynomial(values, to.layout())
		})
		if !got.Equal(want) {
			m.Fail("congruence: the accumulator is not Poly1305's after %d more bytes", absorbed)
		}
	})
	s.proved[key] = err == nil
	return err
}

func variable(name string, i int) modpoly.Poly {
	return modpoly.Var(spec.Poly1305Prime, fmt.Sprint(name, i))
}

func timesPower(x, r modpoly.Poly, power int) modpoly.Poly {
	for range power {
		x = x.Times(r)
	}
	return x
}

// sum returns what a form's lanes stand for.
func (f form) sum(r modpoly.Poly, number func(lane int) modpoly.Poly) modpoly.Poly {
	sum := modpoly.Zero(spec.Poly1305Prime)
	for lane, power := range forms[f].powers {
		sum = sum.Plus(timesPower(number(lane), r, power))
	}
	return sum
}

func (f form) index(lane, limb int) int { return limb*len(forms[f].powers) + lane }

func (f form) layout() sym.Layout {
	var shifts []int
	for i := range forms[f].most {
		shifts = append(shifts, i*forms[f].radix)
	}
	return layout(shifts, forms[f].most...)
}

func layout(shifts []int, most ...uint64) sym.Layout {
	l := sym.Layout{Shift: shifts}
	for _, x := range most {
		l.Limb = append(l.Limb, new(big.Int).SetUint64(x))
	}
	return l
}

// refuse ends a run with the failure of a proof about shapes, whose position is a line or empty.
func refuse(m *machine.Machine, err error) {
	failure := err.(*sym.Failure)
	line, _ := strconv.Atoi(failure.Pos)
	m.Blame(&term.Term{Line: line}, "%s", failure.Reason)
}
