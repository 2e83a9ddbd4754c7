package main

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
)

// montgomeryTexts returns the kernels of the given sizes.
func montgomeryTexts(t *testing.T, arch *architecture, sizes ...int) []kernelText {
	claims := spec.MontgomeryClaims()
	return slices.DeleteFunc(kernelTexts(t, bignumRoot, "mont_"+arch.name+".s"), func(k kernelText) bool {
		return !slices.Contains(sizes, claims[k.name].N)
	})
}

func proveMontgomeryText(t *testing.T, text kernelText) error {
	return text.prove(t, func(k *machine.Kernel) error { return proveMontgomery(spec.MontgomeryClaims()[text.name], k) })
}

// with returns the kernel with the first match of a pattern replaced, in its own
// text or else in the subroutines.
func (tg kernelText) with(t *testing.T, pattern, replacement string) kernelText {
	for _, text := range []*string{&tg.own, &tg.shared} {
		if changed, ok := replaceFirst(*text, pattern, replacement); ok {
			*text = changed
			return tg
		}
	}
	t.Fatalf("%s has no %q", tg.name, pattern)
	return tg
}

func TestMontgomeryFaults(t *testing.T) {
	t.Parallel()
	const product, subtraction, last = `identity: s·R`, `identity: the subtraction`, `(?s)(.*)`
	texts := montgomeryTexts(t, amd64, 16)
	mul, square := texts[0], texts[1]
	texts = montgomeryTexts(t, arm64, 16)
	armMul, armSquare := texts[0], texts[1]
	for _, c := range []struct {
		fault                      string
		kernel                     kernelText
		pattern, replacement, want string
	}{
		{"none", mul, `RET`, "RET", "<nil>"},
		{"none", square, `RET`, "RET", "<nil>"},
		{"carry dropped at the end of a row", mul, `(?s)(addMulBlock<>\(SB\), .*?)ADCQ +\$0x0+, \w+`, "$1", product},
		{"carry dropped between strips", mul, `ADDQ +\$-1, \w+`, "XORL AX, AX", product},
		{"top carry dropped", mul, last + `ADCQ +\$0x0+, \w+`, "$1", product + "|selection"},
		{"top carry ignored", mul, `SBBQ +\$0x0+, \w+`, "", product},
		{"borrow dropped", mul, `SBBQ`, "SUBQ", subtraction},
		{"selection reversed", mul, `CMOVQCC`, "CMOVQCS", product},
		{"word not selected", mul, last + `CMOVQCC`, "${1}MOVQ", `selection: z\[15\]`},
		{"word not doubled", square, `ADCXQ +R9, R9`, "", product},
		{"x for y", mul, `y\+16\(FP\)`, "x+8(FP)", product},
		{"x for m in the reduction", mul, `m\+24\(FP\)`, "x+8(FP)", product},
		{"x for m in the subtraction", mul, last + `m\+24\(FP\)`, "${1}x+8(FP)", subtraction},
		{"m0inv replaced", mul, `m0inv\+40\(FP\)`, "$$1", "0 digits"},
		{"digit not computed", mul, `IMULQ .*`, "", "14 digits"},
		{"block left out", mul, `CALL +\S*mulBlock<>\(SB\)`, "", "undefined"},
		{"wrong constant", mul, `(DATA zero<>.*\$)\w+`, "${1}1", product},
		{"chains crossed", mul, `ADOXQ`, "ADCXQ", product},
		{"flag undefined", mul, `ADCXQ`, "ADCQ", "undefined"},
		{"read past an input", mul, `LEAQ +64\(BP\)`, "LEAQ 72(BP)", "outside [ty], "},
		{"write past the scratch", mul, `t\+32\(FP\), DI`, "$0; MOVQ $$0, 336(DI)", "outside [ty], "},
		{"read of unset scratch", mul, `m0inv\+40\(FP\), (\w+)`, "t+32(FP), $1; MOVQ 328($1), $1", "undefined|digits"},
		{"write to an input", mul, `z\+0\(FP\)`, "x+8(FP)", "a write to x"},
		{"early write", mul, `\n`, "\nMOVQ z+0(FP), AX; MOVQ $$0, 8(AX)\n", "aliasing"},
		{"read of the output", mul, `x\+8\(FP\)`, "z+0(FP)", "undefined"},
		{"word not written", mul, last + `MOVQ .*?\n`, "$1", `z\[15\] is never written`},
		{"branch", mul, `\tRET`, "JCS 1(PC)\nRET", "depends on the data"},
		{"shift", mul, `IMULQ .*, (\w+)`, "$0; SHLQ $$1, $1", "not understood"},

		{"none", armMul, `RET`, "RET", "<nil>"},
		{"none", armSquare, `RET`, "RET", "<nil>"},
		{"carry dropped at the end of a row", armMul, `(?s)(addMulBlock<>\(SB\), .*?)ADC ZR`, "${1}ADD ZR", product},
		{"saved carry lost", armMul, `CMP \$1`, "CMN $$1", product},
		{"saved carry inverted", armSquare, `CMP \$1, (\w+)`, "NEGS $1, ZR", product},
		{"halves of different products", armMul, `(?s)(addMulBlock<>\(SB\), .*?)UMULH \w+, (\w+)`, "${1}UMULH $2, $2", product},
		{"borrow dropped", armMul, `SBCS`, "SUBS", subtraction},
		{"first borrow taken from a carry", armMul, `SUBS`, "SBCS", subtraction},
		{"selection reversed", armMul, `CSEL CC`, "CSEL CS", product},
		{"shifted operand", armMul, `SUBS (\w+)`, "SUBS $1<<1", "not understood"},
	} {
		got := fmt.Sprint(proveMontgomeryText(t, c.kernel.with(t, c.pattern, c.replacement)))
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s in %s: got %s, want %s", c.fault, c.kernel.arch.qualify(c.kernel.name), got, c.want)
		}
	}
	mul.types = square.types
	if got := fmt.Sprint(proveMontgomeryText(t, mul)); !regexp.MustCompile("composition").MatchString(got) {
		t.Errorf("wrong declaration: got %s", got)
	}
}

// TestMontgomeryMutants is [TestFusedMutants] for the Montgomery kernels.
// CTCRYPTO_MUTANTS=all draws many from two sizes in place of a sample from one.
func TestMontgomeryMutants(t *testing.T) { onEachRunner(t, testMontgomeryMutants) }

func testMontgomeryMutants(t *testing.T, arch *architecture) {
	rng := rand.New(rand.NewPCG(5, 6))
	n, all := mutantCount(arch)
	sizes, calls := []int{16}, 100
	if all {
		sizes, calls = []int{16, 24}, 2000
	}
	originals := montgomeryTexts(t, arch, sizes...)
	for _, k := range originals {
		if err := proveMontgomeryText(t, k); err != nil {
			t.Fatalf("%s is not proved as it stands: %v", k.name, err)
		}
	}
	// The first to be run is wrong, which shows that running can tell.
	running := append([]kernelText{originals[0].with(t, `y\+16\(FP\)`, "x+8(FP)")}, originals...)
	refused := 0
	for range n {
		if m := originals[rng.IntN(len(originals))].mutate(rng); proveMontgomeryText(t, m) != nil {
			refused++
		} else {
			running = append(running, m)
		}
	}
	t.Logf("%d refused, %d proved", refused, n-refused)
	if refused < n/2 {
		t.Errorf("only %d of %d mutants are refused", refused, n)
	}
	run := startKernels(t, running)
	for i, k := range running {
		inputs, want := make([][][]uint64, calls), make([][]uint64, calls)
		for j := range inputs {
			inputs[j], want[j] = montgomeryExample(spec.MontgomeryClaims()[k.name], rng)
		}
		if wrong := !slices.EqualFunc(run(i, inputs), want, slices.Equal); wrong != (i == 0) {
			t.Errorf("function %d, from %s: wrong is %v", i, k.name, wrong)
		}
	}
}

// montgomeryExample draws edge-valued inputs, and computes the claimed z with math/big.
func montgomeryExample(c spec.MontgomeryClaim, rng *rand.Rand) (inputs [][]uint64, z []uint64) {
	s, r := wordShape(c.N, 64, nil), spec.Pow2(64*c.N)
	modulus := s.edge(rng, r)
	modulus[0] |= 1
	m := s.value(modulus)
	for range c.Factors {
		inputs = append(inputs, s.edge(rng, m))
	}
	inverse := new(big.Int).ModInverse(m, r)
	inverse.Sub(r, inverse)
	t := new(big.Int).Mul(s.value(inputs[0]), s.value(inputs[len(inputs)-1]))
	q := new(big.Int).Mul(t, inverse)
	if t.Add(t, q.Mul(q.Mod(q, r), m)).Div(t, r).Cmp(m) >= 0 {
		t.Sub(t, m)
	}
	return append(inputs, modulus, wordShape(c.ScratchWords(), 64, nil).edge(rng, r), s.limbs(inverse)[:1]), s.limbs(t)
}
