package ghash

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A quadratic is a sum of products of two atoms, each times a constant of the field. It is for
// the kernels that multiply bytes or nibbles, whose steps a [sum] of words cannot follow.
type quadratic struct {
	*forms
	// The coefficient of atoms a and b, where a >= b, is in row {a, b/rowSize}.
	rows map[[2]atom]*[rowSize]element

	pending []*term.Term             // in order
	weights map[*term.Term][]element // of their bits
}

const rowSize = 16

func newQuadratic(m *machine.Machine) *quadratic {
	return &quadratic{forms: newForms(m), rows: map[[2]atom]*[rowSize]element{}, weights: map[*term.Term][]element{}}
}

// multiples returns k, k·x, k·x² and so on.
func multiples(k element, n int) []element {
	all := make([]element, n)
	for i := range all {
		all[i], k = k, spec.TimesX(k)
	}
	return all
}

// addProduct adds a·b·k.
func (q *quadratic) addProduct(a, b form, k element) {
	for _, i := range a {
		for _, j := range b {
			key, column := [2]atom{max(i, j), min(i, j) / rowSize}, min(i, j)%rowSize
			row := q.rows[key]
			if row == nil {
				row = new([rowSize]element)
				q.rows[key] = row
			}
			row[column] = plus(row[column], k)
		}
	}
}

// addCarryless adds each bit of the carry-less product of a and b, times its weight.
func (q *quadratic) addCarryless(a, b *term.Term, weights []element) {
	right := q.of(b)
	for i, x := range q.of(a) {
		for j, y := range right {
			q.addProduct(x, y, weights[i+j])
		}
	}
}

// addInField adds a·b·k, reading the terms as elements.
func (q *quadratic) addInField(a, b *term.Term, k element) {
	q.addCarryless(a, b, multiples(k, a.Width+b.Width))
}

// weigh is to add the bits of t from low up, times their weights.
func (q *quadratic) weigh(t *term.Term, low int, weights []element) {
	all := q.weights[t]
	if all == nil {
		all = make([]element, t.Width)
		i, _ := slices.BinarySearchFunc(q.pending, t, func(a, b *term.Term) int { return int(a.ID) - int(b.ID) })
		q.weights[t], q.pending = all, slices.Insert(q.pending, i, t)
	}
	for i, k := range weights {
		all[low+i] = plus(all[low+i], k)
	}
}

// start makes q a term, read as an element. It hands the weights of each term's bits on
// to its operands, the latest first, as far as the products.
func (q *quadratic) start(t *term.Term) {
	clear(q.rows)
	q.weigh(t, 0, multiples(one, t.Width))
	for len(q.pending) > 0 {
		t := q.pending[len(q.pending)-1]
		weights := q.weights[t]
		q.pending = q.pending[:len(q.pending)-1]
		delete(q.weights, t)
		q.rewrite(t, weights)
	}
}

func (q *quadratic) rewrite(t *term.Term, weights []element) {
	switch {
	case t.Op == term.Xor:
		q.weigh(t.A, 0, weights)
		q.weigh(t.B, 0, weights)
	case t.Op == term.Slice:
		q.weigh(t.A, int(t.K), weights)
	case t.Op == term.Concat:
		q.weigh(t.A, 0, weights[:t.A.Width])
		q.weigh(t.B, 0, weights[t.A.Width:])
	case t.Op == term.Select && len(q.of(t.A)[0]) == 0:
		q.weigh(t.C, 0, weights)
	case t.Func == term.Carryless:
		q.addCarryless(t.A, t.B, weights)
	case t.Op == term.Pick && q.isLinear(t.Options): // An index is below 16, so it has no other bits.
		for b, set := range q.of(t.A)[:min(4, t.A.Width)] {
			for i, bit := range q.of(t.Options[1<<b]) {
				q.addProduct(set, bit, weights[i])
			}
		}
	default:
		q.addCarryless(t, q.m.Const(1, 1), weights)
	}
}

// has reports whether a product in q has a bit of t, which must be an unknown.
func (q *quadratic) has(t *term.Term) bool {
	for key, row := range q.rows {
		for i, k := range row {
			if k != (element{}) && (q.source[key[0]] == t || q.source[key[1]*rowSize+atom(i)] == t) {
				return true
			}
		}
	}
	return false
}

// isZero reports whether every coefficient is.
func (q *quadratic) isZero() bool {
	for _, row := range q.rows {
		if *row != [rowSize]element{} {
			return false
		}
	}
	return true
}
