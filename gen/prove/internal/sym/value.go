package sym

import "math/big"

// A form is one choice of atoms for writing values as polynomials.
type form int

const (
	// Inputs and the quotients of splits. Coefficients are integers, so this
	// form decides divisibility.
	byQuotients form = iota
	// Inputs and the remainders of splits. Carry chains telescope, so this
	// form bounds sums of many words.
	byRemainders
	// As byRemainders, with an input's top limb written through an atom for
	// the whole input. This is how a bound such as a < p enters.
	byWholeInputs
	numForms
)

// A Value is an integer that depends on the inputs. Each of its forms equals
// it exactly, and its interval contains it.
type Value struct {
	interval
	forms [numForms]poly
}

// Constant returns v's value if only one is possible.
func (v *Value) Constant() (*big.Int, bool) {
	if !v.single() {
		return nil, false
	}
	return new(big.Int).Set(v.lo), true
}

// IsBit reports whether v is already known to be 0 or 1.
func (v *Value) IsBit() bool { return v.within(one) }

// Same reports whether v and w are equal as polynomials, and so for all inputs.
func (v *Value) Same(w *Value) bool { return v.forms[byQuotients].equal(w.forms[byQuotients]) }

// narrowBits is the width up to which a value is remembered for cancelLead.
const narrowBits = 8

func (m *Machine) value(r interval, in func(form) poly) *Value {
	v := &Value{interval: r}
	for f := range numForms {
		v.forms[f] = in(f)
	}
	if v.forms[byQuotients].lead() != 0 && new(big.Int).Sub(r.hi, r.lo).BitLen() <= narrowBits {
		m.narrow = append(m.narrow, v)
	}
	return v
}

// newAtom returns an atom that, in the forms used for bounds, lies in [0, max].
func (m *Machine) newAtom(max *big.Int) poly {
	m.atoms = append(m.atoms, atomInfo{max, m.pos})
	return variable(atom(len(m.atoms) - 1))
}

// unknown returns a value of which nothing is known but 0 <= v <= max.
func (m *Machine) unknown(max *big.Int) *Value {
	x := m.newAtom(max)
	return m.value(interval{zero, max}, func(form) poly { return x })
}

// Const returns the constant c.
func (m *Machine) Const(c *big.Int) *Value {
	c = new(big.Int).Set(c)
	p := constant(c)
	return m.value(interval{c, c}, func(form) poly { return p })
}

// Uint returns the constant c.
func (m *Machine) Uint(c uint64) *Value { return m.Const(new(big.Int).SetUint64(c)) }

// Add returns a + b, without wrapping.
func (m *Machine) Add(a, b *Value) *Value {
	r := interval{new(big.Int).Add(a.lo, b.lo), new(big.Int).Add(a.hi, b.hi)}
	return m.value(r, func(f form) poly { return a.forms[f].plus(b.forms[f]) })
}

// Sub returns a - b, which may be negative.
func (m *Machine) Sub(a, b *Value) *Value {
	r := interval{new(big.Int).Sub(a.lo, b.hi), new(big.Int).Sub(a.hi, b.lo)}
	return m.value(r, func(f form) poly { return a.forms[f].minus(b.forms[f]) })
}

// Mul returns a * b, without wrapping, for a and b that are not negative.
func (m *Machine) Mul(a, b *Value) *Value {
	if a.lo.Sign() < 0 || b.lo.Sign() < 0 {
		m.Fail("a factor may be negative")
	}
	r := interval{new(big.Int).Mul(a.lo, b.lo), new(big.Int).Mul(a.hi, b.hi)}
	return m.value(r, func(f form) poly {
		p, ok := a.forms[f].times(b.forms[f])
		if !ok {
			m.Fail("not understood: a product of degree above 2")
		}
		return p
	})
}

// Shl returns v * 2^k, without wrapping.
func (m *Machine) Shl(v *Value, k int) *Value {
	if k < 0 {
		m.Fail("negative shift")
	}
	r := interval{new(big.Int).Lsh(v.lo, uint(k)), new(big.Int).Lsh(v.hi, uint(k))}
	return m.value(r, func(f form) poly { return v.forms[f].scale(one, k) })
}

// divide returns v / 2^k, for v that is known to be a multiple of 2^k.
func (m *Machine) divide(v *Value, k int) *Value {
	r := interval{new(big.Int).Add(v.lo, ones(k)), v.hi}.quotients(k)
	return m.value(m.meet(r, r), func(f form) poly { return v.forms[f].scale(one, -k) })
}
