package residue

// A polynomial has its monomials in order, with coefficients from 1 to q - 1.
type polynomial []monomial

type monomial struct {
	unknowns    unknowns
	coefficient int64
}

// unknowns numbers the two factors of a monomial, the greater in the high half.
// The number 0 stands for the factor 1.
type unknowns uint64

func pair(x, y uint32) unknowns { return unknowns(max(x, y))<<32 | unknowns(min(x, y)) }

func (u unknowns) factors() (greater, lesser uint32) { return uint32(u >> 32), uint32(u) }

// addScaled returns a + c·b, for c from 0 to q - 1.
func (p *Prover) addScaled(a polynomial, c int64, b polynomial) polynomial {
	if c == 0 || len(b) == 0 {
		return a
	}
	sum := make(polynomial, 0, len(a)+len(b))
	for _, m := range b {
		for len(a) > 0 && a[0].unknowns < m.unknowns {
			sum, a = append(sum, a[0]), a[1:]
		}
		m.coefficient *= c
		if len(a) > 0 && a[0].unknowns == m.unknowns {
			m.coefficient, a = m.coefficient+a[0].coefficient, a[1:]
		}
		if m.coefficient %= p.q; m.coefficient != 0 {
			sum = append(sum, m)
		}
	}
	return append(sum, a...)
}

// multiply returns ab, unless a or b has degree two.
func (p *Prover) multiply(a, b polynomial) (product polynomial, ok bool) {
	for _, m := range a {
		for _, n := range b {
			x, x2 := m.unknowns.factors()
			y, y2 := n.unknowns.factors()
			if x2 != 0 || y2 != 0 {
				return nil, false
			}
			product = p.addScaled(product, m.coefficient, polynomial{{pair(x, y), n.coefficient}})
		}
	}
	return product, true
}
