package runner

import (
	"errors"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A Mode says when the model learns a call's numbers. Each takes other paths through it.
type Mode int

const (
	Constants Mode = iota // at the start
	Data                  // the counts at the start, and the data at the end
	Counts                // the data at the start, and the counts at the end; k must have no loop
)

func (m Mode) String() string { return [...]string{"constants", "symbolic data", "symbolic counts"}[m] }

// Predict runs a call on the model, and makes it want what that leaves. A byte that the model
// leaves unknown is free. If ran is set, it is told of each instruction.
func (c *Call) Predict(k *machine.Kernel, mode Mode, ran func(*asmparse.Instr)) error {
	narrowed := *k
	narrowed.Ran, narrowed.Contract.Counts = ran, contract.Counts{}
	narrowed.Contract.Cases = []contract.Case{{Nil: strings.Join(c.nils, " ")}}
	for name, x := range c.counts {
		if narrowed.Contract.Counts[name] = contract.OneOf(x); mode == Counts {
			narrowed.Contract.Counts[name] = contract.From(x-2, x+2, 1)
		}
	}
	returns := 0
	err := narrowed.Prove(func(m *machine.Machine) {
		e := evaluator{m, map[*term.Term]*term.Term{}, map[*term.Func][]byte{}}
		for _, a := range c.Arrays {
			if array := m.Array(a.Name); mode == Data {
				e.arrays[&array.Func] = a.Data
			} else {
				array.Initial = m.Constant(a.Data)
			}
		}
		for _, p := range k.Params {
			if _, isCount := c.counts[p.Name]; p.Kind != machine.Word || isCount {
				continue
			} else if value := m.Const(8*p.Size, c.word(p)); mode == Data {
				e.values[m.Argument(p.Name)] = value
			} else {
				m.SetArgument(p.Name, value)
			}
		}
		m.AtReturn = func() {
			for name, x := range c.counts {
				if int64(m.Known(m.Count(name))) != x {
					return
				}
			}
			for _, a := range c.Arrays {
				if a.Writable {
					a.Output = e.output(m.Array(a.Name).Contents(0, len(a.Data)))
				}
			}
			var results machine.Bytes
			for _, p := range k.Params {
				if p.Kind == machine.Result {
					results = append(results, machine.Join(m.Result(p.Name))...)
				}
			}
			c.Results = e.output(results)
			returns++
		}
	})
	if err == nil && returns != 1 {
		return errors.New("the call does not take exactly one of the model's paths")
	}
	return err
}

// Known reports whether the model knows all that a call leaves.
func (c *Call) Known() bool {
	return !slices.Contains(c.Results.Free, true) && !slices.ContainsFunc(c.Arrays, func(a *Array) bool { return slices.Contains(a.Free, true) })
}

// An evaluator puts a call's data into terms.
type evaluator struct {
	*machine.Machine
	values map[*term.Term]*term.Term
	arrays map[*term.Func][]byte
}

func (e evaluator) value(t *term.Term) *term.Term {
	if !t.Data {
		return t
	} else if e.values[t] != nil {
		return e.values[t]
	}
	if data := e.arrays[t.Func]; t.Op == term.Load && data != nil {
		e.values[t] = e.Word(e.Constant(data[t.A.K:][:t.Width/8]))
	} else {
		e.values[t] = e.Remake(t, e.value)
	}
	return e.values[t]
}

func (e evaluator) output(v machine.Bytes) (o Output) {
	for _, t := range e.Lanes(v, 1) {
		t = e.value(t)
		o.Want, o.Free = append(o.Want, byte(t.K)), append(o.Free, t.Op != term.Const)
	}
	if !slices.Contains(o.Free, true) {
		o.Free = nil
	}
	return o
}
