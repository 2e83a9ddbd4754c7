package a64

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// arrangements returns a register in each of its shapes.
func arrangements(v V) []Operand {
	return []Operand{v.B8(), v.B16(), v.H4(), v.H8(), v.S2(), v.S4(), v.D1(), v.D2(), v.Q1()}
}

// armSyntax spells an instruction as LLVM's disassembler does.
func armSyntax(mnemonic string, operands []Operand) string {
	var words []string
	for _, o := range slices.Backward(operands) {
		switch o := o.(type) {
		case Vector:
			words = append(words, fmt.Sprintf("%v.%d%c", o.reg, o.lanes, laneLetters[o.size]))
		case Imm:
			words = append(words, fmt.Sprintf("#%d", o))
		default:
			words = append(words, o.String())
		}
	}
	return strings.ToLower(mnemonic[1:] + "\t" + strings.Join(words, ", "))
}

// unallocated has the sizes of lane with which an instruction traps.
var unallocated = map[string][]int{"VMUL": {3}, "VMLS": {3}, "VSQRDMULH": {0, 3}}

// Every operand list that a form accepts must disassemble to what was asked.
func TestEncodingsAgreeWithLLVM(t *testing.T) {
	llvm := testutil.Program(t, "llvm-mc")
	random := testutil.NewRand(t)
	register := func() V { return V(random.IntN(32)) }
	var input strings.Builder
	var want []string
	for _, e := range encodings {
		firsts := append(arrangements(register()), nil, register().H(1), register().D(0), register().S(4))
		for i := range 4 {
			firsts = append(firsts, register().S(i))
		}
		for _, shift := range []Imm{0, 1, 8, 9, 16, 26, 32, 33, 63, 64, 65} {
			firsts = append(firsts, shift)
		}
		before := len(want)
		for _, first := range firsts {
			for _, n := range arrangements(register()) {
				for _, d := range arrangements(register()) {
					operands := slices.DeleteFunc([]Operand{first, n, d}, func(o Operand) bool { return o == nil })
					for _, suffix := range []string{"", "2"} {
						if _, ok := e.form.fields(operands, suffix == "2"); !ok || slices.Contains(unallocated[e.mnemonic], d.(Vector).size) {
							continue
						}
						w, _ := encode(e.mnemonic+suffix, operands)
						fmt.Fprintln(&input, byte(w), byte(w>>8), byte(w>>16), byte(w>>24))
						want = append(want, armSyntax(e.mnemonic+suffix, operands))
					}
				}
			}
		}
		if len(want) == before {
			t.Errorf("%s accepted no operands", e.mnemonic)
		}
	}
	cmd := exec.Command(llvm, "--disassemble", "-triple=aarch64")
	cmd.Stdin = strings.NewReader(input.String())
	listing, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, listing)
	}
	got := strings.Split(strings.TrimPrefix(strings.TrimSpace(string(listing)), ".text\n\t"), "\n\t")
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("asked for %q, and encoded %q", want[i], got[i])
		}
	}
	if len(got) != len(want) {
		t.Errorf("%d instructions were disassembled as %d", len(want), len(got))
	}
}

func TestMistakesPanic(t *testing.T) {
	f := NewFile()
	f.Func("kernel", cpu.ARMAES, "func(p []byte)")
	v := V(1)
	f.Op("AESE", v.B16(), v.B16())
	testutil.MustPanic(t, "VEOR3 needs", func() { f.Op("VEOR3", v.B16(), v.B16(), v.B16(), v.B16()) })
	testutil.MustPanic(t, "VUMULL does not take", func() { f.Op("VUMULL", v.S4(), v.S4(), v.D2()) })
	testutil.MustPanic(t, "R18 is reserved", func() { f.Op("MOVD", R(18), R(0)) })
	testutil.MustPanic(t, "no parameter p", func() { f.Param("p") })
}

func TestFunctionText(t *testing.T) {
	f := NewFile()
	f.Func("kernel", cpu.ARMAES, "func(p []byte, n uint32, b bool) (sum uint64)")
	f.Interleave(func() {
		f.Op("AESE", V(0).B16(), V(1).B16())
		f.Op("AESMC", V(1).B16(), V(1).B16())
		f.Op("VXTN", V(2).D2(), V(3).S2())
	}, func() {
		f.Op("MOVBU", f.Param("b"), R(0))
		f.Op("MOVD", R(0), f.Local(8))
		f.Op("MOVD", f.Const("one", []byte{1}), R(1))
		f.Op("MOVD", R(1), f.Param("sum"))
	})
	const want = `TEXT ·kernel(SB), NOSPLIT, $24-40
	AESE V0.B16, V1.B16
	AESMC V1.B16, V1.B16
	MOVBU b+28(FP), R0
	MOVD R0, 16(RSP)
	WORD $0x0ea12843 // VXTN V2.D2, V3.S2
	MOVD $one<>(SB), R1
	MOVD R1, sum+32(FP)

DATA one<>+0(SB)/8, $0x0000000000000001
GLOBL one<>(SB), RODATA|NOPTR, $8
`
	if got := f.Text(); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end in\n%s", got, want)
	}
}
