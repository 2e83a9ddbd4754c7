package main

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/runner"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

const checkout = "../.."

// TestMutants plants faults in the field code, and both proves and runs each
// mutant. None may be proved and give a wrong result. CTCRYPTO_MUTANTS=all
// draws many from every field in place of a sample from the small ones.
func TestMutants(t *testing.T) { onEachRunner(t, testMutants) }

func testMutants(t *testing.T, arch *architecture) {
	rng := rand.New(rand.NewPCG(1, 2))
	each, all := mutantCount(arch)
	goFields, assemblyFields, calls := []string{"p256", "f25519"}, []string{"p256", "f25519scalar"}, 500
	if all {
		goFields, assemblyFields, calls = []string{"*"}, []string{"*"}, 2000
	}
	var inGo, inAssembly []*target
	for i := range goFields {
		inGo = append(inGo, findTargets(t, rng, goFields[i]+"/limbs_??bit.go")...)
		inAssembly = append(inAssembly, findTargets(t, rng, assemblyFields[i]+"/kernels_"+arch.name+".s")...)
	}
	var mutants []mutant
	languages := []string{"assembly"}
	if arch == amd64 { // the Go is the same everywhere
		mutants, languages = pickMutants(rng, inGo, each), []string{"Go", "assembly"}
	}
	mutants = append(mutants, pickMutants(rng, inAssembly, each)...)
	run := startRunner(t, arch, mutantFiles(mutants))

	type outcome struct{ assembly, proved, wrong bool }
	counts := map[outcome]int{}
	inputs := map[*target][][][]uint64{}
	for i, m := range mutants {
		o := newOracle(m.target)
		if inputs[m.target] == nil {
			// A verdict on a mutant means nothing unless the original passes.
			inputs[m.target] = o.inputs(rng, calls)
			if err := proveSource(t, m.target, m.src); err != nil {
				t.Fatalf("%s.%s is not proved as it stands: %v", m.dir, m.name, err)
			}
			if at := o.firstWrong(inputs[m.target], run(2*i, inputs[m.target])); at >= 0 {
				t.Fatalf("%s.%s is wrong as it stands for %#x", m.dir, m.name, inputs[m.target][at])
			}
		}
		refusal := proveSource(t, m.target, m.source())
		tried := inputs[m.target]
		if refusal == nil {
			tried = append(o.inputs(rng, 4*calls), tried...)
		}
		at := o.firstWrong(tried, run(2*i+1, tried))
		counts[outcome{m.assembly(), refusal == nil, at >= 0}]++
		if refusal == nil && at >= 0 {
			t.Errorf("%v: proved, but wrong for %#x", m, tried[at])
		} else if refusal != nil && at < 0 {
			t.Logf("%v: no wrong result found, but refused: %.200v", m, refusal)
		}
	}
	for _, language := range languages {
		count := func(proved, wrong bool) int { return counts[outcome{language == "assembly", proved, wrong}] }
		t.Logf("%s: %d wrong and refused, %d wrong and proved; with no wrong result found, %d proved and %d refused",
			language, count(false, true), count(true, true), count(true, false), count(false, false))
		if count(false, true) < each/3 {
			t.Errorf("%s: too few mutants are wrong for the test to mean anything", language)
		}
	}
}

// mutantCount returns how many mutants of each kind to draw, and whether that is
// the long run.
func mutantCount(arch *architecture) (n int, all bool) {
	if os.Getenv("CTCRYPTO_MUTANTS") == "all" {
		return map[*architecture]int{amd64: 300, arm64: 100}[arch], true
	}
	return map[*architecture]int{amd64: 20, arm64: 10}[arch], false
}

// proveSource proves a target as if its file held src.
func proveSource(t *testing.T, tg *target, src []byte) error {
	f := spec.Fields[path.Base(tg.dir)]
	if tg.assembly() {
		k, err := kernelFromText(t, path.Join(tg.dir, tg.file), tg.name, string(src))
		if err != nil {
			t.Fatalf("%s: %v", tg.dir, err)
		}
		return proveFieldKernel(f.KernelClaims()[tg.name], k)
	}
	functions, err := parseLimbs(string(src))
	if err != nil {
		t.Fatalf("%s: %v", tg.dir, err)
	}
	return proveAmong(f.LimbClaims(limbFiles[tg.file]), functions[slices.IndexFunc(functions, func(fn *sym.Function) bool { return fn.Name == tg.name })])
}

// mutantFiles returns the files to lay over the checkout. Each mutant joins
// its package under a new name, or for Go a copy of its file that builds on any
// target. Function 2i is the original of mutant i, and 2i+1 the mutant.
func mutantFiles(mutants []mutant) runner.Overlay {
	files := map[string][]byte{}
	imports := map[string]bool{}
	var table strings.Builder
	for i, m := range mutants {
		src, name, dir := m.source(), fmt.Sprint("Mutant", i), m.dir
		original := fmt.Sprintf("var Original%d = %s\n", i, m.name)
		if m.assembly() {
			var text []byte
			for _, match := range asmText.FindAllSubmatch(src, -1) {
				if string(match[1]) == m.name {
					text = bytes.Replace(match[0], match[1], []byte(name), 1)
				}
			}
			stem := fmt.Sprintf("%s/mutant%d_%s", m.dir, i, m.arch().name)
			files[stem+".s"] = slices.Concat([]byte("#include \"textflag.h\"\n"), slices.Concat(asmDataLine.FindAll(src, -1)...), text)
			o := newOracle(m.target)
			params := strings.Repeat(", _", len(o.in))
			files[stem+".go"] = fmt.Appendf(nil, "package %s\nfunc %s(_%s *[%d]uint64)\n%s", path.Base(dir), name, params, len(o.out.most), original)
		} else {
			dir += "/" + strings.TrimSuffix(m.file, ".go")
			copied := dir + "/limbs.go"
			if files[copied] == nil {
				files[copied] = bytes.Replace(m.src, []byte("//go:build"), []byte("//"), 1)
			}
			text := src[m.start : m.end+len(src)-len(m.src)]
			files[copied] = fmt.Appendf(files[copied], "\n%s\n%s", bytes.Replace(text, []byte(m.name), []byte(name), 1), original)
		}
		pkg := strings.ReplaceAll(dir, "/", "_")
		imports[fmt.Sprintf("import %s %q\n", pkg, modulePath+"/"+dir)] = true
		fmt.Fprintf(&table, "%s.Original%d, %[1]s.%[3]s,\n", pkg, i, name)
	}
	return runner.Overlay{Texts: files, Declarations: strings.Join(slices.Sorted(maps.Keys(imports)), ""), Functions: table.String()}
}
