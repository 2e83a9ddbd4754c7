package steps

import (
	"cmp"
	"maps"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// maxWork limits the pairs of terms in one product of polynomials, so that a
// faulty kernel fails and does not fill memory.
const maxWork = 1 << 18

// A result is an element that a step leaves.
type result struct {
	*element
	places []Place
	terms  []sym.Term // in the step's inputs
}

// A proof is what one step is held to in every case. The first case fills it.
type proof struct {
	*Kernel
	inputs  []*element
	results []result
	kept    map[Place]word
}

// prove proves one step, and advances s past it.
func (k *Kernel) prove(s state, step Step, pl plan) error {
	pr := &proof{Kernel: k}
	for _, p := range step.Reads {
		if e := s[p].element; e != nil && !slices.Contains(pr.inputs, e) {
			pr.inputs = append(pr.inputs, e)
		}
	}
	err := sym.Cases(step.Pos, func(m *sym.Machine) {
		v := &view{m, map[*element][]*sym.Value{}, map[Place]*sym.Value{}}
		for _, e := range pr.inputs {
			v.limbs[e] = m.Input(k.Layout)
		}
		v.run(step, s)
		if m.At(step.Pos); pr.kept == nil {
			pr.guess(v, pl)
		}
		pr.check(v, step)
	})
	for _, p := range slices.Concat(step.Writes, step.Forgets) {
		delete(s, p)
	}
	maps.Copy(s, pr.kept)
	return err
}

// numbers returns the numbers that a step left in some places.
func (v *view) numbers(places []Place) (values []*sym.Value) {
	for _, p := range places {
		values = append(values, v.cells[p])
	}
	return values
}

// guess reads off from one case what the step seems to do.
func (pr *proof) guess(v *view, pl plan) {
	pr.kept = map[Place]word{}
	for _, places := range pl.elements {
		pr.addResult(v, places)
	}
	// Registers that hold something new are taken for elements, each written low
	// limb first. Some limbs of a lone one may be old, or constant in this case.
	n := len(pr.Layout.Limb)
	registers := slices.DeleteFunc(slices.Clone(pl.registers), func(p Place) bool {
		_, known := pr.identify(v, v.cells[p])
		return known
	})
	if len(registers)%n != 0 && len(pl.registers) == n {
		registers = pl.registers
	}
	for ; len(registers) >= n; registers = registers[n:] {
		pr.addResult(v, registers[:n])
	}
	for _, p := range pl.loose {
		if _, done := pr.kept[p]; done {
			continue
		}
		w, ok := pr.identify(v, v.cells[p])
		if !ok {
			v.m.Fail("%s is needed later, and is not a limb of a whole element", p)
		}
		pr.kept[p] = w
	}
}

func (pr *proof) addResult(v *view, places []Place) {
	var lowest []*sym.Value
	for _, e := range pr.inputs {
		lowest = append(lowest, v.limbs[e][0])
	}
	limbs := v.numbers(places)
	r := result{places: places, terms: v.m.Guess(v.m.Number(limbs, pr.Layout), pr.P, lowest)}
	r.element = &element{pr.substitute(v.m, r.terms)}
	for i, p := range places {
		pr.kept[p] = word{element: r.element, limb: i}
	}
	v.limbs[r.element], pr.results = limbs, append(pr.results, r)
}

// substitute returns a polynomial in the step's inputs as one in the kernel's.
func (pr *proof) substitute(m *sym.Machine, terms []sym.Term) modpoly.Poly {
	sum := modpoly.Zero(pr.P)
	for _, t := range terms {
		product := modpoly.Const(pr.P, t.Coefficient)
		for _, i := range t.Factors {
			if product.Terms()*pr.inputs[i].value.Terms() > maxWork {
				m.Fail("not understood: a polynomial with too many terms")
			}
			product = product.Times(pr.inputs[i].value)
		}
		sum = sum.Plus(product)
	}
	return sum
}

// identify finds a word that describes a cell in the present case.
func (pr *proof) identify(v *view, held *sym.Value) (word, bool) {
	elements := slices.Clone(pr.inputs)
	for _, r := range pr.results {
		elements = append(elements, r.element)
	}
	for _, e := range slices.Backward(elements) {
		if i := slices.Index(v.limbs[e], held); i >= 0 {
			return word{element: e, limb: i}, true
		}
	}
	return plain(held)
}

// check proves, for the present case, all that will be remembered of the step.
func (pr *proof) check(v *view, step Step) {
	m, pos := v.m, step.Pos
	for _, r := range pr.results {
		limbs := v.numbers(r.places)
		v.limbs[r.element] = limbs
		rest := m.Number(limbs, pr.Layout)
		for _, t := range r.terms {
			product := m.Const(t.Coefficient)
			for _, i := range t.Factors {
				product = m.Mul(product, m.Number(v.limbs[pr.inputs[i]], pr.Layout))
			}
			rest = m.Sub(rest, product)
		}
		// The congruence comes first, because the bound uses what it learns.
		if at, ok := m.Divisible(rest, pr.P); !ok {
			m.At(cmp.Or(at, pos))
			m.Fail("congruence: the element at %s is not proved to be a polynomial in the step's inputs", r.places[0])
		}
		m.InBounds(limbs, pr.Layout, func(int) string { return pos })
	}
	for _, p := range step.Writes {
		w, kept := pr.kept[p]
		held := v.cells[p]
		if now, ok := plain(held); !kept || ok && now == w {
			continue
		}
		if w.element == nil || !held.Same(v.limbs[w.element][w.limb]) {
			m.Fail("%s is needed later, and what it holds depends on a selection", p)
		}
	}
}
