// Package rings holds the kernels of ML-KEM and ML-DSA to the claims of [spec.Rings].
package rings

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Claims has one for each kernel that must be there, and then one that refuses any other.
var Claims = func() (all []machine.Claim) {
	add := func(functions string) {
		all = append(all, machine.Claim{Functions: functions, Family: "rings", Prove: prove})
	}
	for _, r := range spec.Rings {
		for _, name := range slices.Sorted(maps.Keys(r.Claims)) {
			for _, tier := range []string{"AVX2/amd64", "AVX512/amd64", "NEON/arm64"} {
				add(regexp.QuoteMeta(r.Package + "." + name + tier))
			}
		}
	}
	add(`internal/lattice/.*`)
	return all
}()

var tier = regexp.MustCompile(`(AVX2|AVX512|NEON)$`)

func prove(k *machine.Kernel) error {
	for _, r := range spec.Rings {
		if claim, ok := r.Claims[tier.ReplaceAllString(k.Name, "")]; ok && r.Package == k.Package {
			return k.Prove(func(m *machine.Machine) {
				c := &call{Machine: m, Ring: r, RingClaim: claim}
				if m.SliceBitwise = true; c.Param != "" {
					c.p = int(m.Known(m.Count(c.Param)))
				}
				c.Check(c, c.p)
				for _, p := range k.Params {
					if p.Name != c.Param && !slices.Contains(c.named, p.Name) {
						m.Refuse("the claim says nothing of %s", p.Name)
					}
				}
			})
		}
	}
	return fmt.Errorf("%s:%d: %s has no claim", k.Text.Pos.File, k.Text.Pos.Line, k.Name)
}

// Values returns those of a kernel's parameter that its contract allows, or 0 if it has none.
func Values(r *spec.Ring, kernel string) (values []int) {
	for _, call := range contract.For(r.Package + "." + kernel + "AVX2").Calls() {
		values = append(values, int(call.Counts[r.Claims[kernel].Param].Lo))
	}
	return values
}

// Compose checks that each kernel's results are within the bounds of those that get them.
// That is any kernel that takes a whole polynomial, but in the ring's chains.
func Compose(r *spec.Ring) error {
	chained := func(f func(spec.Chain) bool) bool { return slices.ContainsFunc(r.Chains, f) }
	for name, claim := range r.Claims {
		for _, p := range Values(r, name) {
			if claim.Out != nil && claim.Out(p) > r.Q && !chained(func(c spec.Chain) bool { return c.From == name && c.P == p }) {
				return fmt.Errorf("%s may give coefficients that are not below q", name)
			}
		}
	}
	for _, c := range r.Chains {
		from, to := r.Claims[c.From], r.Claims[c.To]
		if !slices.Contains(Values(r, c.From), c.P) || !slices.Contains(Values(r, c.To), c.Toward) || from.Out(c.P) > to.In(c.Toward) {
			return fmt.Errorf("what %s gives for %d does not fit %s for %d", c.From, c.P, c.To, c.Toward)
		}
	}
	return nil
}

// A call is one run of a kernel. A claim names its arguments, and checks the results at its return.
type call struct {
	*machine.Machine
	*spec.Ring
	spec.RingClaim
	p     int
	named []string
}

// param returns the size of a parameter of that kind and size. A size of 0 allows any.
func (c *call) param(name string, size int, kind machine.Kind) int {
	c.named = append(c.named, name)
	for _, p := range c.Kernel.Params {
		if p.Name == name && p.Kind == kind && (size == 0 || p.Size == size) {
			return p.Size
		}
	}
	c.Refuse("the Go declaration has no %s of the claim's type", name)
	return 0
}

func (c *call) coefficient() *term.Term { return c.Input(8*c.Size, uint64(c.RingClaim.In(c.p))) }

// Coefficients passes a polynomial of unknowns, or a slice of such polynomials.
func (c *call) Coefficients(name string) (f []*term.Term) {
	kind, count := machine.Pointer, 1
	if c.Param == spec.DotTerms {
		kind, count = machine.Slice, c.p
	}
	c.param(name, spec.RingDegree*c.Size, kind)
	for range spec.RingDegree * count {
		f = append(f, c.coefficient())
	}
	c.Array(name).Initial = machine.Join(f...)
	return f
}

// Coefficient passes one unknown coefficient.
func (c *call) Coefficient(name string) *term.Term {
	c.param(name, c.Size, machine.Word)
	c.SetArgument(name, c.coefficient())
	return c.Argument(name)
}

// bitString passes an array of unknown bytes, and returns its bits, of which it must have at least that many.
func (c *call) bitString(name string, atLeast int) (bits []*term.Term) {
	size, a := c.param(name, 0, machine.Pointer), c.Array(name)
	if 8*size < atLeast {
		c.Refuse("memory: %s has fewer than %d bits", name, atLeast)
	}
	for range size {
		b := c.Input(8, 0)
		a.Initial = append(a.Initial, machine.Join(b)...)
		for i := range 8 {
			bits = append(bits, c.Slice(b, i, 1))
		}
	}
	return bits
}

// polynomial passes an output, and returns a function that gives its coefficients.
func (c *call) polynomial(name string) func() []*term.Term {
	size := c.param(name, spec.RingDegree*c.Size, machine.Pointer)
	return func() []*term.Term { return c.Lanes(c.Array(name).Contents(0, size), c.Size) }
}
