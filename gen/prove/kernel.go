package main

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/factor"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// trace returns the instructions of a vector kernel before its RET.
func (a *assembly) trace(text *asmparse.Func) ([]*asmparse.Instr, error) {
	last := len(text.Instrs) - 1
	if last < 0 || text.Instrs[last].String() != "RET" {
		return nil, fmt.Errorf("%s: %s does not end in RET", asmLine(text.Pos), text.Sym)
	}
	return text.Instrs[a.skipMXCSR(text):last], nil
}

// traceKernel is trace for a function that Go calls with the given parameters.
func (a *assembly) traceKernel(kernel *asmparse.Func, params []sym.Param) ([]*asmparse.Instr, error) {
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

// readFused returns the kernels of a file that compute whole formulas.
func readFused(path string) ([]*fusedKernel, error) {
	a, err := parseAssembly(path)
	if err != nil {
		return nil, err
	}
	var kernels []*fusedKernel
	for _, text := range a.kernels {
		runLanes := func(m *factor.Machine, s *laneStorage, params []sym.Param) error {
			trace, err := a.traceKernel(text, params)
			c := newAMD64Vectors(m, s, a, text, params)
			for _, in := range trace {
				c.step(in)
			}
			return err
		}
		kernels = append(kernels, &fusedKernel{name: kernelName(text), arch: a.arch, pos: asmLine(text.Pos), runLanes: runLanes})
	}
	return kernels, nil
}
