package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
)

// With words of 32 bits, real lengths and addresses wrap around. Most of these faults need an
// array of nearly 2 GiB, or one in a certain place, so no test that runs them would see them.
func TestShortWordsMayWrap(t *testing.T) {
	const (
		byEnd   = "LEAL (SI)(CX*1), DX; JMP test\nagain: MOVB (SI), AX; INCL SI\ntest: CMPL SI, DX; %s again"
		byIndex = "XORL DX, DX; JMP test\nagain: MOVB (SI)(DX*1), AX; ADDL $%d, DX\ntest: CMPL DX, CX; %s again"
		rounded = "ADDL $15, CX; %s $4, CX; TESTL CX, CX; JEQ done; SHLL $3, CX; MOVB -8(SI)(CX*1), AX\ndone:"
		scaled  = "SHLL $%d, CX; CMPL CX, $0; JNE done; MOVL n+8(FP), CX; TESTL CX, CX; JEQ done; MOVB -1(SI), AX\ndone:"
		past    = "TESTL CX, CX; JEQ done; LEAL %d(SI)(CX*1), DX; CMPL DX, SI; JHI done; MOVB -1(SI), AX\ndone:"
		aligned = "LEAL %d(SP), DI; ANDL $-16, DI; MOVO X0, (DI)"
		global  = "LEAL table<>(SB), DI; PXOR %s, X0; TESTL CX, CX; JEQ done\ndone: RET\nDATA table<>+0(SB)/8, $0\nDATA table<>+8(SB)/8, $0\nGLOBL table<>(SB), 8, $16"

		armByEnd   = "ADD R1, R2; B test\nagain: MOVBU.P 1(R1), R0\ntest: CMP R2, R1; %s again"
		armRounded = "ADD $15, R2; MOVW.S R2%s4, R2; BEQ done; ADD R2<<3, R1; MOVBU -8(R1), R0\ndone:"
	)
	for _, c := range []struct{ name, text, refusal string }{
		{"addresses are compared with no sign", fmt.Sprintf(byEnd, "JCS"), "<nil>"},
		{"addresses are compared with a sign", fmt.Sprintf(byEnd, "JLT"), "depends on where p is"},
		{"an index reaches the longest length", fmt.Sprintf(byIndex, 1, "JLT"), "<nil>"},
		{"an index steps past 2^31 - 1", fmt.Sprintf(byIndex, 16, "JLT"), `memory:.*len\(p\) = 2147483633`},
		{"a length that is rounded up has no sign", fmt.Sprintf(rounded, "SHRL"), "<nil>"},
		{"a length that is rounded up turns negative", fmt.Sprintf(rounded, "SARL"), `memory:.*len\(p\) = 2147483633`},
		{"twice a length fits", fmt.Sprintf(scaled, 1), "<nil>"},
		{"four times a length does not", fmt.Sprintf(scaled, 2), `memory:.*len\(p\) = 1073741824`},
		{"an address is just past the end", fmt.Sprintf(past, 64), "<nil>"},
		{"an address is a page past the end", fmt.Sprintf(past, 4096), "depends on where p is"},
		{"a frame has room to be aligned", fmt.Sprintf(aligned, 12), "<nil>"},
		{"a frame is aligned to 4 only", fmt.Sprintf(aligned, 8), "outside the frame"},
		{"so is an array of 64-bit words", "MOVL s+0(FP), DI; MOVO (DI), X0", "multiple of 16"},
		{"a global's address is loaded", fmt.Sprintf(global, "(DI)"), "<nil>"},
		{"a global is used", fmt.Sprintf(global, "table<>(SB)"), "never set"},
		{"a register of amd64", "PXOR X8, X0", "not understood"},
		{"a byte register of amd64", "MOVB SI, AX", "not understood"},
		{"an instruction of amd64", "ADDQ SI, AX", "not understood"},
		{"on arm, addresses are compared with no sign", fmt.Sprintf(armByEnd, "BLO"), "<nil>"},
		{"on arm, addresses are compared with a sign", fmt.Sprintf(armByEnd, "BLT"), "depends on where p is"},
		{"on arm, a length that is rounded up has no sign", fmt.Sprintf(armRounded, ">>"), "<nil>"},
		{"on arm, a length that is rounded up turns negative", fmt.Sprintf(armRounded, "->"), `memory:.*len\(p\) = 2147483633`},
	} {
		arch, start := "386", "MOVL p+4(FP), SI; MOVL n+8(FP), CX"
		if strings.HasPrefix(c.name, "on arm") {
			arch, start = "arm", "MOVW p+4(FP), R1; MOVW n+8(FP), R2"
		}
		k := sketch(t, arch, start, c.text)
		k.Contract = contract.Contract{}
		if err := k.Safe(); !regexp.MustCompile(c.refusal).MatchString(fmt.Sprint(err)) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.refusal)
		}
	}
}

// Neither SSE2 on 386 nor NEON on arm may be taken for granted, and an int has 32 bits on both.
func TestShortPortsAreChecked(t *testing.T) {
	t.Parallel()
	kernels := func(base, further string) (text string) {
		for name, instruction := range map[string]string{"guarded": base, "unguarded": base, "further": further, "foreign": further} {
			text += fmt.Sprintf("TEXT ·%s(SB), 4, $0\n\t%s\n\tRET\n", name, instruction)
		}
		return text
	}
	const add = "WORD $0xf2220844 // VADD.I32 Q0, Q1, Q2"
	root := editedCopy(t, withImports(t, "./internal/backend"),
		rewrite{"backends.go", "(?s).*", ""},
		rewrite{"internal/backend/toy.go", "", `package backend
			import "` + modulePath + `/internal/cpu"
			var Toy = define("toy", []Entry{
				{Scalar, cpu.AMD64, 0, ""}, {ARMScalar, cpu.ARM64, 0, ""}, {SSE2, cpu.SSE2, 0, ""}, {NEON, cpu.NEON, 0, ""}, {Unrolled, 0, 0, ""},
			})`},
		rewrite{"toy/toy_386.s", "", kernels("PXOR X0, X0", "PSHUFB X0, X0")},
		rewrite{"toy/toy_arm.s", "", kernels(add, add)},
		rewrite{"toy/toy.go", "", `package toy
			import "` + modulePath + `/internal/backend"
			func guarded(); func unguarded(); func further(); func foreign(); func counted(n int)
			func Run(n uint32) {
				switch backend.Toy.Select() {
				case backend.Scalar, backend.ARMScalar: foreign()
				case backend.SSE2, backend.NEON: guarded(); further()
				case backend.Unrolled: unguarded()
				}
				counted(int(n))
			}`},
	)
	var goals []goal
	for _, arch := range []string{"amd64", "386", "arm"} {
		b := newPort(root, arch, readPackages(t, root))
		goals = append(append(goals, b.extensionGoals()...), goal{arch, func() error {
			return b.checkCallers("toy", "counted", &contract.Contract{Counts: contract.Counts{"n": contract.AtLeast(0, 1)}})
		}})
	}
	expectFailures(t, goals,
		`toy.unguarded/386.*PXOR .* needs SSE2`,
		`toy.further/386.*PSHUFB .* needs SSSE3`,
		`toy.unguarded/arm.*WORD .* needs NEON`,
		`^386: .*n may have a value`,
		`^arm: .*n may have a value`,
	)
}
