// Package sym runs straight-line integer code on all of its inputs at once.
//
// A value is an interval and exact polynomials in the inputs and the results of
// splits. A front end turns source text into a [Function] that calls the
// [Machine]'s operations, and [Prove] checks a claim about what it stores. The
// method is incomplete: a failure means "not proved", which need not be "wrong".
package sym

import (
	"fmt"
	"math/big"
	"slices"
)

// A Function is code to be proved.
type Function struct {
	Name, Pos string
	Params    []Param          // the first is the output
	Run       func(m *Machine) // called once for each case
}

// A Param is an array of Len unsigned words of Width bits.
type Param struct {
	Name       string
	Len, Width int
	Type       string // the array type's name, if it has one
}

// A Layout says how limbs stand for a number, and bounds them.
type Layout struct {
	Shift []int      // limb i has weight 2^Shift[i]
	Limb  []*big.Int // and lies in [0, Limb[i]]
	Max   *big.Int   // the number is at most this, if not nil
}

// A Failure is something that could not be proved.
type Failure struct{ Pos, Reason string }

func (f *Failure) Error() string { return f.Pos + ": " + f.Reason }

// Catch, when it is deferred, makes an error of a panic with a Failure.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Failure:
		*err = r
	default:
		panic(r)
	}
}

type atomInfo struct {
	max *big.Int
	pos string
}

// A Machine is the state of one run, which covers one case.
type Machine struct {
	fn      *Function
	pos     string
	memory  [][]*Value // by parameter and limb
	stored  []string   // where each output limb was written
	atoms   []atomInfo
	records map[monomial][]*record
	narrow  []*Value // values with few possibilities
	facts   []*Value // values that are zero in this case
	choices []bool   // the bits that define this case
	chosen  int      // how many of them this run has used
}

// maxChoices limits a proof to 2^maxChoices cases.
const maxChoices = 6

// Prove runs f on all inputs in the given layouts, one for each parameter
// after the first. It calls claim at the end of every case, with the limbs of
// every parameter.
func Prove(f *Function, inputs []Layout, claim func(m *Machine, limbs [][]*Value)) error {
	return Cases(f.Pos, func(m *Machine) {
		m.fn = f
		m.memory = [][]*Value{make([]*Value, f.Params[0].Len)}
		m.stored = make([]string, f.Params[0].Len)
		for _, l := range inputs {
			m.memory = append(m.memory, m.Input(l))
		}
		m.At(f.Pos)
		f.Run(m)
		m.At(f.Pos)
		if i := slices.Index(m.memory[0], nil); i >= 0 {
			m.Fail("output: limb %d is never written", i)
		}
		claim(m, m.memory)
	})
}

// Cases calls run with a new machine, which has no parameters, for each value
// of the bits that run selects by. It returns the first failure.
func Cases(pos string, run func(m *Machine)) (err error) {
	defer Catch(&err)
	var choices []bool
	for {
		m := &Machine{pos: pos, atoms: []atomInfo{{max: one}}, records: map[monomial][]*record{}, choices: choices}
		run(m)

		// Cases are visited depth first. Runs are deterministic, so equal
		// earlier choices lead to the same next one.
		choices = m.choices
		for len(choices) > 0 && choices[len(choices)-1] {
			choices = choices[:len(choices)-1]
		}
		if len(choices) == 0 {
			return nil
		}
		choices[len(choices)-1] = true
	}
}

// choose returns this case's value for the next undetermined bit.
func (m *Machine) choose() *big.Int {
	if m.chosen == maxChoices {
		m.Fail("not understood: more than %d selections", maxChoices)
	}
	if m.chosen == len(m.choices) {
		m.choices = append(m.choices, false)
	}
	m.chosen++
	if m.choices[m.chosen-1] {
		return one
	}
	return zero
}

// Input returns the limbs of any number within a layout's bounds.
func (m *Machine) Input(l Layout) []*Value {
	defer m.At(m.pos)
	m.At("") // no line is to blame for an input
	limbs := make([]*Value, len(l.Limb))
	for i, max := range l.Limb {
		limbs[i] = m.unknown(max)
	}
	if l.Max != nil {
		top := len(limbs) - 1
		lower := m.Number(limbs[:top], l).forms[byWholeInputs]
		limbs[top].forms[byWholeInputs] = m.newAtom(l.Max).minus(lower).scale(one, -l.Shift[top])
	}
	return limbs
}

// Number returns the number that limbs stand for.
func (m *Machine) Number(limbs []*Value, l Layout) *Value {
	sum := m.Uint(0)
	for i, v := range limbs {
		sum = m.Add(sum, m.Shl(v, l.Shift[i]))
	}
	return sum
}

// At sets the source position for what follows.
func (m *Machine) At(pos string) { m.pos = pos }

// StoredAt returns where limb i of the output was written.
func (m *Machine) StoredAt(i int) string { return m.stored[i] }

// Fail ends the proof. It does not return.
func (m *Machine) Fail(format string, args ...any) {
	panic(&Failure{m.pos, fmt.Sprintf(format, args...)})
}

// Params returns the parameters of the function being run.
func (m *Machine) Params() []Param { return m.fn.Params }

func (m *Machine) checkIndex(param, i int) {
	if param < 0 || param >= len(m.memory) || i < 0 || i >= len(m.memory[param]) {
		m.Fail("memory: parameter %d has no limb %d", param, i)
	}
}

// Load reads limb i of a parameter. The output may be the same array as any
// input, or overlap one of another shape in any way, so it refuses a limb that
// a store could have replaced.
func (m *Machine) Load(param, i int) *Value {
	m.checkIndex(param, i)
	in, out := m.fn.Params[param], m.fn.Params[0]
	if m.memory[param][i] == nil {
		m.Fail("output: limb %d is read before it is written", i)
	}
	for j, v := range m.memory[0] {
		if param != 0 && v != nil && (j == i || in.Width != out.Width || in.Len != out.Len) {
			m.Fail("aliasing: %s[%d] is read after %s[%d] is written", in.Name, i, out.Name, j)
		}
	}
	return m.memory[param][i]
}

// Store writes limb i of the output, which is parameter 0.
func (m *Machine) Store(param, i int, v *Value) {
	m.checkIndex(param, i)
	if param != 0 {
		m.Fail("aliasing: the input %s is written", m.fn.Params[param].Name)
	}
	if !m.Fits(v, m.fn.Params[0].Width) {
		m.Fail("no overflow: the stored value may not fit its word")
	}
	m.memory[0][i], m.stored[i] = v, m.pos
}
