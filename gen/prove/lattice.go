package main

import (
	"encoding/binary"
	"fmt"
	"go/types"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/rings"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/simd"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

const latticeRoot = "internal/lattice"

// Every claim of a ring needs a kernel in each of these tiers, whose name ends with it.
var latticeTiers = map[*architecture][]string{amd64: {"AVX2", "AVX512"}, arm64: {"NEON"}}

// latticeGoals has a goal for each kernel of ML-KEM and ML-DSA, and one for each ring's bounds.
func latticeGoals(root string) (all, failures []goal) {
	var known []string
	for _, r := range rings.Rings {
		for _, arch := range architectures {
			known = append(known, latticeFile(r, arch))
		}
	}
	others, err := assemblyFiles(root, latticeRoot, nil, known)
	if err != nil {
		return nil, []goal{failed(latticeRoot, err)}
	}
	for _, dir := range slices.Sorted(maps.Keys(others)) {
		failures = append(failures, failed(dir, fmt.Errorf("%s: no claim", others[dir][0])))
	}
	for _, r := range rings.Rings {
		dir := path.Join(latticeRoot, r.Package)
		all = append(all, goal{dir + ":bounds", r.Compose})
		for _, arch := range architectures {
			kernels, err := latticeKernels(root, r, arch, filepath.Join(root, latticeFile(r, arch)))
			if err != nil {
				failures = append(failures, failed(arch.qualify(dir), err))
			}
			for _, k := range kernels {
				all = append(all, goal{arch.qualify(dir + "." + kernelName(k.Text)), func() error { return r.Prove(k) }})
			}
		}
	}
	return all, failures
}

func latticeFile(r *rings.Ring, arch *architecture) string {
	return path.Join(latticeRoot, r.Package, "kernels_"+arch.name+".s")
}

// latticeKernels reads a ring's assembly from file. It must have one function for
// each claim and tier, and no other.
func latticeKernels(root string, r *rings.Ring, arch *architecture, file string) (kernels []*rings.Kernel, err error) {
	a, err := parseAssembly(file)
	if err != nil {
		return nil, err
	}
	if len(a.subroutines) > 0 {
		return nil, fmt.Errorf("%s: not understood: a subroutine", file)
	}
	pkg, err := packageReader{root, arch}.Import(path.Join(modulePath, latticeRoot, r.Package))
	if err != nil {
		return nil, err
	}
	terms := fmt.Sprint(slices.Max(r.Claims["dot"].Values))
	if c, ok := pkg.Scope().Lookup(r.MaxTerms).(*types.Const); !ok || c.Val().String() != terms {
		return nil, fmt.Errorf("%s must be %s, the most terms that dot is proved for", r.MaxTerms, terms)
	}
	wanted := map[string]string{}
	for claim := range r.Claims {
		for _, tier := range latticeTiers[arch] {
			wanted[claim+tier] = claim
		}
	}
	registers := slices.DeleteFunc(slices.Clone(arch.registers), func(name string) bool { return name == arch.prologueRegister })
	for _, text := range a.kernels {
		name := kernelName(text)
		k := &rings.Kernel{Name: wanted[name], Kernel: simd.Kernel{
			Arch: arch.name, Text: text, Start: a.skipMXCSR(text), Registers: registers,
			AVX512: strings.HasSuffix(name, "AVX512"), Table: a.table,
		}}
		if delete(wanted, name); k.Name == "" {
			return nil, fmt.Errorf("%s: %s has no claim", asmLine(text.Pos), name)
		}
		fn, ok := pkg.Scope().Lookup(name).(*types.Func)
		if !ok {
			return nil, fmt.Errorf("%s: %s has no Go declaration", asmLine(text.Pos), name)
		}
		if k.Params, err = frameOf(fn, arch); err != nil {
			return nil, fmt.Errorf("%s: %v", asmLine(text.Pos), err)
		}
		kernels = append(kernels, k)
	}
	if len(wanted) > 0 {
		return nil, fmt.Errorf("%s: %s is missing", file, slices.Min(slices.Collect(maps.Keys(wanted))))
	}
	return kernels, nil
}

// table returns a symbol's data, up to the first word that the file does not give.
func (a *assembly) table(sym asmparse.Symbol) (data []byte) {
	for {
		word, ok := a.constants[steps.Place{Area: steps.Constant, Name: sym.Name, Offset: int64(len(data))}]
		if !ok || !sym.Static {
			return data
		}
		data = binary.LittleEndian.AppendUint64(data, word)
	}
}
