package arm

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/arch/arm/armasm"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effecttest"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
	"github.com/ctcrypto/ctcrypto/internal/neon"
)

func encoded(w uint32) []effect.Step { return effecttest.Translate(Arch, effecttest.Word(w)) }

func TestMnemonicsAgreeWithTheirEncodings(t *testing.T) {
	const name = "testdata/forms.s"
	src, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	f, err := asmparse.Parse(name, src, asmparse.Config{Arch: "arm"})
	if err != nil {
		t.Fatal(err)
	}
	code := effecttest.Assemble(t, "arm", name)
	for i, in := range f.Funcs[0].Instrs {
		w := binary.LittleEndian.Uint32(code[4*i:])
		named, decoded := effecttest.Translate(Arch, in), encoded(w)
		touches := slices.ContainsFunc(named, func(s effect.Step) bool {
			return s.Op == effect.Load || s.Op == effect.Store || s.Op == effect.MayStore
		})
		if effecttest.IsUnknown(named) || effecttest.IsUnknown(decoded) {
			t.Errorf("%s (%#08x) is unknown", in, w)
		} else if touches && !strings.Contains(in.String(), "F2") && !slices.Equal(named, decoded) {
			t.Errorf("%s is %v, but its encoding %#08x is %v", in, named, w, decoded)
		} else if got, want := effecttest.Summarize(named), effecttest.Summarize(decoded); !reflect.DeepEqual(got, want) {
			t.Errorf("%s does %v, but its encoding %#08x does %v", in, got, w, want)
		}
	}
}

func TestEveryMnemonicHasARule(t *testing.T) {
	unknown := strings.Fields("SWI RFE BXRET DWORD")
	for _, op := range effecttest.Mnemonics(t, "arm") {
		if _, known := rules[read(nil, &asmparse.Instr{Op: op}).op]; known == slices.Contains(unknown, op) {
			t.Errorf("%s has a rule: %v", op, known)
		}
	}
}

func TestPublishedKernelsAreKnown(t *testing.T) { effecttest.KnowsPublished(t, Arch, "arm", 1000) }

// The cases must be those in which the processor's comparison of two numbers meets the condition.
func TestConditions(t *testing.T) {
	numbers := []int32{0, 1, -1, math.MinInt32, math.MaxInt32}
	for _, x := range numbers {
		for _, y := range numbers {
			overflows, remaining := int64(x)-int64(y) != int64(x-y), ^effect.Cases(0)
			for flag, set := range map[effect.Cases]bool{negative: x-y < 0, zero: x == y, carried: uint32(x) >= uint32(y), overflowed: overflows} {
				if !set {
					flag = ^flag
				}
				remaining &= flag
			}
			for i, holds := range []bool{x == y, uint32(x) >= uint32(y), x-y < 0, overflows, uint32(x) > uint32(y), x >= y, x > y} {
				for opposite, want := range []bool{holds, !holds} {
					name := conditionOf(uint32(2*i+opposite) << 28)
					if cases, _ := tested(name); cases&remaining != 0 != want {
						t.Errorf("%s is wrong for %d and %d", name, x, y)
					}
				}
			}
		}
	}
}

func TestUnknown(t *testing.T) {
	for _, line := range []string{
		"FROB R1, R2", "ADD R1", "ADD R1, R2, (R3)", "ADD (R1), R2", "ADD.X R1, R2", "ADD F1, R2", "MOVW (R1), (R2)",
		"MULL R1, R2, R3", "MOVM R1, (R2)", "MOVM.S (R1), [R2]", "MOVW.P x+0(FP), R1", "ADD.EQ R1, R15", "MOVW R1, SPSR",
		"SWI $0", "BL (R1)", "MRC 10, 0, R0, C1, C0, 0", "MCR 15, 0, R0, C13, C0, 2", "WORD $f(SB)",
		"WORD $0x0a000000", // BEQ
		"WORD $0xe12fff31", // BLX R1
		"WORD $0xf1010200", // SETEND
		"WORD $0xf42f078f", // VLD1 from R15
	} {
		f, err := asmparse.Parse("a.s", []byte("TEXT f(SB), $0\n"+line), asmparse.Config{Arch: "arm"})
		if err != nil {
			t.Error(err)
		} else if !effecttest.IsUnknown(Arch.Translate(f.Funcs[0]).Steps) {
			t.Errorf("%s is known", line)
		}
	}
}

// A word that is known must use every register that its decoder names.
func TestWordsDropNoRegister(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	checked := map[string]bool{}
	for range 100_000 {
		w := rng.Uint32() | 0xe<<28 | []uint32{0, 0xf00, 0xf000, 0xf0000}[rng.IntN(4)]
		steps := encoded(w)
		if effecttest.IsUnknown(steps) {
			continue
		}
		var op string
		var named []effect.Loc
		if in, err := neon.Decode(w); err == nil {
			for _, o := range in.Args {
				op, named = in.Op, append(named, vector{nil, in}.places(o)...)
			}
		} else if in, err := armasm.Decode(binary.LittleEndian.AppendUint32(nil, w), armasm.ModeARM); err == nil {
			for _, arg := range in.Args {
				if r, ok := arg.(armasm.Reg); ok && r < armasm.PC {
					op, named = in.Op.String(), append(named, r0+effect.Loc(r))
				}
			}
		}
		if slices.Sort(named); len(slices.Compact(slices.Clone(named))) < len(named) {
			continue // a repeated register may cancel
		}
		checked[op] = true
		for _, l := range named {
			if !slices.ContainsFunc(steps, func(s effect.Step) bool { return s.Dst == l || s.A == l || s.B == l }) {
				t.Fatalf("%s (%#08x) ignores the place %d", op, w, l)
			}
		}
	}
	if len(checked) < 200 {
		t.Errorf("only %d mnemonics were checked", len(checked))
	}
}
