package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/flow"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/runner"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

func TestColumnFaults(t *testing.T) {
	t.Parallel()
	columns, unrolled := spec.ColumnClaim{Function: "montColumns", N: 17, Square: false}, spec.ColumnClaim{Function: "montUnrolled", N: 16, Square: false}
	for _, c := range []struct {
		claim                          spec.ColumnClaim
		file, landmark, old, new, want string
	}{
		{unrolled, "unrolled.go", "Column 20.", `s2, 0, c`, "s2, 0, 0", `unrolled.go:\d+: identity`},
		{unrolled, "unrolled.go", "Column 30.", `return s2`, "return 0", "identity"},
		{unrolled, "columns.go", "func montUnrolled", `copy\(t\[n:2.*`, "", "undefined"},
		{unrolled, "columns.go", "func montUnrolled", `var carry uint`, "$0; z[0] = 0", "aliasing"},
		{unrolled, "columns.go", "func montUnrolled", `carry, m.value\[:n\]`, "carry, x", "composition"},
		{columns, "columns.go", "func dot", `n <= dotSpan`, "n <= dotSpan+1", "identity"},
		{columns, "columns.go", "func dot", `n <= dotSpan`, "n <= dotSpan || s.lo == 0", "depends on the data"},
		{columns, "columns.go", "func montColumns", `reduceOnce.*`, "", "identity"},
	} {
		p, err := flow.Load(plantedSource(t, portable64, bignumRoot+"/"+c.file, c.landmark, c.old, c.new), bignumRoot)
		if err == nil {
			err = proveColumns(c.claim, p)
		}
		if !regexp.MustCompile(c.want).MatchString(fmt.Sprint(err)) {
			t.Errorf("%q for %q: got %v, want %s", c.new, c.old, err, c.want)
		}
	}
}

func TestUnclaimedColumnFunction(t *testing.T) {
	t.Parallel()
	_, failures := columnGoalsOf(plantedSource(t, portable64, bignumRoot+"/columns.go", "package", `\z`, "func (column) stray() {}\n"))
	if len(failures) != 1 || !strings.HasSuffix(failures[0].name, "column.stray") {
		t.Errorf("the failures are %v", failures)
	}
}

// TestColumnMutants plants faults in RSA's Go, and runs each mutant that is proved.
func TestColumnMutants(t *testing.T) {
	limbHost(t, amd64)
	t.Parallel()
	rng, n := rand.New(rand.NewPCG(9, 10)), 4
	_, all := mutantCount(amd64)
	if all {
		n = 25 // of each file
	}
	claims := map[string][]spec.ColumnClaim{
		"unrolled.go": {{Function: "montUnrolled", N: 16, Square: false}, {Function: "montUnrolled", N: 16, Square: true}},
		"columns.go":  {{Function: "montUnrolled", N: 16, Square: false}, {Function: "montUnrolled", N: 16, Square: true}, {Function: "montColumns", N: 33, Square: false}, {Function: "montColumns", N: 33, Square: true}},
	}
	var running []mutant
	for _, file := range columnFiles {
		src := readText(t, filepath.Join(checkout, bignumRoot, file))
		targets := goTargets(t, rng, target{dir: bignumRoot, file: file, src: []byte(src)})
		if running == nil { // The first to be run is wrong, which shows that running can tell.
			at := strings.Index(src, "s.hi, 0, c")
			running = append(running, mutant{targets[0], droppedCarry, edit{at, at + len("s.hi, 0, c"), "s.hi, 0, 0"}})
		}
		drawn, refused := 0, 0
		for _, m := range shuffledMutants(rng, targets) {
			if drawn == n {
				break
			} else if !all && m.kind == swappedOperands {
				continue // nearly all commute, so a small sample would test little
			}
			overlay := map[string][]byte{filepath.Join(checkout, bignumRoot, file): m.source()}
			p, err := flow.Load(flow.Source{Root: checkout, Module: modulePath, Target: portable64, Overlay: overlay}, bignumRoot)
			if err != nil {
				continue // it does not compile
			}
			if drawn++; slices.ContainsFunc(claims[file], func(c spec.ColumnClaim) bool { return proveColumns(c, p) != nil }) {
				refused++
			} else {
				running = append(running, m)
			}
		}
		t.Logf("%s: %d refused, %d proved", file, refused, drawn-refused)
		if drawn < n || refused < n/2 {
			t.Errorf("%s: only %d of %d mutants are refused", file, refused, drawn)
		}
	}
	run := startRunner(t, amd64, columnMutantFiles(t, running, claims["columns.go"]))
	for i, m := range running {
		wrong := false
		for j, c := range claims["columns.go"] {
			inputs, want := make([][][]uint64, 100), make([][]uint64, 100)
			for k := range inputs {
				inputs[k], want[k] = montgomeryExample(wholeClaim(c), rng)
			}
			wrong = wrong || !slices.EqualFunc(run(i*len(claims["columns.go"])+j, inputs), want, slices.Equal)
		}
		if wrong != (i == 0) {
			t.Errorf("%v: wrong is %v", m, wrong)
		}
	}
}

// shuffledMutants returns every mutant of the targets, in a random order.
func shuffledMutants(rng *rand.Rand, targets []*target) (all []mutant) {
	for _, tg := range targets {
		for _, kind := range slices.Sorted(maps.Keys(tg.edits)) {
			for _, e := range tg.edits[kind] {
				all = append(all, mutant{tg, kind, e})
			}
		}
	}
	rng.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all
}

// wholeClaim returns the claim of the assembly that computes the same.
func wholeClaim(c spec.ColumnClaim) spec.MontgomeryClaim {
	if c.Square {
		return spec.MontgomeryClaim{N: c.N, Factors: []string{"x"}}
	}
	return spec.MontgomeryClaim{N: c.N, Factors: []string{"x", "y"}}
}

// columnMutantFiles gives each mutant a copy of the package's Go, with a function
// for each claim that has the assembly's parameters.
func columnMutantFiles(t *testing.T, mutants []mutant, claims []spec.ColumnClaim) runner.Overlay {
	p, err := flow.Load(flow.Source{Root: checkout, Module: modulePath, Target: portable64}, bignumRoot)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string][]byte{}
	var imports, table string
	for i, m := range mutants {
		dir, exports := fmt.Sprint("field/mutant", i, "/"), "package bignum\n"
		for _, fn := range p.Functions(bignumRoot) {
			if name := dir + filepath.Base(flow.File(fn)); fn.Pos().IsValid() && files[name] == nil {
				src, _ := os.ReadFile(flow.File(fn))
				files[name] = []byte(strings.Replace(string(src), "//go:build", "//", 1))
			}
		}
		files[dir+m.file] = m.source()
		for j, c := range claims {
			factors := wholeClaim(c).Factors
			exports += fmt.Sprintf(`func F%d(z, %s, value *[%d]uint, _ *[%d]uint, inverse uint) {
				m := Modulus{limbs: len(z), inverse: inverse}
				copy(m.value[:], value[:])
				%s(ct.NoDump{}, z[:], x[:], %s[:], %v, &m, new(scratch))
			}
			`, j, strings.Join(factors, ", "), c.N, wholeClaim(c).ScratchWords(), c.Function, factors[len(factors)-1], c.Square)
			table += fmt.Sprintf("m%d.F%d,\n", i, j)
		}
		files[dir+"export.go"] = []byte(strings.Replace(exports, "\n", fmt.Sprintf("\nimport %q\n", modulePath+"/internal/ct"), 1))
		imports += fmt.Sprintf("import m%d \"%s/field/mutant%[1]d\"\n", i, modulePath)
	}
	return runner.Overlay{Texts: files, Declarations: imports, Functions: table}
}
