// Package steps finds the polynomials that a long straight-line kernel of field
// arithmetic computes. It knows no instruction set.
//
// A front end cuts the kernel anywhere it likes. Each step is run on unknown
// elements within the field's bound, and each element that it leaves is proved
// to be within that bound and congruent to a polynomial in them. All else is
// forgotten at a cut, but for constants. Substituting each step
// into the next gives the outputs as polynomials in the inputs.
package steps

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// A Step is a stretch of code. It changes no place but those that it writes or forgets.
type Step struct {
	Pos, Hint string // for messages
	Reads     []Place
	Writes    []Place // in the order of their last writes
	Forgets   []Place
	// Run returns what is written, given what is read. It must fail if it uses a nil, which is undefined.
	Run func(*sym.Machine, []*sym.Value) []*sym.Value
}

// A Param is a pointer to adjacent elements, or if it has none, a word that is
// 0 or 1.
type Param struct {
	Name          string
	Elements      int
	Input, Output bool
}

// A Kernel is code that works modulo P on elements in one layout.
type Kernel struct {
	Pos    string
	P      *big.Int
	Layout sym.Layout
	Params []Param
	Steps  []Step
}

// An element is a number within the layout's bound. Its limbs may be in any
// number of places.
type element struct{ value modpoly.Poly }

// start returns the state on entry.
func (k *Kernel) start(inputs map[string][]modpoly.Poly, bits map[string]uint64) state {
	s := state{}
	for _, p := range k.Params {
		if p.Elements == 0 {
			s[Place{Area: Argument, Name: p.Name}] = word{constant: bits[p.Name]}
		}
		for i := 0; p.Input && i < p.Elements; i++ {
			e := &element{inputs[p.Name][i]}
			for j := range k.Layout.Limb {
				s[k.limb(p, i, j)] = word{element: e, limb: j}
			}
		}
	}
	return s
}

// limb returns the place of limb j of a parameter's element i.
func (k *Kernel) limb(p Param, i, j int) Place {
	return Place{Area: Parameter, Name: p.Name}.Word(i*len(k.Layout.Limb) + j)
}

// Outputs proves every step, given the word parameters and what the inputs are
// congruent to, and returns what the outputs are congruent to. Maps are by
// parameter name.
func (k *Kernel) Outputs(inputs map[string][]modpoly.Poly, bits map[string]uint64) (map[string][]modpoly.Poly, error) {
	plans, s := k.plans(), k.start(inputs, bits)
	for i, step := range k.Steps {
		if err := k.prove(s, step, plans[i]); err != nil {
			return nil, fmt.Errorf("%w, in the step marked %q", err, step.Hint)
		}
	}
	outputs := map[string][]modpoly.Poly{}
	for _, p := range k.Params {
		for i := 0; p.Output && i < p.Elements; i++ {
			e := s[k.limb(p, i, 0)].element
			for j := range k.Layout.Limb {
				if at := k.limb(p, i, j); !k.writes(at) && !p.Input {
					return nil, fmt.Errorf("%s: output: %s is never written", k.Pos, at)
				} else if e == nil || s[at] != (word{element: e, limb: j}) {
					return nil, fmt.Errorf("%s: output: %s is not limb %d of a proved element", k.Pos, at, j)
				}
			}
			outputs[p.Name] = append(outputs[p.Name], e.value)
		}
	}
	return outputs, nil
}

func (k *Kernel) writes(p Place) bool {
	return slices.ContainsFunc(k.Steps, func(s Step) bool { return slices.Contains(s.Writes, p) })
}
