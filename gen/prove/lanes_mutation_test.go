package main

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"golang.org/x/sys/cpu"
)

// A laneTarget is a vector kernel with its curve.
type laneTarget struct {
	spec.Curve
	kernelText
}

func (tg laneTarget) proveText(t *testing.T) error {
	k, err := kernelFromText(t, tg.dir+"/"+laneFiles[0], tg.name, tg.shared+tg.own)
	if err != nil {
		return err
	}
	return proveLanes(tg.Curve, k)
}

// laneTargets returns the vector kernels of some packages under curves/internal.
func laneTargets(t *testing.T, packages ...string) (targets []laneTarget) {
	for _, pkg := range packages {
		dir := spec.CurveRoot + "/internal/" + pkg
		for _, file := range laneFiles {
			if _, err := os.Stat(filepath.Join(checkout, dir, file)); err != nil {
				continue // the census sees to missing kernels
			}
			for _, text := range kernelTexts(t, dir, file) {
				targets = append(targets, laneTarget{spec.Curves[dir], text})
			}
		}
	}
	return targets
}

var (
	asmVector     = regexp.MustCompile(`(?m)^\tV\S+ .*\n`)
	asmHalf       = regexp.MustCompile(`VPMADD52[LH]`)
	asmShift      = regexp.MustCompile(`\tVPS[LR][LA]Q +\$(\w+)`)
	asmLaneCarry  = regexp.MustCompile(`\tVPSR[AL]Q +\$\w+, ([YZ]\d+), ([YZ]\d+)\n`)
	asmLaneMask   = regexp.MustCompile(`\t(?:MOVQ|MOVL|XORQ) +\$(\w+), \w`)
	asmLaneSource = regexp.MustCompile(`([YZ]\d+),`)
)

// laneFaults are the ways to change a vector kernel, and the data that it shares.
// None touches an address, so every mutant is safe to run. One that finds no place
// changes nothing.
var laneFaults = []struct {
	name  string
	plant func(rng *rand.Rand, k *kernelText)
}{
	{"dropped instruction", func(rng *rand.Rand, k *kernelText) {
		k.own = rewriteOne(rng, k.own, asmVector, 0, func([]string) string { return "" })
	}},
	{"dropped carry", func(rng *rand.Rand, k *kernelText) {
		k.own = rewriteOne(rng, k.own, asmLaneCarry, 0, func(g []string) string { return cleared(g[2]) })
	}},
	{"limb not carried", skipCarry},
	{"wrong half", func(rng *rand.Rand, k *kernelText) {
		k.own = rewriteOne(rng, k.own, asmHalf, 0, func(g []string) string { return strings.NewReplacer("L", "H", "H", "L").Replace(g[0]) })
	}},
	{"wrong shift", func(rng *rand.Rand, k *kernelText) {
		k.own = rewriteOne(rng, k.own, asmShift, 1, func(g []string) string { return flipBit(rng, g[1]) })
	}},
	{"wrong mask", func(rng *rand.Rand, k *kernelText) {
		k.own = rewriteOne(rng, k.own, asmLaneMask, 1, func(g []string) string { return flipBit(rng, g[1]) })
	}},
	{"wrong register", func(rng *rand.Rand, k *kernelText) {
		k.own = rewriteOne(rng, k.own, asmLaneSource, 1, func(g []string) string { return fmt.Sprint(g[1][:1], rng.IntN(16)) })
	}},
	{"wrong lane or count", func(rng *rand.Rand, k *kernelText) { changeData(rng, k, true) }},
	{"wrong constant", func(rng *rand.Rand, k *kernelText) { changeData(rng, k, false) }},
}

func cleared(register string) string { return fmt.Sprintf("\tVPXORQ %s, %[1]s, %[1]s\n", register) }

// rewriteOne replaces a group of one match of re, if there is any.
func rewriteOne(rng *rand.Rand, text string, re *regexp.Regexp, group int, change func(groups []string) string) string {
	all := re.FindAllStringSubmatchIndex(text, -1)
	if all == nil {
		return text
	}
	at := all[rng.IntN(len(all))]
	return text[:at[2*group]] + change(re.FindStringSubmatch(text[at[0]:at[1]])) + text[at[2*group+1]:]
}

// skipCarry leaves a limb whole in place of splitting it. That keeps the number
// the same, and only a bound shows the fault: most often an operand's 52 bits.
func skipCarry(rng *rand.Rand, k *kernelText) {
	all := asmLaneCarry.FindAllStringSubmatchIndex(k.own, -1)
	if all == nil {
		return
	}
	at := all[rng.IntN(len(all))]
	limb, carry, rest := k.own[at[2]:at[3]], k.own[at[4]:at[5]], k.own[at[1]:]
	written := regexp.MustCompile(`, ` + limb + `\n`).FindStringIndex(rest)
	and := regexp.MustCompile(`\tVPAND\S* +\S+, ` + limb + `, (\w+)\n`).FindStringSubmatchIndex(rest)
	if limb != carry && and != nil && (written == nil || written[1] >= and[1]) {
		k.own = fmt.Sprintf("%s%s%s\tVMOVDQA64 %s, %s\n%s", k.own[:at[0]], cleared(carry), rest[:and[0]], limb, rest[and[2]:and[3]], rest[and[1]:])
	}
}

// changeData flips a bit in a small or a large word of data that the kernel uses.
func changeData(rng *rand.Rand, k *kernelText, small bool) {
	k.shared = rewriteOne(rng, k.shared, asmData, 3, func(g []string) string {
		if !strings.Contains(k.own, g[1]) || small != (spec.Number(g[3]).BitLen() < 8) {
			return g[3]
		}
		return flipBit(rng, g[3])
	})
}

// TestLaneMutants plants faults in the vector kernels, and runs every mutant.
// None that is proved may be wrong. CTCRYPTO_MUTANTS=all draws many from every curve
// in place of a sample from the small ones.
func TestLaneMutants(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	each, calls, originals := 2, 20, laneTargets(t, "p256", "curve25519")
	if os.Getenv("CTCRYPTO_MUTANTS") == "all" {
		each, calls, originals = 30, 100, laneTargets(t, "p224", "p256", "p384", "p521", "curve25519")
	} else if testing.Short() {
		each = 1
	}
	type laneMutant struct {
		laneTarget
		fault  string
		proved bool
	}
	var mutants []laneMutant
	refused := 0
	for _, fault := range laneFaults {
		for n, tries := 0, 0; n < each; tries++ {
			original := originals[rng.IntN(len(originals))]
			m := laneMutant{laneTarget: original, fault: fault.name}
			if fault.plant(rng, &m.kernelText); m.own != original.own || m.shared != original.shared {
				if m.proved = m.proveText(t) == nil; !m.proved {
					refused++
				}
				mutants, n = append(mutants, m), n+1
			} else if tries > 1000*each {
				t.Fatalf("there is no place for the fault %q", fault.name)
			}
		}
	}
	if refused < len(mutants)*2/3 {
		t.Errorf("only %d of %d mutants are refused", refused, len(mutants))
	}

	t.Run("processor", func(t *testing.T) {
		if testing.Short() || !cpu.X86.HasAVX512IFMA || !cpu.X86.HasAVX512VL || !cpu.X86.HasAVX512DQ {
			t.Skip("builds a program, and needs a processor with AVX-512 IFMA")
		}
		t.Parallel()
		for _, tg := range originals {
			mutants = append(mutants, laneMutant{tg, "none", true})
		}
		var texts []kernelText
		for _, m := range mutants {
			texts = append(texts, m.kernelText)
		}
		run, tally, anyWrong := startKernels(t, texts), map[string]int{}, false
		for i, m := range mutants {
			oracle := newLaneOracle(m.laneTarget)
			inputs, wrong := oracle.inputs(rng, calls), false
			for j, result := range run(i, inputs) {
				wrong = wrong || !oracle.correct(inputs[j], result)
			}
			if wrong && m.proved {
				t.Errorf("%s.%s, with fault %q, is proved and wrong", m.dir, m.name, m.fault)
			}
			anyWrong = anyWrong || wrong
			tally[fmt.Sprintf("\n%s: proved %v, wrong %v", m.fault, m.proved, wrong)]++
		}
		if t.Log(tally); !anyWrong {
			t.Error("running finds no mutant wrong")
		}
	})
}

// operandTooWide is the refusal of an operand that IFMA would cut.
var operandTooWide = regexp.MustCompile(`overflow: an operand of a product may not fit 52 bits`)

// A kernel that is proved must be refused if its inputs may be one too large for the
// multiplier. With IFMA, it must also be refused for an operand that it left uncarried.
func TestWideOperands(t *testing.T) {
	double := slices.DeleteFunc(laneTargets(t, "p256"), func(tg laneTarget) bool { return tg.name != "doubleAcross" })
	for _, tg := range append(laneTargets(t, "curve25519"), double[0]) {
		t.Run(filepath.Base(tg.dir)+"."+tg.name, func(t *testing.T) {
			if err := tg.proveText(t); err != nil {
				t.Fatal(err)
			}
			ifma, width, want := strings.Contains(tg.own, "VPMADD52"), 52, operandTooWide
			if !ifma {
				width, want = 32, regexp.MustCompile("overflow")
			}
			wide := tg
			s, _ := laneSpecOf(tg.Curve, tg.name)
			s.Limb = slices.Repeat([]*big.Int{spec.Pow2(width)}, len(s.Limb))
			wide.Lanes = []spec.LaneSpec{s}
			if err := wide.proveText(t); !want.MatchString(fmt.Sprint(err)) {
				t.Errorf("with wide inputs: got %v", err)
			}

			rng := rand.New(rand.NewPCG(15, 16))
			for tries := 0; ifma; tries++ {
				mutant := tg
				if skipCarry(rng, &mutant.kernelText); mutant.own != tg.own && want.MatchString(fmt.Sprint(mutant.proveText(t))) {
					break
				}
				if tries == 100 {
					t.Fatal("no uncarried limb is refused as too wide")
				}
			}
		})
	}
}
