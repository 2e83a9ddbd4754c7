package main

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/runner"
)

// flagSequences has, for each architecture, instructions that may change the flags. Before each,
// two registers get the arguments and a comparison sets the flags. Then each condition is stored,
// and so is the first register.
var flagSequences = map[string]struct{ start, instructions, conditions, test, end string }{
	"amd64": {
		start: "MOVQ s+0(FP), DI; MOVQ x+32(FP), AX; MOVQ y+40(FP), BX; MOVQ $0, R8; MOVQ $1, R9; CMPQ BX, $3",
		instructions: `CMPQ AX, BX; CMPL AX, BX; CMPB AL, BL; CMPQ AX, $-2; CMPQ AX, $2; CMPL AX, $0x80000000; TESTQ AX, AX; TESTQ $2, AX;
			TESTB $0x80, AL; TESTL AX, AX; ADDQ BX, AX; ADDL BX, AX; ADDQ $2, AX; ADDQ $-2, AX; ADDL $0x80000000, AX; ADCQ BX, AX; SUBQ BX, AX;
			SUBL BX, AX; SUBQ $2, AX; SBBQ BX, AX; SBBQ AX, AX; NEGQ AX; NEGL AX; INCQ AX; INCL AX; DECQ AX; DECL AX; NOTQ AX;
			ANDQ $-4, AX; ANDL $3, AX; ORQ BX, AX; XORL AX, AX; ANDNQ BX, AX, AX; SHLQ $1, AX; SHRQ $1, AX; SHRL $2, AX; SARQ $2, AX;
			SHLQ $0, AX; ROLQ $1, AX; RORXQ $1, AX, AX; MOVQ $0, AX; LEAQ 1(AX)(BX*2), AX; ADCXQ BX, AX; ADOXQ BX, AX; IMUL3Q $3, AX, AX`,
		conditions: "EQ NE CS CC HI LS LT GE LE GT MI PL",
		test:       "MOVQ R8, CX; CMOVQ%s R9, CX; MOVB CL, %d(DI)",
		end:        "MOVQ AX, 16(DI)",
	},
	"386": {
		start: "MOVL s+0(FP), DI; MOVL x+16(FP), AX; MOVL y+24(FP), BX; MOVL $0, SI; MOVL $1, BP; CMPL BX, $3",
		instructions: `CMPL AX, BX; CMPB AL, BL; CMPL AX, $-2; CMPL AX, $2; CMPL AX, $0x80000000; TESTL AX, AX; TESTL $2, AX; TESTB $0x80, AL;
			ADDL BX, AX; ADDL $2, AX; ADDL $-2, AX; ADDL $0x80000000, AX; ADCL BX, AX; SUBL BX, AX; SUBL $2, AX; SBBL BX, AX; NEGL AX;
			INCL AX; DECL AX; ANDL $-4, AX; SHLL $1, AX; SHRL $2, AX; SARL $2, AX; ROLL $1, AX; MOVL $0, AX; LEAL 1(AX)(BX*2), AX; MULL BX`,
		conditions: "EQ NE CS CC HI LS LT GE LE GT MI PL",
		test:       "MOVL SI, CX; CMOVL%s BP, CX; MOVB CL, %d(DI)",
		end:        "MOVL AX, 16(DI)",
	},
	"arm": {
		start: "MOVW s+0(FP), R3; MOVW x+16(FP), R0; MOVW y+24(FP), R1; CMP $3, R1",
		instructions: `CMP R1, R0; CMP $2, R0; CMP $0, R0; CMP $-2, R0; CMP $0x80000000, R0; CMN $2, R0; CMN R1, R0; CMP R1<<1, R0; TST $2, R0;
			TEQ R1, R0; ADD.S R1, R0; ADD.S $2, R0; ADD.S $-2, R0; ADC.S R1, R0; ADC R1, R0; SUB.S R1, R0; SUB.S $2, R0; SUB.S $-2, R0;
			SUB.S $0x12345, R0; SBC.S R1, R0; SBC R0, R0; RSB.S $0, R0; AND.S $-4, R0; BIC.S R1, R0; MOVW.S R0>>2, R0; MOVW $0, R0; SUB.HI R1, R0`,
		conditions: "EQ NE HS LO HI LS LT GE LE GT MI PL",
		test:       "MOVW $0, R2; MOVW.%s $1, R2; MOVB R2, %d(R3)",
		end:        "MOVW R0, 16(R3)",
	},
	"arm64": {
		start: "MOVD s+0(FP), R3; MOVD x+32(FP), R0; MOVD y+40(FP), R1; CMP $3, R1",
		instructions: `CMP R1, R0; CMPW R1, R0; CMP $2, R0; CMP $0, R0; CMN $2, R0; CMN R1, R0; CMP R1<<1, R0; TST $2, R0; TST R0, R0; TSTW R0, R0;
			ADDS R1, R0; ADDS $2, R0; ADDSW R1, R0; ADCS R1, R0; ADC R1, R0; SUBS R1, R0; SUBS $2, R0; SUBSW $2, R0; SBCS R1, R0; SBC R1, R0;
			NEGS R0, R0; NGCS R0, R0; ANDS $-4, R0; BICS R1, R0; SUB R1, R0; CSEL LO, R0, R1, R0; CSNEG GE, R0, R1, R0; CINC HS, R0, R0;
			CSETM LT, R0; CCMP EQ, R0, R1, $0; CCMP HI, R0, $2, $2; CCMP LT, R0, R1, $4; CCMP LO, R0, R1, $8; CCMP NE, R0, R1, $9; CCMP LS, R0, R1, $1`,
		conditions: "EQ NE HS LO HI LS LT GE LE GT MI PL",
		test:       "CSET %s, R2; MOVB R2, %d(R3)",
		end:        "MOVD R0, 16(R3)",
	},
}

// conditionJobs tries the flags and conditions at the edges, which the kernels' counts never reach.
// The model may leave a flag unknown.
func conditionJobs(t *testing.T, rng *rand.Rand, arch string) (jobs []runner.Job, modes []runner.Mode) {
	s := flagSequences[arch]
	var tests []string
	for i, condition := range strings.Fields(s.conditions) {
		tests = append(tests, fmt.Sprintf(s.test, condition, i))
	}
	var counts contract.Values
	for _, edge := range []int64{0, 0, 2, 1 << 31, 1 << 7, 1 << 32, -1 << 31} {
		counts = append(counts, contract.Each(edge-2, edge+2)...)
	}
	for in := range strings.SplitSeq(s.instructions, ";") {
		in = strings.TrimSpace(in)
		k := sketch(t, arch, s.start, in, strings.Join(tests, "\n"), s.end)
		k.Package = in
		for _, mode := range []runner.Mode{runner.Constants, runner.Data, runner.Counts} {
			if k.Contract = (contract.Contract{Writes: "s", Needs: contract.Needs{"p": "0"}}); mode == runner.Counts {
				k.Contract.Counts = contract.Counts{"step": counts, "last": counts[:20]}
			}
			job := runner.Job{Kernel: k, Calls: runner.Draw(rng, k, []int{40, 20, 10}[mode], 0)}
			for _, c := range job.Calls {
				if err := c.Predict(k, mode, nil); err != nil {
					t.Fatalf("%s on %v, with %v: %v", in, mode, c, err)
				} else if slices.Contains(c.Array("s").Free[min(16, len(c.Array("s").Free)):], true) && !strings.HasPrefix(in, "ADOX") {
					t.Fatalf("%s on %v: the model leaves the result unknown", in, mode)
				}
			}
			jobs, modes = append(jobs, job), append(modes, mode)
		}
	}
	return jobs, modes
}

// sketch makes a function of some lines. It is declared as func(s *[10]uint64, p []byte, step, last uint64).
func sketch(t *testing.T, arch string, lines ...string) *machine.Kernel {
	const dir = "internal/hashes/blake2" // for its contract
	root, file := t.TempDir(), dir+"/sketch_"+arch+".s"
	plant(t, root, dir+"/sketch.go", "package blake2\nfunc blake2bSketch(s *[10]uint64, p []byte, step, last uint64)")
	plant(t, root, file, fmt.Sprintf("TEXT ·blake2bSketch(SB), 4, $64-%d\n%s\nRET\n", 4*models[arch].WordSize+16, strings.Join(lines, "\n")))
	kernels, err := newKernelReader(root).read(dir, filepath.Join(root, file))
	if err != nil {
		t.Fatal(err)
	}
	return kernels[0]
}
