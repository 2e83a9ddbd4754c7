package x86

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
	"github.com/mmcloughlin/avo/x86"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effecttest"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

func parse(t *testing.T, name string, src []byte) *asmparse.File {
	t.Helper()
	headers := asmparse.Headers{Dirs: []string{filepath.Dir(name)}}
	f, err := asmparse.Parse(name, src, asmparse.Config{Arch: "amd64", Include: headers.Include})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func translate(t *testing.T, text string) []effect.Step {
	t.Helper()
	return AMD64.Translate(parse(t, "x.s", []byte("TEXT f(SB), $0\n"+text+"\n")).Funcs[0]).Steps
}

func TestNoNameHasTwoRows(t *testing.T) {
	seen := map[string]int{}
	for i, r := range table {
		for pattern := range strings.FieldsSeq(r.names) {
			for _, name := range expand(pattern) {
				if j, ok := seen[name]; ok && j != i {
					t.Errorf("%s is in rows %d and %d", name, j, i)
				}
				if seen[name] = i; rows()[name].size == 0 {
					t.Errorf("%s has no size", name)
				}
			}
		}
	}
}

// TestAgainstAvo compares the registers that an instruction reads and writes
// with avo's database, which is independent of the table.
func TestAgainstAvo(t *testing.T) {
	type ops = []operand.Op
	built := func(in *ir.Instruction, err error) *ir.Instruction {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return in
	}
	one := operand.U8(1)
	cases := []*ir.Instruction{
		built(x86.MULQ(reg.RBX)), built(x86.DIVQ(reg.RBX)), built(x86.IMULQ(reg.RBX, reg.RSI)), built(x86.CQO()), built(x86.CPUID()),
		built(x86.MULXQ(reg.RBX, reg.RCX, reg.RSI)), built(x86.ANDNQ(reg.RBX, reg.RCX, reg.RSI)),
		built(x86.SHLQ(one, reg.RBX, reg.RSI)), built(x86.IMUL3Q(one, reg.RBX, reg.RSI)),
		built(x86.PSHUFD(one, reg.X1, reg.X2)), built(x86.PALIGNR(one, reg.X1, reg.X2)),
		built(x86.PINSRQ(one, reg.RBX, reg.X2)), built(x86.SHA256RNDS2(reg.X0, reg.X1, reg.X2)),
		built(x86.VPTERNLOGQ(ops{one, reg.Z1, reg.Z2, reg.Z3}...)),
		built(x86.VPMADD52LUQ(ops{reg.Z1, reg.Z2, reg.Z3}...)),
		built(x86.VPERMT2Q(ops{reg.Z1, reg.Z2, reg.Z3}...)),
		built(x86.VPADDQ(ops{reg.Z1, reg.Z2, reg.K1, reg.Z3}...)),
		built(x86.VPADDQ_Z(reg.Z1, reg.Z2, reg.K1, reg.Z3)),
	}
	for _, f := range []func(_, _ operand.Op) (*ir.Instruction, error){
		x86.ADCQ, x86.ADCXQ, x86.ADOXQ, x86.SBBQ, x86.XCHGQ, x86.XADDQ, x86.BTSQ, x86.BLSRQ, x86.POPCNTQ, x86.CMOVQCS,
	} {
		cases = append(cases, built(f(reg.RBX, reg.RSI)))
	}
	for _, in := range cases {
		var args []string
		for _, arg := range in.Operands {
			args = append(args, arg.Asm())
		}
		text := in.OpcodeWithSuffixes() + " " + strings.Join(args, ", ")
		var reads, writes []effect.Loc
		for _, s := range translate(t, text) {
			if writes = append(writes, s.Dst); s.Op != effect.Insert {
				reads = append(reads, s.A)
			}
			reads = append(reads, s.B)
		}
		for _, side := range []struct {
			verb string
			got  []effect.Loc
			want []reg.Register
		}{{"reads", reads, in.InputRegisters()}, {"writes", writes, in.OutputRegisters()}} {
			var want []effect.Loc
			for _, r := range side.want {
				want = append(want, registers[r.Asm()].loc)
			}
			for l := ax; l < cf; l++ {
				if slices.Contains(side.got, l) != slices.Contains(want, l) {
					t.Errorf("%s: the table and avo differ on whether it %s register %d", text, side.verb, l)
				}
			}
		}
	}
}

func TestDecode(t *testing.T) {
	for code, want := range map[string]string{
		"\x48\xf7\xf1":                 "DIVQ CX",
		"\x0f\xb6\x44\x8b\xff":         "MOVBLZX -1(BX)(CX*4), AX",
		"\x48\x0f\x42\xc3":             "CMOVQB BX, AX",
		"\x66\x0f\x3a\x0f\xdb\x04":     "PALIGNR $4, X3, X3",
		"\x66\x0f\x7e\xc8":             "MOVL X1, AX",
		"\x48\xf7":                     "", // cut short
		"\x66":                         "", // a lone prefix
		"\xeb\x02":                     "", // a jump
		"\xf3\xa4":                     "", // REP MOVSB
		"\x8b\x05\x00\x00\x00\x00":     "", // relative to the instruction
		"\xc5\xf9\xef\xc1":             "VPXOR X1, X0, X0",
		"\xc4\x63\x99\x22\x66\x20\x01": "VPINSRQ $1, 32(SI), X12, X12",
		"\xc5\xf5\x73\xd2\x03":         "VPSRLQ $3, Y2, Y1",
		"\xc5\x7a\x7e\x26":             "VMOVQ (SI), X12",
		"\xc4\xe3\xfd\x00\xca\x39":     "VPERMQ $57, Y2, Y1",
		"\xc4\xe2\xfb\xf6\xc1":         "", // MULX
		"\x66\x48\x0f\x38\xf6\xc3":     "", // ADCX
	} {
		got := ""
		if in, _ := decode([]byte(code), 64); in != nil {
			got = in.String()
		}
		if got != want {
			t.Errorf("% x decodes to %q, want %q", code, got, want)
		}
	}
}

func TestPublishedKernelsAreKnown(t *testing.T) {
	effecttest.KnowsPublished(t, AMD64, "amd64", 20000)
	effecttest.KnowsPublished(t, I386, "386", 2000)
}

func TestEveryMnemonicHasARow(t *testing.T) {
	// These stay unknown: x87, decimal arithmetic, searches in strings, wide exchanges,
	// transactions, those of the Xeon Phi and those for an operating system. The last two are no instructions.
	left := regexp.MustCompile(`^(F.*|WAIT|[AD]A[ADMS]|V?PCMP[EI]STR.|X(ABORT|ACQUIRE|BEGIN|END|RELEASE|TEST)|VP?4.*|V(GATHER|SCATTER)PF.*|` +
		`ARPL|BOUND.|CL(AC|I|TS)|ST(AC|D|I|R.)|ENTER|LEAVE.|ICEBP|(IN|OUT)S?[BWL]|INTO|INV.*|I?RETF?.|L(AR|[FGS]S|SL).|[LS]([GIL]DT|MSW).?|LTR|` +
		`U?(MONITOR|MWAIT)|TPAUSE|(RD|WR)([FG]SBASE.|MSR|PID|PKRU|PMC)|RSM|SWAPGS|SYS.*|UD1|VER[RW]|WBINVD|X(RSTOR|SAVE|SETBV).*|` +
		`CMPXCHG(8|16)B|JCXZW|BYTE|REPN?)$`)
	for _, op := range effecttest.Mnemonics(t, "x86") {
		known := slices.ContainsFunc([]string{"", "AX", "AX, BX", "1(PC)", "$3"}, func(args string) bool {
			f, err := asmparse.Parse("a.s", []byte("TEXT f(SB), $0\n"+op+" "+args), asmparse.Config{Arch: "386"})
			return err == nil && !effecttest.IsUnknown(I386.Translate(f.Funcs[0]).Steps)
		})
		if !known && rows()[op].form == 0 && !left.MatchString(op) {
			t.Errorf("%s is unknown", op)
		}
	}
}
