package main

import (
	"fmt"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/scalar"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

const fieldRoot = "field"

// limbFiles are the proved Go of each field, with their word sizes.
var limbFiles = map[string]int{"limbs_32bit.go": 32, "limbs_64bit.go": 64}

// knownFiles returns all that may be under fieldRoot, tests aside. What is neither
// a limb file nor assembly has no claim of its results: the methods of an Element,
// and the Go of inversion and byte strings, which loops.
func knownFiles() map[string]bool {
	known := map[string]bool{}
	add := func(dir string, files ...string) {
		for _, file := range files {
			known[path.Join(fieldRoot, dir, file)] = true
		}
	}
	kernels := []string{"kernels_amd64.s", "kernels_arm64.s", "kernels_asm.go", "kernels_noasm.go"}
	for name, f := range spec.Fields {
		add(name, "element.go", "constants_32bit.go", "constants_64bit.go", "limbs_32bit.go", "limbs_64bit.go")
		if f.KernelClaims() != nil {
			add(name, kernels...)
		}
	}
	add("internal/inverse", append(kernels, "inverse.go")...)
	add("internal/octets", "octets.go")
	add("internal/fieldtest", "doc.go")
	return known
}

// fieldGoals returns a goal for each limb function of each field, and a
// failure for each claim that has no function and each file that is not known.
func fieldGoals(root string) (all, failures []goal) {
	known := knownFiles()
	err := fs.WalkDir(os.DirFS(root), fieldRoot, func(name string, e fs.DirEntry, err error) error {
		if err == nil && !e.IsDir() && !known[name] && !strings.HasSuffix(name, "_test.go") {
			failures = append(failures, failed(name, fmt.Errorf("no claim: the specification does not know this file")))
		}
		return err
	})
	if err != nil {
		return nil, []goal{failed(root, fmt.Errorf("not the top of a checkout: %w", err))}
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Fields)) {
		f, dir := spec.Fields[name], path.Join(fieldRoot, name)
		for _, file := range slices.Sorted(maps.Keys(limbFiles)) {
			found, faults := limbGoals(root, path.Join(dir, file), f.LimbClaims(limbFiles[file]))
			all, failures = append(all, found...), append(failures, faults...)
		}
		if err := refuseStandIns(f, filepath.Join(root, dir)); err != nil {
			failures = append(failures, failed(dir, err))
		}
	}
	return all, failures
}

// refuseStandIns fails if a Go function outside the limb files of the field's package in
// dir could stand in for one that is proved.
func refuseStandIns(f spec.Field, dir string) error {
	files, err := parsePackage(token.NewFileSet(), dir)
	proved := f.LimbClaims(64)
	maps.Copy(proved, f.KernelClaims())
	for name, file := range files {
		for _, decl := range functions(file) {
			function := decl.Name.Name
			if _, ok := proved[function]; limbFiles[name] == 0 && decl.Recv == nil && decl.Body != nil && (ok || types.Universe.Lookup(function) != nil) {
				return fmt.Errorf("%s: not understood: a second %s", name, function)
			}
		}
	}
	return err
}

// fieldClaims returns the claims of the fields' assembly.
func fieldClaims() (all []machine.Claim) {
	for _, name := range slices.Sorted(maps.Keys(spec.Fields)) {
		claims := spec.Fields[name].KernelClaims()
		for _, function := range slices.Sorted(maps.Keys(claims)) {
			all = append(all, onEachModel("field", path.Join(fieldRoot, name), function, func(k *machine.Kernel) error { return proveFieldKernel(claims[function], k) })...)
		}
	}
	return all
}

// proveFieldKernel proves c of assembly, in one piece.
func proveFieldKernel(c spec.LimbClaim, k *machine.Kernel) error {
	names := []string{"out", "a", "b"}
	fn, params := &sym.Function{Pos: asmLine(k.Text.Pos)}, []scalar.Param{}
	for i, p := range c.Params {
		fn.Params = append(fn.Params, sym.Param{Name: names[i], Len: len(p.Limb), Width: 64, Type: p.Name})
		params = append(params, scalar.Param{Name: names[i], Words: len(p.Limb), Written: i == 0})
	}
	whole, err := scalar.Record(k, params, false)
	if err != nil {
		return err
	}
	step := whole[0].Step(func(p steps.Place) bool { return p.Area == steps.Parameter })
	fn.Run = func(m *sym.Machine) {
		inputs := make([]*sym.Value, len(step.Reads))
		for i, p := range step.Reads {
			inputs[i] = m.Load(slices.Index(names, p.Name), p.Index())
		}
		for i, v := range step.Run(m, inputs) {
			m.Store(0, step.Writes[i].Index(), v)
		}
	}
	return proveLimbs(c, fn)
}
