package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/factor"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
	"golang.org/x/sys/cpu"
)

var hasIFMA = cpu.X86.HasAVX512IFMA && cpu.X86.HasAVX512VL && cpu.X86.HasAVX512DQ

// needIFMA skips a test that runs vector code, unless it can.
func needIFMA(t *testing.T) {
	if testing.Short() {
		t.Skip("builds a program")
	}
	if !hasIFMA {
		t.Skip("needs a processor with AVX-512 IFMA")
	}
	t.Parallel()
}

// In these, % stands for Y and for Z. The result is in Z0, or at (DI).
var vectorModelTests = []string{
	"VPADDQ %1, %2, %0", "VPSUBQ %1, %2, %0", "VPMULLQ %1, %2, %0", "VPANDQ %1, %2, %0", "VPXORQ %1, %1, %0",
	"VPSUBQ 64(DI), %2, %0", "VPSUBQ.BCST 72(DI), %2, %0", "VPSUBQ %1, %2, K1, %0", "VPSUBQ.Z %1, %2, K1, %0", "VPSUBQ.BCST.Z 72(DI), %2, K1, %0",
	"VPMADD52LUQ %1, %2, %0", "VPMADD52HUQ %1, %2, %0", "VPMADD52LUQ.BCST 72(DI), %2, K1, %0", "VPMADD52HUQ.Z %1, %0, K1, %0",
	"VPSLLQ $7, %1, %0", "VPSRLQ $7, %1, %0", "VPSRAQ $7, %1, %0", "VPSRAQ $63, 64(DI), K1, %0",
	"VPSLLQ $64, %1, %0", "VPSRLQ $200, %1, %0", "VPSRAQ $64, %1, %0", "VPSLLQ $13, %1, %1; VPSRAQ $20, %1, %0",
	"VPSUBQ %1, %2, %1; VPSRLQ $9, %1, %0", "VPADDQ %1, %2, %1; VPSRAQ $9, %1, %0",
	"VPSLLVQ %1, %2, %0", "VPSRLVQ %1, %2, %0", "VPSRAVQ %1, %2, %0",
	"VPERMQ $0x9c, %1, %0", "VPERMQ.Z $0x2d, 64(DI), K1, %0", "VPERMQ %1, %2, %0", "VPERMQ 64(DI), %2, K1, %0",
	"VPERMI2Q %1, %2, %0", "VPERMT2Q %1, %2, %0", "VPERMI2Q %1, %2, K1, %0", "VPERMT2Q.Z 64(DI), %2, K1, %0",
	"VPBLENDMQ %1, %2, K1, %0", "VPBLENDMQ.BCST 72(DI), %2, K1, %0",
	"VPBROADCASTQ X1, %0", "VPBROADCASTQ 72(DI), K1, %0", "VPBROADCASTQ AX, %0",
	"VMOVDQU64 %1, %0", "VMOVDQA64 %1, K1, %0", "VMOVDQU64.Z 72(DI), K1, %0", "VMOVDQU64 %1, K1, (DI); VMOVDQU64 (DI), Z0",
	"VPMULUDQ %1, %2, %0", "VPMULDQ %1, %2, %0", "VPSHUFD $0x4e, %1, %0", "VPXORQ %1, %2, %0",
	"VPXOR Y1, Y2, Y0", "VPAND 64(DI), Y2, Y0", "VMOVDQU Y1, Y0", "VPBLENDD $0xcf, Y1, Y2, Y0", "VMOVQ 72(DI), X0", "VMOVQ AX, X0",
	"VPSLLQ $1, %2, %2; MOVQ $0xffffffff, AX; VPBROADCASTQ AX, %3; VPANDQ %3, %2, %2; MOVQ $0x100000001, AX; VPBROADCASTQ AX, %3;" +
		"VPMULLQ %3, %2, %2; MOVQ $0x100000000, AX; VPBROADCASTQ AX, %3; VPADDQ %3, %2, %2; VPERMD %1, %2, %0",
	"VZEROUPPER", "VMOVDQU64 %1, %16; VZEROUPPER; VMOVDQU64 %16, %0",
	"NEGQ AX; ANDQ $0x35, AX; XORQ $0x11, AX; KMOVB AX, K2; VMOVDQU64 %1, K2, %0",
	"LEAQ 63(SP), BX; ANDQ $-64, BX; VMOVDQA64 Z2, (BX); VMOVDQA64 %1, K1, (BX); VMOVDQA64 (BX), Z0",
}

// TestVectorModelAgainstProcessor runs short sequences both in the model and on
// the processor, or under Bochs if that lacks IFMA.
func TestVectorModelAgainstProcessor(t *testing.T) {
	command := []string{"go", "test", "-v", "."}
	if hasIFMA {
		needIFMA(t)
	} else {
		testutil.Full(t)
		testutil.Program(t, "bochs")
		script, err := filepath.Abs(filepath.Join(checkout, ".ci/bochs"))
		if err != nil {
			t.Fatal(err)
		}
		command = []string{script, "."}
	}
	const (
		file   = "model_amd64.s"
		before = "MOVQ v+0(FP), DI; VMOVDQU64 (DI), Z0; VMOVDQU64 64(DI), Z1; VMOVDQU64 128(DI), Z2; MOVQ 192(DI), AX; KMOVW AX, K1"
		words  = 25
	)
	var texts []string
	var src, declarations, table strings.Builder
	for _, pattern := range vectorModelTests {
		for _, width := range []string{"Y", "Z"} {
			name, text := fmt.Sprint("f", len(texts)), strings.ReplaceAll(pattern, "%", width)
			fmt.Fprintf(&src, "TEXT ·%s(SB), 4, $128-8\n%s\n%s\nVMOVDQU64 Z0, (DI)\nVZEROUPPER\nRET\n", name, before, text)
			fmt.Fprintf(&declarations, "func %s(v *[%d]uint64)\n", name, words)
			fmt.Fprintf(&table, "%s,\n", name)
			texts = append(texts, text)
		}
	}
	scratch := t.TempDir()
	plant(t, scratch, file, src.String())
	kernels, err := readFused(filepath.Join(scratch, file))
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(11, 12))
	type call struct{ Input, Model []uint64 }
	sequences := make([]struct {
		Text  string
		Calls []call
	}, len(kernels))
	for i, k := range kernels {
		sequences[i].Text = texts[i]
		for range 20 {
			input := make([]uint64, words)
			for j := range input {
				input[j] = []uint64{1 << 63, 1<<64 - 1, rng.Uint64N(70), rng.Uint64(), rng.Uint64()}[rng.IntN(5)]
			}
			output, err := runOnNumbers(k, input)
			if err != nil {
				t.Fatalf("%s: %v", texts[i], err)
			}
			sequences[i].Calls = append(sequences[i].Calls, call{input, output})
		}
	}

	calls, errCalls := json.Marshal(sequences)
	replay, errReplay := os.ReadFile("testdata/replay_test.go")
	if err := cmp.Or(errCalls, errReplay, os.CopyFS(scratch, fstest.MapFS{
		"go.mod":              {Data: []byte("module replay\n\ngo 1.26\n")},
		"table.go":            {Data: runnerTable(declarations.String(), table.String())},
		"replay_test.go":      {Data: replay},
		"testdata/calls.json": {Data: calls},
	})); err != nil {
		t.Fatal(err)
	}
	run := exec.Command(command[0], command[1:]...)
	run.Dir = scratch
	out, err := run.CombinedOutput()
	if t.Logf("%s", out); err != nil {
		t.Fatal(err)
	}
}

// runOnNumbers returns what the model leaves in a kernel's one array.
func runOnNumbers(k *fusedKernel, input []uint64) (output []uint64, err error) {
	err = factor.Run(k.pos, ones(127), func(m *factor.Machine) {
		memory, array := newLaneStorage(m), steps.Place{Area: steps.Parameter, Name: "v"}
		memory.outputs, memory.cells[steps.Place{Area: steps.Argument, Name: "v"}] = []string{"v"}, laneCell{Address: array}
		for i, x := range input {
			memory.cells[array.Word(i)] = laneCell{Value: constantWords{m}.Uint(x)}
		}
		if err := k.runLanes(m, memory, []sym.Param{{Name: "v", Len: len(input), Width: 64}}); err != nil {
			m.Fail("%v", err)
		}
		for i := range input {
			output = append(output, constantWords{m}.word(memory.cells[array.Word(i)].Value))
		}
	})
	return output, err
}

// An AND of a variable takes another path through the model than one of constants.
func TestVectorMasks(t *testing.T) {
	err := factor.Run("", ones(127), func(m *factor.Machine) {
		c := amd64Vectors{machine: constantWords{m}}
		c.processor = &processor[factor.Value]{m: c.machine}
		for _, mask := range []uint64{0, 0xf0, 0xfff0, 0xff00, 1<<64 - 1<<4, 1<<64 - 1<<13} {
			for _, base := range []uint64{0x1230, 1<<64 - 0x1230} {
				// The variable's bits are all masked off.
				x := m.Add(c.m.Uint(base), m.Input(words(1, 4).Layout, field{p: ones(127)}.constant(0))[0])
				lo, hi := c.and(x, c.m.Uint(mask)).Range()
				if want := base & mask; lowWord(lo) != want || lowWord(hi) != want {
					t.Errorf("%#x & %#x is in [%#x, %#x]", base, mask, lo, hi)
				}
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}
