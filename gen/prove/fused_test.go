package main

import (
	"fmt"
	"math/big"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A kernelText is a kernel in assembly, with the types that Go gives its parameters.
type kernelText struct {
	arch        *architecture
	dir, name   string
	types       []string
	names       []string // of the parameters, if it is the checkout's
	shared, own string   // the file without its kernels, and this kernel's text
}

// declaredParams returns the parameters of a function of the checkout, as words and arrays of them.
func declaredParams(t *testing.T, arch *architecture, dir, function string) (names, types []string) {
	testReaderLock.Lock()
	defer testReaderLock.Unlock()
	params, err := testReader[arch.name].params(dir, function)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range params {
		if names = append(names, p.Name); p.Kind == machine.Pointer {
			types = append(types, fmt.Sprintf("*[%d]uint64", p.Size/8))
		} else {
			types = append(types, "uint64")
		}
	}
	return names, types
}

var wordsType = regexp.MustCompile(`^(?:\*\[(\d+)\])?uint(?:64)?$`)

// prove proves a claim of the text, whose parameters must be words or arrays of them.
func (tg kernelText) prove(t *testing.T, claim func(*machine.Kernel) error) error {
	dir, file := t.TempDir(), "kernels_"+tg.arch.name+".s"
	plant(t, dir, file, tg.shared+tg.own)
	a, err := parseAssembly(filepath.Join(dir, file))
	if err != nil {
		return err
	}
	k := a.kernel(tg.dir, a.kernels[slices.IndexFunc(a.kernels, func(f *asmparse.Func) bool { return kernelName(f) == tg.name })])
	names := []string{"out", "p", "s"}
	if k.Contract.Same = "out=p"; tg.names != nil {
		names, k.Contract.Same = tg.names, contract.For(k.String()).Same
	}
	for i, name := range tg.types {
		p := machine.Param{Name: names[i], Offset: 8 * i, Size: 8, Align: 8}
		if n, err := strconv.Atoi(wordsType.FindStringSubmatch(name)[1]); err == nil {
			p.Kind, p.Size = machine.Pointer, 8*n
		}
		k.Params = append(k.Params, p)
	}
	return claim(k)
}

// proveToy proves a text against the claim of [toyKernel].
func proveToy(t *testing.T, arch *architecture, src string) error {
	return toyTarget(arch, src).proveText(t)
}

func toyTarget(arch *architecture, src string) pointTarget {
	f, pair := spec.Field{P: spec.Ones(127)}, spec.ParamType{Name: "pair", Elements: 2}
	toy := spec.Curve{Field: f, Kernels: map[string]spec.PointClaim{"toy": {
		Params: []spec.Param{spec.Output("out", pair), spec.Input("p", pair), spec.Input("s", spec.BitType)},
		Outputs: func(v spec.Values) spec.Values {
			return spec.Values{"out": {spec.Choose(v["s"][0], v["p"][0], v["p"][1]), f.Constant(5)}}
		},
	}}}
	return pointTarget{toy, kernelText{arch: arch, name: "toy", types: []string{"*[4]uint64", "*[4]uint64", "uint64"}, own: src}}
}

// A trap is a change to a text, and what the prover's answer must then match.
type trap struct{ old, new, want string }

func testTraps(t *testing.T, text string, prove func(src string) error, traps []trap) {
	for _, c := range traps {
		if !strings.Contains(text, c.old) {
			t.Fatalf("the kernel has no %q", c.old)
		}
		got := fmt.Sprint(prove(strings.Replace(text, c.old, c.new, 1)))
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%q for %q: got %s, want %s", c.new, c.old, got, c.want)
		}
	}
}

// toyKernel works modulo 2^127 - 1, where R is 2. It sets out = (p₁, 5) if s is
// 1, and (p₀, 5) otherwise, by way of a subroutine, the frame and registers.
const toyKernel = `#include "textflag.h"
DATA five<>+0(SB)/8, $10
DATA five<>+8(SB)/8, $0
GLOBL five<>(SB), RODATA|NOPTR, $16
TEXT move<>(SB), NOSPLIT, $8-0
	MOVQ DI, (SP)
	MOVQ (SI), AX
	MOVQ 8(SI), BX
	MOVQ (SP), DX
	MOVQ AX, (DX)
	MOVQ BX, 8(DX)
	RET
TEXT ·toy(SB), NOSPLIT, $16-24
	// t = p1
	MOVQ p+8(FP), R12
	LEAQ 16(R12), SI
	LEAQ (SP), DI
	CALL move<>(SB)
	// u = s ? t : p0
	MOVQ s+16(FP), CX
	MOVQ (R12), R8
	MOVQ 8(R12), R9
	TESTQ CX, CX
	CMOVQNE (SP), R8
	CMOVQNE 8(SP), R9
	// out0 = u
	MOVQ out+0(FP), DI
	MOVQ R8, (DI)
	MOVQ R9, 8(DI)
	// out1 = 5
	LEAQ five<>(SB), SI
	LEAQ 16(DI), DI
	CALL move<>(SB)
	RET
`

func TestFusedTraps(t *testing.T) {
	const call, last = "\tCALL move<>(SB)\n", "\tLEAQ 16(DI), DI\n"
	unreduced := fmt.Sprintf("$9\nDATA five<>+8(SB)/8, $%d", new(big.Int).Rsh(spec.Ones(127), 64).Uint64()+1) // 10 + p
	testTraps(t, toyKernel, func(src string) error { return proveToy(t, amd64, src) }, []trap{
		{"", "", "<nil>"},
		{"// t = p1", "// t = p0", "<nil>"}, // only the place of a hint matters
		{"16(R12), SI", "(R12), SI", "formula: element 0.*s:1"},
		{"CMOVQNE (SP), R8\n\tCMOVQNE", "CMOVQEQ (SP), R8\n\tCMOVQEQ", "formula: element 0.*s:0"},
		{"CMOVQNE 8", "CMOVQEQ 8", "congruence"},
		{"TESTQ CX, CX", "TESTQ CX, CX; ADDQ CX, CX", "neither 0 nor 1"},
		{"TESTQ CX, CX", "TESTQ CX, CX\n// v = u", "undefined"},
		{"MOVQ R9, 8(DI)", "// v = u\nMOVQ R9, 8(DI)", "<nil>"},
		{"MOVQ R9, 8(DI)", "// v = u\nMOVQ R8, 8(DI)", "not a limb of a whole element|not limb 1"},
		{"MOVQ R9, 8(DI)", "MOVQ R9, AX\n// v = u\nMOVQ 24(R12), AX; MOVQ AX, 8(DI)", "not a limb of a whole element|not limb 1"},
		{"$10", "$12", "formula: element 1"},
		{"$10\nDATA five<>+8(SB)/8, $0", unreduced, "output bound"},
		{"RODATA|NOPTR", "NOPTR", "read-only"},
		{"five<>(SB), SI", "five<>+8(SB), SI", "outside"},
		{last, "LEAQ five<>(SB), DI\n", "a write to five"},
		{last, "MOVQ R12, DI\n", "a write to p"},
		{last, "LEAQ 24(DI), DI\n", "outside out"},
		{last, "LEAQ 8(SP), DI\n", "outside the frame"},
		{last, "LEAQ (SP), DI\n", `out\[2\] is never written`},
		{last, last + "MOVQ 8(R12), AX\n", "aliasing"},
		{last, last + "MOVQ 16(R12), AX\n", "<nil>"},
		{last, last + "ADDQ (DI), R9\n", "undefined"},
		{call, "", "undefined"},
		{call, "MOVQ R12, BP\n" + call + "MOVQ BP, R12\n", "in no array"},
		{call, "XORL AX, AX\n" + call + "ADCQ AX, AX\n", "undefined"},
		{call, "CALL other<>(SB)\n", "not understood"},
		{call, "CALL move<>+8(SB)\n", "not understood"},
		{call, "CALL ·toy(SB)\n", "not understood"},
		{"\tMOVQ DI, (SP)\n", call, "not understood"},
		{"\tMOVQ DI, (SP)\n", "", "in no array"},
		{"MOVQ (SP), DX", "MOVQ out+0(FP), DX", "not understood"},
		{"MOVQ (SP), DX", "MOVQ 16(SP), DX", "outside the frame"},
		{"move<>(SB), NOSPLIT", "move<>(SB), 0", "NOSPLIT subroutine"},
		{"$16-24", "$16-16", "composition"},
	})
	mistyped := toyTarget(amd64, toyKernel)
	mistyped.types[1] = "*[2]uint64"
	dangling := strings.NewReplacer("RET\nTEXT", "LEAQ (SP), R13\nRET\nTEXT", last, last+"MOVQ AX, (R13)\n").Replace(toyKernel)
	for want, err := range map[string]error{
		"used after its return": proveToy(t, amd64, dangling),
		"composition":           mistyped.proveText(t),
	} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// kernelTexts returns the kernels of one file.
func kernelTexts(t *testing.T, dir, file string) (texts []kernelText) {
	src, arch := readText(t, filepath.Join(checkout, dir, file)), architectureOf(file, ".s")
	var shared strings.Builder
	for rest := src; rest != ""; {
		_, after, _ := strings.Cut(rest, "\tRET\n")
		text := rest[:len(rest)-len(after)]
		rest = after
		if at := asmKernel.FindStringSubmatchIndex(text); at != nil {
			name := text[at[2]:at[3]]
			names, types := declaredParams(t, arch, dir, name)
			texts = append(texts, kernelText{arch: arch, dir: dir, name: name, names: names, types: types, own: text[at[0]:]})
			text = text[:at[0]]
		}
		shared.WriteString(text)
	}
	for i := range texts {
		texts[i].shared = shared.String()
	}
	return texts
}

var asmKernel = regexp.MustCompile(`TEXT ·(\w+)\(SB\)`)

// A pointTarget is a kernel with its curve.
type pointTarget struct {
	spec.Curve
	kernelText
}

// pointTargets returns the kernels of a package under curves/internal.
func pointTargets(t *testing.T, arch *architecture, pkg string) (targets []pointTarget) {
	dir := spec.CurveRoot + "/internal/" + pkg
	files, _ := filepath.Glob(filepath.Join(checkout, dir, "*_"+arch.name+".s"))
	files = slices.DeleteFunc(files, func(file string) bool { return slices.Contains(laneFiles, filepath.Base(file)) })
	if len(files) != 1 {
		t.Fatalf("%s has assembly %v", dir, files)
	}
	for _, text := range kernelTexts(t, dir, filepath.Base(files[0])) {
		targets = append(targets, pointTarget{spec.Curves[dir], text})
	}
	return targets
}

func (tg pointTarget) proveText(t *testing.T) error {
	return tg.prove(t, func(k *machine.Kernel) error { return proveSteps(tg.Field, k, tg.Kernels[tg.name]) })
}

// withStep returns the kernel with its first step that has a hint and matches
// a pattern changed by a replacement.
func (tg pointTarget) withStep(t *testing.T, hint, pattern, replacement string) pointTarget {
	steps := regexp.MustCompile(`(?m)^\t(// \w+(, \w+)* = |RET)`).FindAllStringIndex(tg.own, -1)
	re := regexp.MustCompile(pattern)
	for i := range len(steps) - 1 {
		from, to := steps[i][0], steps[i+1][0]
		if step := tg.own[from:to]; regexp.MustCompile(`^.*`+hint).MatchString(step) && re.MatchString(step) {
			tg.own = tg.own[:from] + re.ReplaceAllString(step, replacement) + tg.own[to:]
			return tg
		}
	}
	t.Fatalf("%s.%s has no step %q with %q", tg.dir, tg.name, hint, pattern)
	return tg
}

// A stepFault is the arguments of [pointTarget.withStep] for one kernel, and what
// the prover's answer must then match.
type stepFault struct{ fault, pkg, kernel, hint, pattern, replacement, want string }

func TestFusedFaults(t *testing.T) {
	t.Parallel()
	const whole, product, sum = `(?s).+`, ` \* `, `= \w+ \+ `
	testStepFaults(t, amd64, []stepFault{
		{"none", "p256", "doubleKernel", product, whole, "$0", "<nil>"},
		{"none", "p521", "doubleKernel", product, whole, "$0", "<nil>"},
		{"none", "curve25519", "ladderStepKernel", product, whole, "$0", "<nil>"},
		{"wrong operand, under a hint that lies", "p256", "addAffineKernel", product, `q\+16\(FP\)`, "p+8(FP)", "formula|aliasing"},
		{"wrong operand", "p521", "addAffineKernel", `\^2`, `p\+8\(FP\)`, "q+16(FP)", "formula"},
		{"wrong slot", "p521", "doubleKernel", product, `LEAQ +[1-9]\d*\(SP\), SI`, "LEAQ (SP), SI", "formula|undefined"},
		{"dropped step", "p256", "doubleKernel", `= \w+ - `, whole, "", "formula|undefined"},
		{"dropped step", "curve25519", "addCachedKernel", `swap`, whole, "", "formula.*negative:1"},
		{"dropped carry", "p256", "doubleKernel", product, `ADCXQ`, "ADDQ", "undefined"},
		{"dropped carry", "p256", "doubleKernel", sum, `ADCQ +\$0x0+, \w+`, "", "congruence|bound|empty"},
		{"dropped carry", "curve25519", "ladderStepKernel", product, `ADCQ +\$0x0+, \w+`, "", "congruence|bound"},
		{"dropped reduction", "p224", "doubleKernel", sum, `CMOVQCS`, "MOVQ", "output bound"},
		{"a hint inside a step", "p256", "doubleKernel", product, `\tADOXQ`, "// a = b\nADOXQ", "not a limb of a whole element|undefined"},
		{"write to an input", "p256", "doubleKernel", `Y3 = `, `out\+0\(FP\)`, "p+8(FP)", "a write to p"},
		{"aliasing hazard", "p256", "doubleKernel", `Y3 = `, whole, "$0\tMOVQ p+8(FP), AX\nMOVQ (AX), AX\n", "aliasing"},
		{"wrong constant", "curve25519", "ladderStepKernel", `121666`, `(?i)\$(0x0*1db42|\+?121666)`, "$$121665", "formula"},
	})
	testStepFaults(t, arm64, []stepFault{
		{"none", "p256", "doubleKernel", product, whole, "$0", "<nil>"},
		{"none", "curve25519", "doubleKernel", product, whole, "$0", "<nil>"},
		{"dropped step", "p256", "doubleKernel", `= \w+ - `, whole, "", "formula|undefined"},
		{"dropped carry", "p256", "doubleKernel", sum, `ADCS`, "ADDS", "congruence|bound|empty"},
		{"borrow not inverted", "p256", "doubleKernel", sum, `SUBS`, "SBCS", "congruence|bound|empty"},
		{"write to an input", "p256", "doubleKernel", `Y3 = `, `out\+0\(FP\)`, "p+8(FP)", "a write to p"},
	})
}

func testStepFaults(t *testing.T, arch *architecture, faults []stepFault) {
	for _, c := range faults {
		targets := pointTargets(t, arch, c.pkg)
		tg := targets[slices.IndexFunc(targets, func(tg pointTarget) bool { return tg.name == c.kernel })]
		got := fmt.Sprint(tg.withStep(t, c.hint, c.pattern, c.replacement).proveText(t))
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s in %s.%s: got %s, want %s", c.fault, c.pkg, arch.qualify(c.kernel), got, c.want)
		}
	}
}
