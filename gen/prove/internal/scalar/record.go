// Package scalar carries kernels of word arithmetic from package machine, which turns
// their instructions into terms, to the machines that prove things about integers.
package scalar

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A Param is what a claim needs a kernel's parameter to be.
type Param struct {
	Name    string // in the claim
	Words   int    // that it points to, or 0 if it is a word
	Written bool
}

// A Stretch is a run of instructions, as a function from what some places held before it.
type Stretch struct {
	Pos, Hint string
	Writes    []steps.Place // that it leaves numbers in, in the order of their last writes
	Forgets   []steps.Place // that it leaves an address or junk in

	file   string
	values []*term.Term // of Writes
	places map[*term.Term]steps.Place
}

// Leaves returns the program for some of the places that s writes, and those places.
func (s *Stretch) Leaves(wanted func(steps.Place) bool) (p *Program, places []steps.Place) {
	var results []*term.Term
	for i, place := range s.Writes {
		if wanted(place) {
			results, places = append(results, s.values[i]), append(places, place)
		}
	}
	return Compile(s.file, results, func(t *term.Term) bool { _, ok := s.places[t]; return ok }), places
}

// Place returns the place whose contents one of a program's inputs stands for.
func (s *Stretch) Place(input *term.Term) steps.Place { return s.places[input] }

// hintLine matches the comment that starts a step, such as "// t = X * Z".
// It says where to cut, and the rest of it is not believed.
var hintLine = regexp.MustCompile(`^\s*// (\w+(?:, \w+)* = .+)`)

// A recorder follows the one path of a kernel.
type recorder struct {
	*machine.Machine
	names     map[string]string // the claim's, by Go's
	places    map[*term.Term]steps.Place
	wrote     map[machine.Place]int // when each was last written, since the last cut
	time      int
	stretches []*Stretch
}

// Record runs a kernel that has those parameters. If cut is set, a stretch starts at each hint,
// and otherwise there is one. That proves that the kernel is memory safe, and that it computes
// the same whether or not an input is an output that its contract lets it be.
func Record(kernel *machine.Kernel, params []Param, cut bool) ([]*Stretch, error) {
	k, r := *kernel, &recorder{names: map[string]string{}, places: map[*term.Term]steps.Place{}, wrote: map[machine.Place]int{}}
	if k.Text.ArgSize != int64(8*len(params)) || !slices.EqualFunc(k.Params, params, func(has machine.Param, want Param) bool {
		return has.Align == 8 && has.Size == 8*max(want.Words, 1) && (has.Kind == machine.Word && want.Words == 0 || has.Kind == machine.Pointer && want.Words > 0)
	}) {
		return nil, &machine.Refusal{File: k.Text.Pos.File, Line: k.Text.Pos.Line, Reason: "composition: the parameters are not those specified"}
	}
	k.Contract = contract.Contract{Same: k.Contract.Same}
	for i, p := range params {
		name := k.Params[i].Name
		if r.names[name] = p.Name; p.Written {
			k.Contract.Writes += " " + name
		}
	}
	hints := map[int]string{}
	if cut {
		hints = findHints(&k)
	}
	err := k.Prove(func(m *machine.Machine) {
		r.Machine, m.KeepSums = m, true
		for i, p := range params {
			r.pass(k.Params[i].Name, p)
		}
		m.Wrote = func(p machine.Place) { r.time++; r.wrote[p] = r.time }
		m.Before = func() {
			if hint := hints[m.Line]; hint != "" || r.stretches == nil {
				r.finish()
				pos := fmt.Sprintf("%s:%d", m.In.Pos.File, m.Line)
				r.stretches = append(r.stretches, &Stretch{Pos: pos, Hint: hint, file: m.In.Pos.File, places: r.places})
			}
		}
		m.AtReturn = r.finish
	})
	return r.stretches, err
}

// findHints returns the hints by the line of the instruction that follows each.
func findHints(k *machine.Kernel) map[int]string {
	hints := map[int]string{}
	for _, text := range append(slices.Collect(maps.Values(k.Subroutines)), k.Text) {
		previous := text.Pos.Line
		for _, in := range text.Instrs {
			for _, line := range k.Source[previous:max(previous, in.Pos.Line-1)] {
				if hint := hintLine.FindStringSubmatch(line); hint != nil {
					hints[in.Pos.Line] = cmp.Or(hints[in.Pos.Line], hint[1])
				}
			}
			previous = in.Pos.Line
		}
	}
	return hints
}

// standIn returns a new unknown for what a place holds, until the stretch that writes it ends.
func (r *recorder) standIn(p steps.Place) *term.Term {
	t := r.Junk(64)
	r.places[t] = p
	return t
}

func (r *recorder) pass(name string, p Param) {
	if p.Words == 0 {
		r.SetArgument(name, r.standIn(steps.Place{Area: steps.Argument, Name: p.Name}))
		return
	}
	a := r.Array(name)
	for i := range p.Words {
		a.Initial = append(a.Initial, machine.Join(r.standIn(steps.Place{Area: steps.Parameter, Name: p.Name}.Word(i)))...)
	}
}

// name returns the general register or the word of memory that p is, if it is one.
func (r *recorder) name(p machine.Place) (steps.Place, bool) {
	if general := r.Kernel.Arch.General; int(p) < len(general) {
		return steps.Place{Area: steps.Register, Name: general[p]}, true
	}
	for _, s := range r.Storage() {
		if p < r.VectorPlace(32) || p < s.First || p >= s.End {
			continue
		} else if name, ok := r.names[s.Name]; ok {
			return steps.Place{Area: steps.Parameter, Name: name}.Word(int(p - s.First)), true
		}
		return steps.Place{Area: steps.Frame, Name: s.Name}.Word(int(p - s.First)), true
	}
	return steps.Place{}, false
}

// finish ends the present stretch. Afterwards, the only data is each place's own stand-in.
func (r *recorder) finish() {
	for _, p := range slices.SortedFunc(maps.Keys(r.wrote), func(p, q machine.Place) int { return r.wrote[p] - r.wrote[q] }) {
		s, t := r.stretches[len(r.stretches)-1], r.Peek(p)
		place, named := r.name(p)
		_, copied := r.places[t]
		if named && (t.Op == term.Const || t.Data && (t.Op != term.Input || copied)) {
			s.Writes, s.values = append(s.Writes, place), append(s.values, t)
			r.Replace(p, r.standIn(place))
			continue
		}
		if named {
			s.Forgets = append(s.Forgets, place)
		}
		if t.Data {
			r.Replace(p, r.Junk(t.Width))
		}
	}
	clear(r.wrote)
}
