// Package linear refutes systems of inequalities over the integers. A product of
// unknowns counts as one more unknown. It is incomplete, and never refutes a
// system that has a solution.
package linear

import (
	"maps"
	"math/big"
	"slices"
	"strings"
)

// A Sum maps products of unknowns, joined by "*", to their coefficients, which are
// not 0. Its constant has the key "". No operation changes its operands.
type Sum map[string]*big.Int

// Big returns a constant.
func Big(n *big.Int) Sum { return Sum{}.plus("", n) }

// Int returns a constant.
func Int(n int64) Sum { return Big(big.NewInt(n)) }

// Power returns 2^n.
func Power(n int) Sum { return Big(new(big.Int).Lsh(big.NewInt(1), uint(n))) }

// Unknown returns an integer with the given name, which has no "*".
func Unknown(name string) Sum { return Sum{name: big.NewInt(1)} }

func (s Sum) plus(product string, n *big.Int) Sum {
	if old := s[product]; old != nil {
		n = new(big.Int).Add(old, n)
	}
	if s[product] = n; n.Sign() == 0 {
		delete(s, product)
	}
	return s
}

// Add returns s + t.
func (s Sum) Add(t Sum) Sum {
	sum := maps.Clone(s)
	for product, n := range t {
		sum.plus(product, n)
	}
	return sum
}

// Sub returns s - t.
func (s Sum) Sub(t Sum) Sum { return s.Add(t.Mul(Int(-1))) }

// Mul returns s times t.
func (s Sum) Mul(t Sum) Sum {
	sum := Sum{}
	for p, m := range s {
		for q, n := range t {
			product := p + q
			if p != "" && q != "" {
				product = strings.Join(slices.Sorted(strings.SplitSeq(p+"*"+q, "*")), "*")
			}
			sum.plus(product, new(big.Int).Mul(m, n))
		}
	}
	return sum
}

// Constant returns the value of s, or nil if it has unknowns.
func (s Sum) Constant() *big.Int {
	switch {
	case len(s) == 0:
		return new(big.Int)
	case len(s) == 1:
		return s[""]
	}
	return nil
}

// A Fact says that, for at least one of its elements, all the sums are at least 0.
type Fact [][]Sum

// AtMost returns s ≤ t.
func AtMost(s, t Sum) Fact { return Fact{{t.Sub(s)}} }

// Less returns s < t.
func Less(s, t Sum) Fact { return AtMost(s.Add(Int(1)), t) }

// Between returns lo ≤ s ≤ hi.
func Between(lo, s, hi Sum) Fact { return Fact{{s.Sub(lo), hi.Sub(s)}} }

// Equal returns s = t.
func Equal(s, t Sum) Fact { return Between(t, s, t) }

// Outside returns that s is below lo or above hi.
func Outside(lo, s, hi Sum) Fact { return Or(Less(s, lo), Less(hi, s)) }

// Or returns that one of the facts holds.
func Or(facts ...Fact) Fact { return slices.Concat(facts...) }
