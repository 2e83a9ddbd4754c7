// Package backend lists each primitive's kernels and chooses among them.
//
// [Primitive.Select] is the only way to choose a kernel, and nothing else in the
// library tests a feature, but for the guards that set MXCSR and DIT. A key or an
// operation calls it once:
//
//	switch backend.ChaCha20.Select() {
//	case backend.AVX2:
//		...
//	default: // backend.Reference
//	}
//
// ctcrypto.Backends reports the same choice, and the generators hold each kernel
// to the features listed here.
//
//ct:strict
package backend

import (
	"sync/atomic"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A Primitive is an algorithm with its kernels.
//
//ct:public
type Primitive struct {
	best    Kernel // on this processor
	Name    string
	Entries []Entry // best first, and last the reference
}

var all []*Primitive

// All returns every primitive.
func All() []*Primitive { return all }

func define(name string, entries []Entry) *Primitive {
	p := &Primitive{Name: name, Entries: append(entries, Entry{Kernel: Reference, Detail: "reference"})}
	p.best = p.Best(cpu.Enabled())
	all = append(all, p)
	return p
}

// Select returns the kernel to use.
func (p *Primitive) Select() Kernel {
	if trials.Load() != 0 {
		return p.tried()
	}
	return p.best
}

// Best returns the kernel for a processor with the given features.
func (p *Primitive) Best(features cpu.Features) Kernel {
	for i := range p.Entries {
		if e := &p.Entries[i]; features.Contains(e.Needs) && (e.Avoid == 0 || !features.Contains(e.Avoid)) {
			return e.Kernel
		}
	}
	return Reference
}

// Selected describes the kernel that Select returns.
func (p *Primitive) Selected() Entry { return p.entry(p.Select()) }

// Needs returns the features that one of p's kernels may use.
func (p *Primitive) Needs(k Kernel) cpu.Features { return p.entry(k).Needs }

func (p *Primitive) entry(k Kernel) Entry {
	for _, e := range p.Entries {
		if e.Kernel == k {
			return e
		}
	}
	panic("backend: " + p.Name + " has no such kernel")
}

// A Trial chooses for the goroutines that are testing kernels, and gives all others
// the best. Package trial has the only one.
type Trial interface {
	//ct:public return
	Select(*Primitive) Kernel
}

var (
	trials atomic.Int32 //ct:public
	trial  atomic.Pointer[Trial]
)

// BeginTrial makes Select ask t, until end is called.
func BeginTrial(t *Trial) (end func()) {
	trial.Store(t)
	trials.Add(1)
	return func() { trials.Add(-1) }
}

//go:noinline
func (p *Primitive) tried() Kernel { return (*trial.Load()).Select(p) }
