// Package backend lists each primitive's kernels and chooses among them.
//
// A kernel is identified by the constant that names the features it uses.
// Dispatch, ctcrypto.Backends, the tests and the generators all read the same
// lists, so they cannot disagree:
//
//	switch backend.ChaCha20.Select() {
//	case backend.ChaChaAVX2:
//		...
//	default: // backend.Portable
//	}
//
//ct:strict
package backend

import (
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// Portable identifies the plain Go code, which needs no feature.
const Portable cpu.Features = 0

// A Kernel is one assembly implementation of a primitive.
//
//ct:public
type Kernel struct {
	Needs  cpu.Features // the features it uses, and its identity
	Avoid  cpu.Features // a trait of processors on which the next kernel is faster
	Detail string       // what it is built on, for people
}

// Tier names the kernel's tier, from the widest vectors that it needs. The
// scalar BMI2 and ADX extensions belong to the AVX2 generation.
func (k Kernel) Tier() string {
	switch has := k.Needs.Contains; {
	case has(cpu.AVX512):
		return "avx512"
	case has(cpu.AVX2), has(cpu.BMI2), has(cpu.ADX):
		return "avx2"
	case has(cpu.SSE2):
		return "sse"
	case has(cpu.NEON):
		return "arm64"
	}
	return "portable"
}

// String returns the tier, and the detail in brackets if there is one.
func (k Kernel) String() string {
	if k.Detail == "" {
		return k.Tier()
	}
	return k.Tier() + " (" + k.Detail + ")"
}

// A Primitive is an algorithm with its kernels, best first. The portable code
// is the implicit last one.
//
//ct:public
type Primitive struct {
	Name    string
	Kernels []Kernel
}

// Select returns the identity of the kernel to use now.
func (p *Primitive) Select() cpu.Features {
	for i := range p.Kernels {
		if k := &p.Kernels[i]; cpu.Has(k.Needs) && (k.Avoid == 0 || !cpu.Has(k.Avoid)) {
			return k.Needs
		}
	}
	return Portable
}

// Kernel describes the kernel that Select chooses.
func (p *Primitive) Kernel() Kernel {
	needs := p.Select()
	for _, k := range p.Kernels {
		if k.Needs == needs {
			return k
		}
	}
	return Kernel{}
}
