package factor

import (
	"fmt"
	"math/big"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Terms gives each term of w bits an integer that equals it modulo 2^w, so sums and products
// may wrap freely. Where an operation depends on more than that, the integer is cut to fit.
type Terms struct {
	*Machine
	File   string
	Values map[*term.Term]*Value // which starts with the inputs
}

// Value returns t's integer.
func (m Terms) Value(t *term.Term) *Value {
	if m.Values[t] == nil {
		for _, operand := range [...]*term.Term{t.A, t.B} {
			if operand != nil {
				m.Value(operand)
			}
		}
		m.At(fmt.Sprintf("%s:%d", m.File, t.Line))
		m.Values[t] = m.derive(t)
	}
	return m.Values[t]
}

func (m Terms) derive(t *term.Term) *Value {
	x, y := m.Values[t.A], m.Values[t.B]
	switch t.Op {
	case term.Const: // with its sign, so that adding it can be a subtraction
		return m.Int(big.NewInt(t.Signed()))
	case term.Add:
		return m.Add(x, y)
	case term.Sub:
		return m.Sub(x, y)
	case term.Mul:
		return m.Mul(x, y)
	case term.Product:
		const what = "an operand of a product"
		return m.Mul(m.Fit(x, t.A.Width, what), m.Fit(y, t.B.Width, what))
	case term.Slice:
		q, _ := m.Split(x, int(t.K))
		return q
	case term.SignExtend:
		return m.FitSigned(x, t.A.Width, "a signed operand")
	case term.Concat:
		if t.A.Op == term.Slice && t.A.A.Op == term.Product { // which is cut on purpose
			_, x = m.Split(x, t.A.Width)
		} else {
			x = m.Fit(x, t.A.Width, "an unsigned operand")
		}
		return m.Add(x, m.Scale(y, pow2(t.A.Width)))
	case term.And:
		start, end := bits.TrailingZeros64(t.B.K), bits.Len64(t.B.K)
		if t.B.Op == term.Const && bits.OnesCount64(t.B.K) == end-start {
			if end < t.Width {
				_, x = m.Split(x, end)
			}
			q, _ := m.Split(x, start)
			return m.Scale(q, pow2(start))
		}
	}
	return m.add(&node{interval: unsigned(t.Width), origin: "a word that is no arithmetic on the inputs"})
}
