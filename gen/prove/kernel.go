package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/exact"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/factor"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// hintLine matches the comment that starts a step, such as "// t = X * Z".
// It says where to cut, and the rest of it is not believed.
var hintLine = regexp.MustCompile(`^\s*// (\w+(?:, \w+)* = .+)`)

// An instruction is one that a kernel executes.
type instruction struct {
	*asmparse.Instr
	text  *asmparse.Func // that it is in
	hint  string         // if it starts a step
	other *asmparse.Func // the subroutine that it enters or leaves, if any
}

// trace returns the instructions that text executes up to its RET, with those
// of its subroutines after each CALL. A subroutine may not call another.
func (a *assembly) trace(text *asmparse.Func) ([]instruction, error) {
	last := len(text.Instrs) - 1
	if last < 0 || text.Instrs[last].String() != "RET" {
		return nil, fmt.Errorf("%s: %s does not end in RET", asmLine(text.Pos), text.Sym)
	}
	var trace []instruction
	previous := text.Pos.Line
	for _, in := range text.Instrs[a.skipMXCSR(text):last] {
		next := instruction{Instr: in, text: text}
		for _, line := range a.lines[previous:max(previous, in.Pos.Line-1)] {
			if hint := hintLine.FindStringSubmatch(line); hint != nil && next.hint == "" {
				next.hint = hint[1]
			}
		}
		previous = in.Pos.Line
		if in.Op == "CALL" && len(in.Args) == 1 && len(in.Suffixes) == 0 && !text.Sym.Static {
			if to, _ := in.Args[0].(asmparse.Mem); to == (asmparse.Mem{Sym: to.Sym, Base: "SB"}) {
				next.other = a.subroutines[to.Sym]
			}
		}
		trace = append(trace, next)
		if callee := next.other; callee != nil {
			body, err := a.trace(callee)
			if err != nil {
				return nil, err
			}
			ret := instruction{Instr: callee.Instrs[len(callee.Instrs)-1], text: callee, other: callee}
			trace = append(append(trace, body...), ret)
		}
	}
	return trace, nil
}

// cut returns a kernel's steps, which start at the hints.
func (a *assembly) cut(kernel *asmparse.Func, params []sym.Param) ([]steps.Step, error) {
	trace, err := a.traceKernel(kernel, params)
	if err != nil {
		return nil, err
	}
	var all []steps.Step
	for len(trace) > 0 {
		n := 1 + slices.IndexFunc(trace[1:], func(in instruction) bool { return in.hint != "" })
		if n == 0 {
			n = len(trace)
		}
		code := trace[:n]
		all = append(all, steps.Step{Pos: asmLine(code[0].Pos), Hint: code[0].hint, Run: func(m *sym.Machine, s steps.Storage) {
			a.runOnSymbols(m, s, kernel, params, code)
		}})
		trace = trace[n:]
	}
	return all, nil
}

// traceKernel is trace for a function that Go calls with the given parameters.
func (a *assembly) traceKernel(kernel *asmparse.Func, params []sym.Param) ([]instruction, error) {
	if want := int64(8 * len(params)); kernel.ArgSize != want {
		return nil, fmt.Errorf("%s: the arguments take %d bytes, not %d", asmLine(kernel.Pos), want, kernel.ArgSize)
	}
	for i, p := range params {
		if p.Width != 64 || paramIndex(params, p.Name) != i {
			return nil, fmt.Errorf("%s: %q must be a name of its own for 64-bit limbs", asmLine(kernel.Pos), p.Name)
		}
	}
	return a.trace(kernel)
}

// run follows calls and returns, and gives all other instructions to step.
func (c *processor[V]) run(code []instruction, step func(*asmparse.Instr)) {
	forgotten := steps.CellOf[V]{Address: undefined}
	for _, in := range code {
		c.m.At(asmLine(in.Pos))
		if c.text = in.text; in.other == nil {
			if len(in.Args) == 0 || in.Macro != "" {
				c.m.Fail("%s is not understood", in.Instr)
			}
			step(in.Instr)
			continue
		}
		// The assembler's prologue and epilogue change the flags and a register,
		// and a frame does not outlive its call.
		c.flags = flags[V]{}
		if in.other.FrameSize != 0 {
			c.storage.Store(steps.Place{Area: steps.Register, Name: c.arch.prologueRegister}, forgotten)
		}
		for i := range int(in.other.FrameSize / 8) {
			c.storage.Store(frame(in.other).Word(i), forgotten)
		}
	}
}

// runOnSymbols runs some of a kernel's instructions.
func (a *assembly) runOnSymbols(m *sym.Machine, s steps.Storage, kernel *asmparse.Func, params []sym.Param, code []instruction) {
	c := &processor[sym.Value]{arch: a.arch, m: symbols64{m}, storage: s, file: a, kernel: kernel, params: params}
	c.run(code, a.arch.onSymbols(c, m))
}

// readFused returns the kernels of a file that compute whole formulas.
func readFused(path string) ([]*fusedKernel, error) {
	a, err := parseAssembly(path)
	if err != nil {
		return nil, err
	}
	var kernels []*fusedKernel
	for _, text := range a.kernels {
		cut := func(params []sym.Param) ([]steps.Step, error) { return a.cut(text, params) }
		run := func(m *exact.Machine, s steps.StorageOf[exact.Word], params []sym.Param) error {
			trace, err := a.traceKernel(text, params)
			if err == nil {
				c := &processor[exact.Word]{arch: a.arch, m: m, storage: s, file: a, kernel: text, params: params}
				c.run(trace, a.arch.onWords(c))
			}
			return err
		}
		runLanes := func(m *factor.Machine, s *laneStorage, params []sym.Param) error {
			trace, err := a.traceKernel(text, params)
			c := newAMD64Vectors(m, s, a, text, params)
			for _, in := range trace {
				c.step(in.Instr)
			}
			return err
		}
		kernels = append(kernels, &fusedKernel{name: kernelName(text), arch: a.arch, pos: asmLine(text.Pos), cut: cut, run: run, runLanes: runLanes})
	}
	return kernels, nil
}

// readAssembly returns a function for each kernel of a file, to be
// proved in one piece.
func readAssembly(path string) ([]*sym.Function, error) {
	a, err := parseAssembly(path)
	if err != nil {
		return nil, err
	}
	var functions []*sym.Function
	for _, kernel := range a.kernels {
		functions = append(functions, &sym.Function{Name: kernelName(kernel), Pos: asmLine(kernel.Pos), Run: func(m *sym.Machine) {
			trace, err := a.traceKernel(kernel, m.Params())
			if err != nil {
				m.Fail("%s", strings.TrimPrefix(err.Error(), asmLine(kernel.Pos)+": "))
			}
			a.runOnSymbols(m, limbStorage{m, map[steps.Place]steps.Cell{}}, kernel, m.Params(), trace)
		}})
	}
	return functions, nil
}

// limbStorage leaves a function's parameters to its machine.
type limbStorage struct {
	m      *sym.Machine
	others map[steps.Place]steps.Cell
}

func (s limbStorage) Load(p steps.Place) (steps.Cell, bool) {
	switch p.Area {
	case steps.Argument:
		return steps.Cell{Address: steps.Place{Area: steps.Parameter, Name: p.Name}}, true
	case steps.Parameter:
		return steps.Cell{Value: s.m.Load(paramIndex(s.m.Params(), p.Name), int(p.Offset/8))}, true
	}
	held, defined := s.others[p]
	return held, defined
}

func (s limbStorage) Store(p steps.Place, held steps.Cell) {
	if p.Area == steps.Parameter {
		s.m.Store(paramIndex(s.m.Params(), p.Name), int(p.Offset/8), held.Value)
	} else {
		s.others[p] = held
	}
}
