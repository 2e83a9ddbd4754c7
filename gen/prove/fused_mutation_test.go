package main

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/runner"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// TestFusedMutants plants faults in the point kernels. Each mutant that is
// proved is run beside its original, and both must compute the formula. Those
// that are refused may be unsafe to run. CTCRYPTO_MUTANTS=all draws many from
// every curve in place of a sample from the small ones.
func TestFusedMutants(t *testing.T) { onEachRunner(t, testFusedMutants) }

func testFusedMutants(t *testing.T, arch *architecture) {
	rng := rand.New(rand.NewPCG(3, 4))
	n, all := mutantCount(arch)
	packages, calls := []string{"p256", "curve25519"}, 50
	if all {
		packages, calls = []string{"p224", "p256", "p384", "p521", "curve25519"}, 500
	}
	var originals []pointTarget
	for _, pkg := range packages {
		originals = append(originals, pointTargets(t, arch, pkg)...)
	}
	// The first to be run is wrong, which shows that running can tell.
	add := originals[slices.IndexFunc(originals, func(tg pointTarget) bool { return tg.name == "addAffineKernel" })]
	running := append([]pointTarget{add.withStep(t, ` \* `, `q\+16\(FP\)`, "p+8(FP)")}, originals...)

	refused := 0
	for range n {
		m := originals[rng.IntN(len(originals))]
		if m.kernelText = m.mutate(rng); m.proveText(t) != nil {
			refused++
		} else {
			running = append(running, m)
		}
	}
	t.Logf("%d refused, %d proved", refused, n-refused)
	if refused < n/2 {
		t.Errorf("only %d of %d mutants are refused", refused, n)
	}

	var texts []kernelText
	for _, tg := range running {
		texts = append(texts, tg.kernelText)
	}
	run := startKernels(t, texts)
	for i, tg := range running {
		inputs := tg.inputs(rng, calls)
		results := run(i, inputs)
		wrong := false
		for j := range inputs {
			wrong = wrong || !tg.correct(inputs[j], results[j])
		}
		if wrong != (i == 0) {
			t.Errorf("function %d, from %s.%s: wrong is %v", i, tg.dir, tg.name, wrong)
		}
	}
}

// startKernels is [startRunner] for the given kernels.
func startKernels(t *testing.T, kernels []kernelText) func(kernel int, calls [][][]uint64) [][]uint64 {
	const dir = "gen/prove/internal/runner/testdata/limbs"
	files := map[string][]byte{}
	var declarations, table strings.Builder
	declarations.WriteString("var lanesMXCSRExempt, ladderMXCSRExempt bool\n")
	for i, tg := range kernels {
		name := fmt.Sprint("kernel", i)
		files[dir+"/"+name+"_"+tg.arch.name+".s"] = []byte(tg.shared + strings.Replace(tg.own, tg.name, name, 1))
		fmt.Fprintf(&declarations, "func %s(%s)\n", name, strings.Join(tg.types, ", "))
		fmt.Fprintf(&table, "%s,\n", name)
	}
	return startRunner(t, kernels[0].arch, runner.Overlay{Dir: dir, Texts: files, Declarations: declarations.String(), Functions: table.String()})
}

var (
	asmStatement  = regexp.MustCompile(`(?m)^\t[A-Z].*,.*\n`)
	asmFrameWord  = regexp.MustCompile(`\d*\(R?SP\)`)
	asmParameter  = regexp.MustCompile(`\w+\+\d+\(FP\)`)
	asmSubroutine = regexp.MustCompile(`(?ms)^TEXT \S+<>\(SB\).*?^\tRET\n`)
)

// mutate returns the kernel with one fault: of a kind that the field code gets,
// or a dropped instruction, or a wrong slot or parameter.
func (tg kernelText) mutate(rng *rand.Rand) kernelText {
	for {
		mutant := tg
		text, span := &mutant.own, []int{0, len(tg.own)}
		if all := asmSubroutine.FindAllStringIndex(tg.shared, -1); strings.Contains(tg.own, "CALL") && rng.IntN(2) == 0 {
			text, span = &mutant.shared, all[rng.IntN(len(all))]
		}
		body := (*text)[span[0]:span[1]]
		pick := func(re *regexp.Regexp) (e edit) {
			if all := re.FindAllStringIndex(body, -1); all != nil {
				at := all[rng.IntN(len(all))]
				e = edit{at[0], at[1], body[at[0]:at[1]]}
			}
			return e
		}
		var e edit
		switch kind := rng.IntN(7); kind {
		case 0:
			e = pick(asmStatement)
			e.text = ""
		case 1, 2:
			re := []*regexp.Regexp{asmFrameWord, asmParameter}[kind-1]
			e = pick(re)
			e.text = pick(re).text
		default:
			// Padding in place of <> keeps the offsets.
			plain := strings.Replace(body, "<>(SB), NOSPLIT", "__(SB), NOSPLIT", 1)
			edits := assemblyTargets(rng, target{src: []byte(plain)})[0].edits
			if some := edits[[]string{droppedCarry, changedConstant, swappedOperands, wrongLimb}[kind-3]]; some != nil {
				e = some[rng.IntN(len(some))]
			}
		}
		if e.text != body[e.start:e.end] {
			*text = (*text)[:span[0]+e.start] + e.text + (*text)[span[0]+e.end:]
			return mutant
		}
	}
}

// shape returns the layout of the kernel's elements, by the generators' table.
func (tg pointTarget) shape() shape {
	name := strings.Replace(tg.dir[strings.LastIndex(tg.dir, "/")+1:], "curve", "f", 1)
	return kernelShape(fieldspec.ByName(name))
}

// inputs draws edge-valued arguments, the output's too, for n calls.
func (tg pointTarget) inputs(rng *rand.Rand, n int) [][][]uint64 {
	calls, s := make([][][]uint64, n), tg.shape()
	for i := range calls {
		for _, p := range tg.Kernels[tg.name].Params {
			var words []uint64
			for range p.Elements {
				words = append(words, s.edge(rng, tg.P)...)
			}
			if p.ParamType == spec.BitType {
				words = []uint64{rng.Uint64N(2)}
			}
			calls[i] = append(calls[i], words)
		}
	}
	return calls
}

// correct reports whether a call left its formula's value, within bounds.
func (tg pointTarget) correct(arguments [][]uint64, result []uint64) bool {
	claim, s := tg.Kernels[tg.name], tg.shape()
	_, factor := tg.Representation()
	r, _ := factor.Constant()
	inverse := modpoly.Const(tg.P, new(big.Int).ModInverse(r, tg.P))
	decode := func(words []uint64) (elements []poly, inBounds bool) {
		inBounds = true
		for limbs := range slices.Chunk(words, len(s.most)) {
			elements = append(elements, modpoly.Const(tg.P, s.value(limbs)).Times(inverse))
			inBounds = inBounds && s.contains(limbs)
		}
		return elements, inBounds
	}
	v := spec.Values{}
	for i, p := range claim.Params {
		if p.ParamType == spec.BitType {
			v[p.Name] = []poly{tg.Constant(int64(arguments[i][0]))}
		} else {
			v[p.Name], _ = decode(arguments[i])
		}
	}
	got, inBounds := decode(result)
	return inBounds && slices.EqualFunc(got, claim.Outputs(v)[claim.Params[0].Name], poly.Equal)
}
