package divsteps

import (
	"maps"
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/intpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// The kernels take their steps in runs, on the low bits of f and g. Nothing rests on the
// guesses in this file about which terms hold what: each is checked.
const runSteps = 20

// A packing is how a kernel holds a [spec.DivstepState] in three words.
type packing struct {
	halving    int  // how far f's word is shifted down, since f is odd
	complement bool // of z
}

var packings = map[string]packing{"amd64": {halving: 1, complement: true}, "arm64": {}}

// row returns x - 2^21·u - 2^42·v, where (u, v) is a row of the matrix, scaled as if the run were over.
func row(x poly, t [2]poly, done, halving int) poly {
	scale := runSteps - done - halving
	return x.Minus(t[0].Shifted(21 + scale)).Minus(t[1].Shifted(42 + scale))
}

func (k packing) words(s spec.DivstepState, done int) [3]poly {
	z, f := s.Z, s.F
	if k.complement {
		z = intpoly.Number(-1).Minus(z)
	}
	if k.halving == 1 {
		f = f.Minus(intpoly.Number(1)).Halved()
	}
	return [3]poly{z, row(f, s.T[0], done, k.halving), row(s.G, s.T[1], done, 0)}
}

// A batch follows the steps of one call.
type batch struct {
	*proof
	packing
	terms []*term.Term // the words that the new δ and matrix depend on, in order
	state spec.DivstepState
	held  [3]*term.Term // the state's words
	taken int           // steps
}

// batch returns z and the matrix after all the steps from the low limbs f and g.
func (pr *proof) batch(results []*term.Term, z, f, g poly) (poly, spec.Matrix) {
	b := &batch{proof: pr, packing: packings[pr.Kernel.Arch.Name], terms: wordsOf(results), state: spec.DivstepState{Z: z}}
	total := spec.Identity
	for b.taken < spec.Divsteps {
		b.pack(total.Apply(f, g))
		for done := range runSteps {
			b.step(done)
		}
		total = b.state.T.Times(total)
	}
	return b.state.Z, total
}

func wordsOf(results []*term.Term) (words []*term.Term) {
	seen := map[*term.Term]bool{nil: true}
	var visit func(t *term.Term)
	visit = func(t *term.Term) {
		if !seen[t] {
			if seen[t] = true; t.Width == 64 && t.Data {
				words = append(words, t)
			}
			visit(t.A)
			visit(t.B)
			visit(t.C)
		}
	}
	for _, t := range results {
		visit(t)
	}
	slices.SortFunc(words, func(s, t *term.Term) int { return int(s.ID) - int(t.ID) })
	return words
}

// find returns the first word that is accepted, soon after g's, or else nil.
func (b *batch) find(accept func(*term.Term) bool) *term.Term {
	const window = 100
	later := b.terms[slices.Index(b.terms, b.held[2])+1:]
	later = later[:min(len(later), window)]
	if i := slices.IndexFunc(later, accept); i >= 0 {
		return later[i]
	}
	return nil
}

// pack starts a run. The pair is 2^taken·(f, g), modulo 2^60.
func (b *batch) pack(pair [2]poly) {
	r, start := b.reading(), spec.DivstepState{Z: b.state.Z, T: spec.Identity}
	start.F = b.atom(unsignedRange(runSteps - 1)).Shifted(1).Plus(intpoly.Number(1))
	start.G = b.atom(unsignedRange(runSteps))
	if b.taken == 0 {
		b.held[0] = b.find(func(t *term.Term) bool { return r.is(t, b.words(start, 0)[0]) })
	}
	for _, sign := range []poly{intpoly.Number(1), intpoly.Number(-1)} {
		var rows [2]*term.Term
		for i, halving := range [2]int{b.halving, 0} {
			want := row(b.field(pair[i].Times(sign), b.taken+halving, runSteps-halving), spec.Identity[i], 0, halving)
			rows[i] = b.find(func(t *term.Term) bool { return r.is(t, want) })
		}
		if b.held[0] != nil && rows[0] != nil && rows[1] != nil {
			b.hold(start, 0, [3]*term.Term{b.held[0], rows[0], rows[1]})
			return
		}
	}
	b.fail("divstep: no words hold δ and the low bits of f and g after %d steps", b.taken)
}

func (b *batch) fail(format string, args ...any) {
	if g := b.held[2]; g != nil {
		b.Blame(g, format, args...)
	}
	b.Refuse(format, args...)
}

// values returns what the held words are in a state. If g's is half of another, that is known but for one bit.
func (b *batch) values(s spec.DivstepState, done int) map[*term.Term]poly {
	values := map[*term.Term]poly{}
	for i, w := range b.words(s, done) {
		values[b.held[i]] = w
	}
	if g := b.held[2]; g.Op == term.SignExtend && g.A.Op == term.Slice && g.A.K == 1 && g.A.Width == 63 && g.A.A.Width == 64 {
		values[g.A.A] = values[g].Shifted(1).Plus(b.atom(between(0, 1)))
	}
	return values
}

func (b *batch) hold(s spec.DivstepState, done int, words [3]*term.Term) {
	b.state, b.held = s, words
	maps.Copy(b.names, b.values(s, done))
}

// step finds the words that hold the next state in every case, and gives that state new atoms.
func (b *batch) step(done int) {
	var cases []reading
	var after []spec.DivstepState
	var wanted [][3]poly
	z, half := b.span(b.state.Z), b.atom(b.span(b.state.G).Floor(1))
	for _, positive := range []bool{false, true} {
		for odd := range int64(2) {
			s := b.state
			if s.Z = b.atom(interval{z.lo, big.NewInt(-1)}); positive {
				s.Z = b.atom(interval{new(big.Int), z.hi})
			}
			s.G = half.Shifted(1).Plus(intpoly.Number(odd))
			next := s.Step(odd == 1, positive)
			cases, after, wanted = append(cases, b.assuming(b.values(s, done))), append(after, next), append(wanted, b.words(next, done+1))
		}
	}
	var found [3]*term.Term
	b.taken++
	for i, name := range [...]string{"δ", "f", "g"} {
		found[i] = b.find(func(t *term.Term) bool {
			for j, r := range cases {
				if !r.is(t, wanted[j][i]) {
					return false
				}
			}
			return true
		})
		if found[i] == nil {
			b.fail("divstep: no word holds %s after step %d", name, b.taken)
		}
	}

	either := func(part func(spec.DivstepState) poly) poly {
		var ends []*big.Int
		for _, s := range after {
			r := b.span(part(s))
			ends = append(ends, r.lo, r.hi)
		}
		return b.atom(hull(ends...))
	}
	next := spec.DivstepState{Z: either(func(s spec.DivstepState) poly { return s.Z }), G: either(func(s spec.DivstepState) poly { return s.G })}
	next.F = either(func(s spec.DivstepState) poly { return s.F.Minus(intpoly.Number(1)).Halved() }).Shifted(1).Plus(intpoly.Number(1))
	for i := range 4 {
		next.T[i/2][i%2] = either(func(s spec.DivstepState) poly { return s.T[i/2][i%2] })
	}
	b.hold(next, done+1, found)
}
