// Package exact proves integer identities about long runs of word arithmetic,
// in time close to linear in their length. It knows no instruction set.
//
// A front end calls the [Machine]'s operations. Each result is a new unknown
// with a range, tied to the operands by one equation. A claim is a [Sum] that
// must be zero, and is checked by substituting the equations into it, last
// first. The method is incomplete: a failure means "not proved".
package exact

import (
	"fmt"
	"math"
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// A Word is an unsigned 64-bit number that depends on the inputs.
type Word struct {
	lo, hi uint64 // its range
	id     int    // newer words have larger ones

	bit   *Word     // if not nil, the word depends on this alone,
	table [2]uint64 // and this is its value for each of the bit's

	inverts *Word // if not nil, the word times this is -1 modulo 2^64
	// If negates is not nil, word·factor + negates is 0 modulo 2^64. A nil
	// factor stands for 1.
	negates, factor *Word

	condition           *Word
	choices             [2]*Word
	minuend, difference *Word
}

// Selection returns the operands of the [Machine.Select] that made w, or nils.
func (w *Word) Selection() (bit, ifZero, ifOne *Word) { return w.condition, w.choices[0], w.choices[1] }

// Subtraction returns the first operand and the other result of the
// [Machine.Sub64] that w is the borrow of, or nils.
func (w *Word) Subtraction() (minuend, difference *Word) { return w.minuend, w.difference }

func (w *Word) constant() bool { return w.lo == w.hi }

// An equation says that low + radix·high is the sum of some terms.
type equation struct {
	low, high *Word
	radix     *big.Int // a power of two, negated for a borrow
	terms     []term
	pos       string
}

// A term is a coefficient times a word, or times two.
type term struct {
	coefficient *big.Int
	monomial
}

// A monomial is x·y with x the newer, or x alone if y is nil.
type monomial struct{ x, y *Word }

func product(x, y *Word) monomial {
	if x.id < y.id {
		x, y = y, x
	}
	return monomial{x, y}
}

var (
	one, minusOne = big.NewInt(1), big.NewInt(-1)
	carryRadix    = new(big.Int).Lsh(one, 64)
	borrowRadix   = new(big.Int).Neg(carryRadix)
)

// A Machine is the state of one run.
type Machine struct {
	pos       string
	words     int
	inputs    int
	equations []equation
	digits    []*Word
	products  map[monomial][2]*Word // high and low
}

// Run calls f with a new machine, and returns its failure, if any.
func Run(pos string, f func(m *Machine)) (err error) {
	defer sym.Catch(&err)
	f(&Machine{pos: pos})
	return nil
}

// At sets the source position for what follows.
func (m *Machine) At(pos string) { m.pos = pos }

// Fail ends the proof. It does not return.
func (m *Machine) Fail(format string, args ...any) {
	panic(&sym.Failure{Pos: m.pos, Reason: fmt.Sprintf(format, args...)})
}

func (m *Machine) word(lo, hi uint64) *Word {
	m.words++
	w := &Word{lo: lo, hi: hi, id: m.words}
	if lo == 0 && hi == 1 {
		w.bit, w.table = w, [2]uint64{0, 1}
	}
	return w
}

// Uint returns the constant c.
func (m *Machine) Uint(c uint64) *Word { return m.word(c, c) }

// Input returns the limbs of any number of n words.
func (m *Machine) Input(n int) []*Word {
	m.inputs += n
	limbs := make([]*Word, n)
	for i := range limbs {
		limbs[i] = m.word(0, math.MaxUint64)
	}
	return limbs
}

// NegatedInverse returns a word k of which it is assumed that k·w is -1 modulo 2^64.
func (m *Machine) NegatedInverse(w *Word) *Word {
	k := m.Input(1)[0]
	k.inverts = w
	return k
}

// Digits returns, in order, the low words of all products with a
// [Machine.NegatedInverse]: the digits of Montgomery's quotient.
func (m *Machine) Digits() []*Word { return m.digits }

func (m *Machine) define(low, high *Word, radix *big.Int, terms ...term) {
	m.equations = append(m.equations, equation{low, high, radix, terms, m.pos})
}
