package main

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"sync"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/flow"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

const (
	inverseRoot = fieldRoot + "/internal/inverse"
	divstepRoot = "internal/divstep"
	backendRoot = "internal/backend"
)

var (
	portable32 = flow.Target{Arch: "arm"}

	// inversionTargets has a target for each set of files that inversion is built from.
	inversionTargets = []flow.Target{{Arch: "amd64"}, {Arch: "arm64"}, portable64, portable32}
)

// inversionGoals claims that each constant-time loop of divsteps takes enough: that
// of each field's Invert on each target and kernel, and RSA's at each length.
func inversionGoals(root string) (all, failures []goal) {
	names := slices.Sorted(maps.Keys(spec.Fields))
	for _, target := range inversionTargets {
		source := flow.Source{Root: root, Module: modulePath, Target: target}
		load := sync.OnceValues(func() (*flow.Program, error) { return loadInversion(source, names...) })
		for _, name := range names {
			all = append(all, goal{fmt.Sprintf("%s/%s.Invert/%v", fieldRoot, name, target), func() error {
				p, err := load()
				if err != nil {
					return err
				}
				return proveInversion(p, name)
			}})
		}
		if target == portable64 || target == portable32 {
			all = append(all, goal{fmt.Sprintf("%s.extendedGCD/%v", bignumRoot, target), func() error { return proveGCD(source) }})
		}
	}
	return all, nil
}

// loadInversion reads some fields, without the limb functions, which have no loop or call.
func loadInversion(s flow.Source, names ...string) (*flow.Program, error) {
	s.Opaque = func(file string) bool { return limbFiles[filepath.Base(file)] != 0 }
	var dirs []string
	for _, name := range names {
		dirs = append(dirs, path.Join(fieldRoot, name))
	}
	return flow.Load(s, dirs...)
}

// stepsTaken is the symbol for z = δ - 1/2 after that many divsteps from zero.
// Counting along z leaves out a step whose result is dropped.
type stepsTaken int

// A stepRun counts divsteps.
type stepRun struct {
	*flow.Machine
	last stepsTaken
}

func (r *stepRun) advance(z flow.Value, steps stepsTaken) flow.Value {
	if z != r.last && (r.last != 0 || z != uint64(0)) {
		r.Fail("divsteps: δ does not start at 1/2 and pass from each step to the next")
	}
	r.last += steps
	return r.last
}

func countSteps(m *flow.Machine) *stepRun {
	r := &stepRun{Machine: m}
	m.Hooks[m.Function(divstepRoot, "step", 3)] = func(in []flow.Value) flow.Value {
		return []flow.Value{r.advance(in[0], 1), nil, nil}
	}
	// Batch is run once, for any z, and then stands for the steps that it took.
	batch := m.Function(divstepRoot, "Batch", 5)
	z := m.Call(batch, nil, flow.Unknown(batch.Params[1].Type()), r.last, nil, nil)
	steps := r.advance(z, 0).(stepsTaken)
	m.Hooks[batch] = func(in []flow.Value) flow.Value {
		m.Store(in[1].(flow.Pointer), nil, nil, nil, nil)
		return r.advance(in[2], steps)
	}
	r.last = 0
	return r
}

// suffice fails unless the steps are enough for b bits, and starts a new count.
func (r *stepRun) suffice(b int) {
	if !spec.EnoughDivsteps(int(r.last), b) {
		r.Fail("divsteps: %d are too few for %d bits", r.last, b)
	}
	r.last = 0
}

// proveInversion runs a field's Invert with each of kernelNumbers.
func proveInversion(p *flow.Program, name string) error {
	return p.Run(func(m *flow.Machine) {
		dir, r := path.Join(fieldRoot, name), countSteps(m)
		if p.Functions(inverseRoot)["advanceKernel"] != nil {
			kernel := m.Function(inverseRoot, "advanceKernel", 3)
			m.Hooks[kernel] = func(in []flow.Value) flow.Value {
				z := m.Field(in[0].(flow.Pointer), kernel.Signature.Params().At(0).Type(), "z")
				next := r.advance(z.Cells(1)[0], spec.Divsteps)
				m.Forget(in...)
				m.Store(z, next)
				return nil
			}
		}
		invert := m.Function(dir, "Element.Invert", 2)
		for _, kernel := range kernelNumbers(p) {
			m.Hooks[m.Function(backendRoot, "Primitive.Select", 1)] = func([]flow.Value) flow.Value { return kernel }
			m.Initialize(dir)
			m.Call(invert, flow.Unknown(invert.Params[0].Type()), flow.Unknown(invert.Params[1].Type()))
			m.At(m.Function(inverseRoot, "Invert", 3).Pos())
			r.suffice(spec.Fields[name].P.BitLen())
		}
	})
}

// kernelNumbers returns the zero Kernel, which is the reference, and backend.Words if
// the target has it.
func kernelNumbers(p *flow.Program) []uint64 {
	if words := p.Package(backendRoot).Const("Words"); words != nil {
		return []uint64{0, words.Value.Uint64()}
	}
	return []uint64{0}
}

// proveGCD runs RSA's extendedGCD at every length, with and without coefficients.
func proveGCD(s flow.Source) error {
	p, err := flow.Load(s, bignumRoot)
	if err != nil {
		return err
	}
	return p.Run(func(m *flow.Machine) {
		r, gcd := countSteps(m), m.Function(bignumRoot, "extendedGCD", 4)
		// These only move data, and the count must not depend on what they do.
		for name, params := range map[string]int{"pair.set": 4, "pair.apply": 5, "signed.store": 3} {
			m.Hooks[m.Function(bignumRoot, name, params)] = func(in []flow.Value) flow.Value { m.Forget(in...); return nil }
		}
		some := flow.SliceOf(nil)
		m.Hooks[m.Function(bignumRoot, "pair.values", 1)] = func([]flow.Value) flow.Value { return []flow.Value{some, some} }
		longest := p.Package(bignumRoot).Const("MaxLimbs")
		if longest == nil {
			m.Fail("MaxLimbs is missing")
		}
		wordBits := map[flow.Target]int{portable64: 64, portable32: 32}[s.Target]
		for n := 1; n <= int(longest.Value.Int64()); n++ {
			for _, de := range []flow.Pointer{{}, flow.Unknown(gcd.Params[3].Type())} {
				number := flow.SliceOf(make([]flow.Value, n)...)
				m.Call(gcd, number, number, number, de)
				m.At(gcd.Pos())
				r.suffice(n * wordBits)
			}
		}
	})
}
