package rings

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/residue"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

type product = residue.Product

// Reduced proves that out[i] is sum(i) modulo q, from 0 to q - 1.
func (c *call) Reduced(sum func(i int) []product) {
	out, prover := c.polynomial("out"), residue.New(c.Q)
	c.AtReturn = func() {
		for i, t := range out() {
			if err := prover.Reduced(t, sum(i)); err != nil {
				c.Blame(err.Term, "%v, for out[%d]", err, i)
			}
		}
	}
}

// EveryInput tries each coefficient of the outputs on every input.
func (c *call) EveryInput(outputs ...spec.Mapping) {
	in := c.Coefficients("in")
	var polynomials []func() []*term.Term
	for _, o := range outputs {
		polynomials = append(polynomials, c.polynomial(o.Name))
	}
	c.AtReturn = func() {
		for j, o := range outputs {
			same := c.comparer(o, c.Out(c.p))
			for i, t := range polynomials[j]() {
				if same(t) != in[i] {
					c.Blame(t, "value: %s[%d] is not made from in[%[2]d]", o.Name, i)
				}
			}
		}
	}
}

// comparer returns a function that proves a term to be o.f of one input, and below
// limit. That function returns the input, and tries each distinct program once.
func (c *call) comparer(o spec.Mapping, limit int64) func(*term.Term) (input *term.Term) {
	var tried []term.Program
	return func(t *term.Term) *term.Term {
		program, inputs := term.Compile(t, nil)
		if len(inputs) != 1 || inputs[0].Op != term.Input {
			c.Blame(t, "value: a part of %s is not a function of one coefficient", o.Name)
		}
		if slices.ContainsFunc(tried, func(p term.Program) bool { return slices.Equal(p, program) }) {
			return inputs[0]
		}
		const block = 256
		xs, evaluate, end := make([]uint64, block), program.Evaluator(block), c.RingClaim.In(c.p)
		for start := int64(0); start < end; start += block {
			for i := range xs {
				xs[i] = uint64(min(start+int64(i), end-1))
			}
			for i, got := range evaluate(xs) {
				if want := o.F(int64(xs[i])); got != uint64(want) || want >= limit {
					c.Blame(t, "value: for %d, %s has %d, and must have %d, below %d", xs[i], o.Name, got, want, limit)
				}
			}
		}
		tried = append(tried, program)
		return inputs[0]
	}
}

// Greatest proves that its result is the greatest f(in[i]).
func (c *call) Greatest(name string, f func(x int64) int64) {
	in := c.Coefficients("in")
	c.param(name, c.Size, machine.Result)
	same := c.comparer(spec.Mapping{Name: name, F: f}, c.Q)
	seen, covered := map[*term.Term]bool{}, map[*term.Term]bool{}
	var visit func(t *term.Term)
	visit = func(t *term.Term) {
		if seen[t] || t.Is(0) {
			return
		}
		if seen[t] = true; t.Op == term.Max {
			visit(t.A)
			visit(t.B)
		} else if x := same(t); slices.Contains(in, x) {
			covered[x] = true
		} else {
			c.Blame(t, "value: %s depends on more than in", name)
		}
	}
	c.AtReturn = func() {
		visit(c.Result(name))
		if i := slices.IndexFunc(in, func(x *term.Term) bool { return !covered[x] }); i >= 0 {
			c.Blame(c.Result(name), "value: %s leaves out in[%d]", name, i)
		}
	}
}

// Pack proves that bit d·i + j of out is bit j of in[i]. The rest of out may be anything.
func (c *call) Pack(d int) {
	in := c.Coefficients("in")
	if c.param("out", 0, machine.Pointer) < spec.RingDegree*d/8 {
		c.Refuse("memory: out is too short")
	}
	c.AtReturn = func() {
		bytes := c.Lanes(c.Array("out").Contents(0, spec.RingDegree*d/8), 1)
		for i := range spec.RingDegree * d {
			if c.Slice(bytes[i/8], i%8, 1) != c.Slice(in[i/d], i%d, 1) {
				c.Blame(bytes[i/8], "value: bit %d of out is not bit %d of in[%d]", i, i%d, i/d)
			}
		}
	}
}

// Unpack proves that out[i] is the d bits of in from bit d·i.
func (c *call) Unpack(d int) {
	in, out := c.bitString("in", spec.RingDegree*d), c.polynomial("out")
	c.AtReturn = func() {
		for i, t := range out() {
			if !c.hasBits(t, in[d*i:][:d]) {
				c.Blame(t, "value: out[%d] is not the %d bits from bit %d of in", i, d, d*i)
			}
		}
	}
}

// hasBits reports whether t is those bits, with zeros above them.
func (c *call) hasBits(t *term.Term, bits []*term.Term) bool {
	for i, bit := range bits {
		if c.Slice(t, i, 1) != bit {
			return false
		}
	}
	return len(bits) == t.Width || c.Slice(t, len(bits), t.Width-len(bits)).Bound() == 0
}
