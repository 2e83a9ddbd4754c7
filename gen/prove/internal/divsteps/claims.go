// Package divsteps proves the kernels of inversion, against divsteps.go of package spec.
package divsteps

import (
	"math"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/intpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Claims are those of the kernels of inversion.
var Claims = []machine.Claim{
	{Functions: `field/internal/inverse\.advanceKernel`, Family: "divsteps", Prove: claim((*proof).advance)},
	{Functions: `field/internal/inverse\.settleKernel`, Family: "divsteps", Prove: claim((*proof).settle)},
}

type poly = intpoly.Poly

// A proof compares the state before and after one call.
type proof struct {
	*machine.Machine
	*atoms
	names         map[*term.Term]poly
	before, after []*term.Term
	checked       [spec.StateWords]bool
}

func claim(check func(*proof)) func(*machine.Kernel) error {
	return func(k *machine.Kernel) error {
		return k.Prove(func(m *machine.Machine) {
			s, before := m.Array("s"), make([]*term.Term, spec.StateWords)
			if !s.Size().Is(8 * spec.StateWords) {
				m.Refuse("composition: the state does not have %d words", spec.StateWords)
			}
			for i := range before {
				before[i] = m.Junk(64)
			}
			s.Initial, m.KeepSums = machine.Join(before...), true
			m.AtReturn = func() {
				pr := &proof{Machine: m, atoms: newAtoms(), names: map[*term.Term]poly{}, before: before, after: m.Lanes(s.Contents(0, 8*spec.StateWords), 8)}
				check(pr)
				for i, t := range pr.after {
					if !pr.checked[i] && t != before[i] {
						m.Blame(t, "output: word %d of the state is changed", i)
					}
				}
			}
		})
	}
}

func (pr *proof) assuming(values map[*term.Term]poly) reading {
	return reading{pr.atoms, pr.names, values}
}

func (pr *proof) reading() reading { return pr.assuming(map[*term.Term]poly{}) }

var limbRange = between(-1<<spec.DivstepLimbBits, 1<<spec.DivstepLimbBits) // of a top limb, and of a matrix's entry

// name makes a term any integer in a range.
func (pr *proof) name(t *term.Term, r interval) poly {
	pr.names[t] = pr.atom(r)
	return pr.names[t]
}

func (pr *proof) limbs(at int, count string) (limbs []poly) {
	n := int(pr.Known(pr.Count(count)))
	if n < 2 || n > spec.MaxLimbs {
		pr.Refuse("composition: %s is not from 2 to %d", count, spec.MaxLimbs)
	}
	for _, t := range pr.before[at:][:n-1] {
		limbs = append(limbs, pr.name(t, unsignedRange(spec.DivstepLimbBits)))
	}
	return append(limbs, pr.name(pr.before[at+n-1], limbRange))
}

func (pr *proof) matrix(words []*term.Term) (t spec.Matrix) {
	for i, w := range words[spec.AtT:][:4] {
		t[i/2][i%2] = pr.name(w, limbRange)
	}
	return t
}

// leaves requires that some words of the state, read with their signs, are those integers.
func (pr *proof) leaves(r reading, what string, at int, want ...poly) {
	for i, p := range want {
		if t := pr.after[at+i]; !pr.span(p).within(math.MinInt64, math.MaxInt64) {
			pr.Blame(t, "bound: word %d of %s may not fit", i, what)
		} else if !r.is(t, p) {
			pr.Blame(t, "value: word %d of %s is not proved to be as specified", i, what)
		}
		pr.checked[at+i] = true
	}
}

func (pr *proof) settle() {
	t, d, e, p := pr.matrix(pr.before), pr.limbs(spec.AtD, "n"), pr.limbs(spec.AtE, "n"), pr.limbs(spec.AtP, "n")
	added := spec.Multiples(pr, t, d, e, pr.name(pr.before[spec.AtPInverse], unsignedRange(64)))
	want, r := spec.Transform(pr, t, d, e, p, added), pr.reading()
	pr.leaves(r, "d", spec.AtD, want[0]...)
	pr.leaves(r, "e", spec.AtE, want[1]...)
}

func (pr *proof) advance() {
	pr.settle()
	f, g := pr.limbs(spec.AtF, "live"), pr.limbs(spec.AtG, "live")
	z, t := pr.batch(pr.after[spec.AtT:spec.AtZ+1], pr.name(pr.before[spec.AtZ], between(-1<<62, 1<<62)), f[0], g[0])
	entries := []poly{t[0][0], t[0][1], t[1][0], t[1][1]}
	for _, p := range entries {
		pr.bounds[p.Key()] = limbRange
	}
	pr.leaves(pr.reading(), "z", spec.AtZ, z)
	pr.leaves(pr.reading(), "t", spec.AtT, entries...)
	clear(pr.bounds)

	want, r := spec.Transform(pr, pr.matrix(pr.after), f, g, nil, [2]poly{}), pr.reading()
	pr.leaves(r, "f", spec.AtF, want[0]...)
	pr.leaves(r, "g", spec.AtG, want[1]...)
}
