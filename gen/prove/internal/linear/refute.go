package linear

import (
	"maps"
	"math/big"
	"slices"
	"strings"
)

// Limits past which a system is taken to have a solution.
const (
	maxRows   = 200
	maxSplits = 8
)

// Refutes reports whether the known facts show that the supposed ones cannot all hold.
func Refutes(known []Fact, supposed ...Fact) bool {
	var rows []Sum
	var choices []Fact
	for _, f := range related(known, supposed) {
		if len(f) == 1 {
			rows = append(rows, f[0]...)
		} else {
			choices = append(choices, f)
		}
	}
	return split(rows, choices[:min(len(choices), maxSplits)])
}

// related returns the supposed facts, and then those that share unknowns with them, nearest first.
func related(known, supposed []Fact) []Fact {
	facts, known := slices.Clone(supposed), slices.Clone(known)
	for i := 0; i < len(facts); i++ {
		products := Sum{}
		for _, s := range slices.Concat(facts[i]...) {
			maps.Copy(products, s)
		}
		known = slices.DeleteFunc(known, func(f Fact) bool {
			shares := f.mentions(products)
			if shares {
				facts = append(facts, f)
			}
			return shares
		})
	}
	return facts
}

func (f Fact) mentions(products Sum) bool {
	for _, sums := range f {
		for _, s := range sums {
			for product := range s {
				if product != "" && products[product] != nil {
					return true
				}
			}
		}
	}
	return false
}

func split(rows []Sum, choices []Fact) bool {
	if eliminate(rows) {
		return true
	} else if len(choices) == 0 {
		return false
	}
	for _, choice := range choices[0] {
		if !split(slices.Concat(rows, choice), choices[1:]) {
			return false
		}
	}
	return true
}

// eliminate is the method of Fourier and Motzkin, with rounding to integers. It
// reports whether it finds that the rows cannot all be at least 0.
func eliminate(rows []Sum) bool {
	for len(rows) > 0 && len(rows) <= maxRows {
		tightest := map[string]Sum{}
		for _, row := range rows {
			if c := row.Constant(); c != nil && c.Sign() < 0 {
				return true
			} else if c == nil {
				row, key := row.round()
				if old := tightest[key]; old == nil || row.Sub(old).Constant().Sign() < 0 {
					tightest[key] = row
				}
			}
		}
		x := cheapest(tightest)
		var lower, upper []Sum
		rows = nil
		for _, row := range tightest {
			switch {
			case row[x] == nil:
				rows = append(rows, row)
			case row[x].Sign() > 0:
				lower = append(lower, row)
			default:
				upper = append(upper, row)
			}
		}
		for _, l := range lower {
			for _, u := range upper {
				rows = append(rows, u.Mul(Big(l[x])).Sub(l.Mul(Big(u[x]))))
			}
		}
	}
	return false
}

// round divides s by its unknowns' common factor, and names what is left of those.
func (s Sum) round() (rounded Sum, key string) {
	factor := new(big.Int)
	for product, n := range s {
		if product != "" {
			factor.GCD(nil, nil, factor, n)
		}
	}
	rounded = Sum{}
	var parts []string
	for product, n := range s {
		if rounded.plus(product, new(big.Int).Div(n, factor)); product != "" {
			parts = append(parts, rounded[product].String()+" "+product)
		}
	}
	slices.Sort(parts)
	return rounded, strings.Join(parts, "+")
}

// cheapest picks the next unknown. Small coefficients go first, since eliminating
// a large one forgets a congruence; then the one that makes fewest rows.
func cheapest(rows map[string]Sum) (best string) {
	type cost struct{ bits, lower, upper int }
	costs := map[string]cost{}
	for _, row := range rows {
		for product, n := range row {
			c := costs[product]
			c.bits = max(c.bits, n.BitLen())
			if n.Sign() > 0 {
				c.lower++
			} else {
				c.upper++
			}
			costs[product] = c
		}
	}
	delete(costs, "")
	for _, product := range slices.Sorted(maps.Keys(costs)) {
		if c, b := costs[product], costs[best]; best == "" || c.bits < b.bits || c.bits == b.bits && c.lower*c.upper < b.lower*b.upper {
			best = product
		}
	}
	return best
}
