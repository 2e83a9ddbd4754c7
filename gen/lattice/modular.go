package main

import "fmt"

// This file is arithmetic modulo q on signed lanes. Each value carries bounds, which
// decide where a reduction goes. gen/prove derives its own from the assembly.

// bound records that v's lanes lie in [lo, hi].
func (m *machine) bound(v *value, lo, hi int64) *value {
	if limit := int64(1) << (m.bits - 1); lo < -limit || hi >= limit {
		panic(fmt.Sprintf("%s: [%d, %d] overflows a lane", m.name, lo, hi))
	}
	v.lo, v.hi = lo, hi
	return v
}

func (v *value) magnitude() int64 { return max(-v.lo, v.hi) }

// A factor is a constant in each lane, ready for Barrett's multiplication (ePrint
// 2021/986, section 3.1).
type factor struct {
	w      *value
	scaled func(lane func(int) int) *value // loads w·2^scale/q, with its lanes picked
	excess *int64                          // the greatest |w·2^scale - q·scaled|
}

// factor loads the constants w.
func (m *machine) factor(vector source, w func(turn, lane int) int64) factor {
	centred := func(turn, lane int) int64 { return (w(turn, lane)+m.q/2)%m.q - m.q/2 }
	scale, _ := m.estimation()
	excess, loaded := new(int64), map[string]*value{}
	return factor{vector(centred), func(pick func(int) int) *value {
		var contents []int64
		f := func(turn, lane int) int64 {
			exact := centred(turn, pick(lane)) << scale
			rest := ((exact+m.q/2)%m.q+m.q)%m.q - m.q/2
			*excess = max(*excess, rest, -rest)
			return (exact - rest) / m.q
		}
		for lane := range m.lanes() {
			contents = append(contents, f(0, lane))
		}
		key := fmt.Sprint(contents)
		if loaded[key] == nil {
			loaded[key] = vector(f)
		}
		return loaded[key]
	}, excess}
}

// fixedFactor is a factor that is the same everywhere.
func (m *machine) fixedFactor(w int64) factor {
	return m.factor(func(f func(turn, lane int) int64) *value { return m.constant(f(0, 0)) }, func(_, _ int) int64 { return w })
}

// times returns x·w less a multiple of q. Both products wrap, and their difference does not.
func (m *machine) times(x *value, w factor) *value {
	quotient := m.estimate(x, w)
	r := m.mulSub(m.mul(x, w.w), quotient, m.constant(m.q))
	scale, near := m.estimation()
	slack := x.magnitude()**w.excess>>scale + 1
	if near {
		return m.bound(r, -m.q/2-slack, m.q/2+slack)
	}
	return m.bound(r, -slack, m.q+slack)
}

// shrink returns x less a multiple of q, a little over q/2 in magnitude.
func (m *machine) shrink(x *value) *value {
	var quotient *value
	var slack int64
	if m.bits == 16 {
		reciprocal := (1<<15 + m.q/2) / m.q
		quotient = m.op(highProduct, 16, x, m.constant(reciprocal))
		slack = x.magnitude()*(reciprocal*m.q-1<<15)>>15 + 1
	} else { // q is just under 2^23
		quotient = m.shift(signedRight, 32, m.add(x, m.constant(1<<22)), 23)
		slack = (x.magnitude()>>23 + 2) * (1<<23 - m.q)
	}
	return m.bound(m.mulSub(x, quotient, m.constant(m.q)), -m.q/2-slack, m.q/2+slack)
}

// canonical returns x mod q. As unsigned, a negative lane is greater than any other.
func (m *machine) canonical(x *value) *value {
	if x.lo < -m.q || x.hi >= 2*m.q {
		x = m.shrink(x)
	}
	if x.lo < 0 {
		x = m.bound(m.min(x, m.add(x, m.constant(m.q))), 0, max(x.hi, m.q-1))
	}
	if x.hi >= m.q {
		x = m.bound(m.min(x, m.sub(x, m.constant(m.q))), 0, m.q-1)
	}
	return x
}
