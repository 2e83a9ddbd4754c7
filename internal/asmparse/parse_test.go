package asmparse

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"
)

const text = "TEXT ·f(SB), $0\n"

var testHeaders = map[string]string{
	"self.h": `#include "self.h"`,
	"defs.h": "#define INC(r) \\\n\tINCQ r",
	"body.h": "NOP",
	"bad.h":  "\n#frob",
	"big.h":  strings.Repeat(" ", 1<<20),
}

func parse(arch, src string) (*File, error) {
	return Parse("a.s", []byte(src), Config{
		Arch:    arch,
		Defines: map[string]string{"GIVEN": "3+4"},
		Include: func(name string) (string, []byte, error) {
			if src, ok := testHeaders[name]; ok {
				return name, []byte(src), nil
			}
			return "", nil, fs.ErrNotExist
		},
	})
}

func mustParse(t *testing.T, arch, src string) *File {
	t.Helper()
	f, err := parse(arch, src)
	if err != nil {
		t.Fatalf("%q: %v", src, err)
	}
	return f
}

var operands = map[string]map[string]Operand{
	"amd64": {
		"g":                      Reg{Name: "R14"},
		"$1+2<<3":                Imm{17},
		"$1|6&3":                 Imm{3},
		"$8-2^3":                 Imm{5},
		"$-(7/2)*~0%2":           Imm{1},
		"$010+0b1_1+'\\n'":       Imm{21},
		"$0xfffffffffffffffe+1":  Imm{-1},
		"$GIVEN*2":               Imm{11},
		"$(-1.5e-1)":             Float{-0.15},
		`$"a;\"//"`:              String{`a;"//`},
		"$t<>+8(SB)":             Addr{Mem{Sym: Symbol{Name: "t", Static: true}, Offset: 8, Base: "SB"}},
		"a∕b·c<ABIInternal>(SB)": Mem{Sym: Symbol{Name: "a∕b·c", ABI: "ABIInternal"}, Base: "SB"},
		"x-16+4(SP)":             Mem{Sym: Symbol{Name: "x"}, Offset: -12, Base: "SP"},
		"(2*8)(AX)(BX*4)":        Mem{Offset: 16, Base: "AX", Index: "BX", Scale: 4},
		"8(Y1*8)":                Mem{Offset: 8, Index: "Y1", Scale: 8},
		"0xf1":                   Mem{Offset: 0xf1},
		"*8(AX)":                 Indirect{Mem{Offset: 8, Base: "AX"}},
		"[Z4-Z7]":                RegList{[]Reg{{Name: "Z4"}, {Name: "Z5"}, {Name: "Z6"}, {Name: "Z7"}}},
		"1(PC)":                  Target{Rel: 1, Index: 1},
	},
	"386": {"g+4(FP)": Mem{Sym: Symbol{Name: "g"}, Offset: 4, Base: "FP"}},
	"arm": {
		"g":             Reg{Name: "R10"},
		"(R1, g)":       RegPair{Reg{Name: "R1"}, Reg{Name: "R10"}},
		"[R14, R9-R11]": RegList{[]Reg{{Name: "R9"}, {Name: "R10"}, {Name: "R11"}, {Name: "R14"}}},
		"R1->(32-3)":    Shifted{Reg: Reg{Name: "R1"}, Op: "->", Amount: 29},
		"R1@>0":         Shifted{Reg: Reg{Name: "R1"}, Op: "<<"},
		"R1<<R2":        Shifted{Reg: Reg{Name: "R1"}, Op: "<<", By: "R2"},
		"R2>>3(R1)":     Mem{Base: "R1", Index: "R2", Scale: 1, Shift: ">>", Amount: 3},
		"$x-4(SP)":      Addr{Mem{Sym: Symbol{Name: "x"}, Offset: -4, Base: "SP"}},
		"MB_ISH":        Special{"MB_ISH"},
	},
	"arm64": {
		"R(10)":             Reg{Name: "R10"},
		"V1.S[1+2]":         Reg{Name: "V1", Arrangement: "S", HasElem: true, Elem: 3},
		"[V1.D2, V2.D2]":    RegList{[]Reg{{Name: "V1", Arrangement: "D2"}, {Name: "V2", Arrangement: "D2"}}},
		"(LR, ZR)":          RegPair{Reg{Name: "R30"}, Reg{Name: "ZR"}},
		"R1@>(64-3)":        Shifted{Reg: Reg{Name: "R1"}, Op: "@>", Amount: 61},
		"R1.SXTW<<2":        Extended{Reg{Name: "R1"}, "SXTW", 2},
		"(R1)(R2<<3)":       Mem{Base: "R1", Index: "R2", Scale: 8},
		"(RSP)(R2.UXTW<<1)": Mem{Base: "RSP", Index: "R2", Scale: 2, Extend: "UXTW"},
		"$16(R1)":           Addr{Mem{Offset: 16, Base: "R1"}},
		"EQ":                Special{"EQ"},
	},
}

func TestOperands(t *testing.T) {
	for arch, cases := range operands {
		for src, want := range cases {
			for _, src := range []string{src, want.String()} {
				got := mustParse(t, arch, text+"OP "+src).Funcs[0].Instrs[0].Args
				if !reflect.DeepEqual(got, []Operand{want}) {
					t.Errorf("%s is %#v, want %#v", src, got, want)
				}
			}
		}
	}
}

func TestModifiers(t *testing.T) {
	for src, want := range map[string]Modifiers{
		"ADD.HS.S":  {Cond: "CS", S: true},
		"MOVW.AL.P": {P: true},
		"MOVM.IA.W": {U: true, W: true},
		"MOVM.DBW":  {P: true, W: true},
	} {
		if got, ok := mustParse(t, "arm", text+src).Funcs[0].Instrs[0].Modifiers(); !ok || got != want {
			t.Errorf("%s has %+v, %v", src, got, ok)
		}
	}
	if _, ok := (&Instr{Suffixes: []string{"Q"}}).Modifiers(); ok {
		t.Error("the suffix Q is accepted")
	}
}

func TestPredefinedLevelsOfARM(t *testing.T) {
	if d := Predefined("linux", "arm", "6,softfloat"); d["GOARM_5"] == "" || d["GOARM_6"] == "" || d["GOARM_7"] != "" {
		t.Errorf("got %v", d)
	}
}

var programs = map[string]string{
	"LOCK; XADDQ AX, (BX) /* a\nb */ ; RET // c":                         "LOCK; XADDQ AX, (BX); RET",
	"VPADDD.BCST.Z (AX), Z1, K1, Z2\r\nSHLQ $1, DX:AX":                   "VPADDD.BCST.Z (AX), Z1, K1, Z2; SHLQ $1, AX, DX",
	"#define A(x, y) \\ // c\nMOVQ x, y \\\nINCQ y\nA((1+2)(AX), BX)":    "MOVQ 3(AX), BX; INCQ BX",
	"#define A (1+2)\n#define B() PUSHQ $A*2\nB()":                       "PUSHQ $6",
	"#define A(x) x\n#define B(f, x) f(x)\nB(A, A(RET))":                 "RET",
	"#define A(x) x\nA: JMP A":                                           "JMP A",
	"#define r AX\nINCQ r\n#undef r\n#define r BX\nINCQ r":               "INCQ AX; INCQ BX",
	"#ifdef GIVEN\nA\n#ifndef GIVEN\nB ?\n#else\nC\n#endif\n#endif":      "A; C",
	"#ifdef NO\n#ifdef NO\nA\n#else\nB\n#endif\n#frob\n#else\nC\n#endif": "C",
	"#include \"defs.h\"\nINC(AX)\n#include \"body.h\"":                  "INCQ AX; NOP",
}

func TestPrograms(t *testing.T) {
	for src, want := range programs {
		var got []string
		for _, in := range mustParse(t, "amd64", text+src).Funcs[0].Instrs {
			got = append(got, in.String())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%q is %q, want %q", src, got, want)
		}
	}
}

func TestFile(t *testing.T) {
	got := mustParse(t, "amd64", `#include "defs.h"
#define TWO(r) INC(r)
DATA t<>+8(SB)/4, $7
GLOBL t<>(SB), (8+16), $12
TEXT ·f(SB), 4, $-8-16
top: TWO(AX)
JNE end
JMP top
end:`)
	at := func(line, col int) Pos { return Pos{"a.s", line, col} }
	table := Symbol{Name: "t", Static: true}
	want := &File{
		Name:    "a.s",
		Data:    []*Data{{at(3, 1), table, 8, 4, Imm{7}}},
		Globals: []*Global{{at(4, 1), table, 24, 12}},
		Funcs: []*Func{{
			Pos: at(5, 1), Sym: Symbol{Name: "·f"}, Flags: 4, FrameSize: -8, ArgSize: 16,
			Labels: map[string]int{"top": 0, "end": 3},
			Instrs: []*Instr{
				{Op: "INCQ", Args: []Operand{Reg{Name: "AX"}}, Pos: at(6, 6), TextPos: Pos{"defs.h", 2, 2}, Macro: "TWO"},
				{Op: "JNE", Args: []Operand{Target{Label: "end", Index: 3}}, Pos: at(7, 1), TextPos: at(7, 1)},
				{Op: "JMP", Args: []Operand{Target{Label: "top"}}, Pos: at(8, 1), TextPos: at(8, 1)},
			},
		}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v with %+v", got, got.Funcs[0])
	}
}

func TestErrors(t *testing.T) {
	doubling := "#define A0\n"
	for i := range 60 {
		doubling += fmt.Sprintf("#define A%d A%d A%[2]d\n", i+1, i)
	}
	for _, c := range []struct {
		arch, src string
		line      int // not counting the TEXT before src
		msg       string
	}{
		{"amd64", "#define A A\nA", 2, "macros nest"},
		{"amd64", "#define A(x) A(x x)\nA(1)", 2, "expand to more"},
		{"amd64", doubling + "A60", 62, "expand to more"},
		{"amd64", `#include "self.h"`, 1, "includes nest"},
		{"amd64", strings.Repeat("#include \"big.h\"\n", 9), 9, "expand to more"},
		{"amd64", strings.Repeat("#include \"body.h\"\n", 1001), 1001, "1000 includes"},
		{"amd64", "OP $" + strings.Repeat("(", 1000), 1, "expression nests"},
		{"amd64", `#include "none.h"`, 1, "cannot include"},
		{"amd64", `#include "bad.h"`, 1, "bad.h:2:1"},
		{"amd64", "#ifdef A\nNOP", 1, "no #endif"},
		{"amd64", "#endif", 1, "without #ifdef"},
		{"amd64", "#ifdef A\n#else\n#else", 3, "second #else"},
		{"amd64", "#define A\n#define A", 2, "already defined"},
		{"amd64", "#undef A", 1, "not defined"},
		{"amd64", "#define A(x, x)", 1, "bad parameter"},
		{"amd64", "#define A(x)\nA(1, 2)", 2, "takes 1 arguments"},
		{"amd64", "#define A(x)\nA(1\n)", 2, "not closed"},
		{"amd64", "#define A OP $1/0\n\nA", 3, "division by zero (in macro A, at a.s:2:"},
		{"amd64", "\n/* a", 2, "comment not terminated"},
		{"amd64", "OP $\"a", 1, "quotation not terminated"},
		{"amd64", "OP \xff", 1, "unexpected character"},
		{"amd64", "OP $0x10000000000000000", 1, "64-bit"},
		{"amd64", "OP $-1>>1", 1, "negative"},
		{"amd64", "OP size(AX)", 1, "size is not defined"},
		{"amd64", "OP R99", 1, "not a register"},
		{"amd64", "OP (AX)(BX*3)", 1, "scale"},
		{"amd64", "OP AX BX", 1, "unexpected"},
		{"amd64", "a: a:", 1, "already defined"},
		{"amd64", "a:\n" + text + "JMP a", 3, "target a"},
		{"amd64", "JMP 2(PC)", 1, "target 2(PC)"},
		{"amd64", "BYTE", 1, "one operand"},
		{"amd64", "DATA x+0(FP)/8, $0", 1, "symbol(SB)"},
		{"arm64", "OP V0.S[4]", 1, "out of range"},
		{"arm64", "OP V0.S3", 1, "no arrangement"},
		{"arm64", "OP R1<<64", 1, "out of range"},
		{"arm", "OP R1<<32", 1, "out of range"},
		{"arm", "OP R1<<R2(R3)", 1, "unexpected"},
		{"arm", "OP (R1)(R2)", 1, "unexpected"},
		{"arm", "OP [R1-R3, R2]", 1, "twice"},
		{"arm", "OP [F1]", 1, "general"},
		{"mips", "", 0, "unsupported"},
	} {
		_, err := parse(c.arch, text+c.src)
		if e, ok := errors.AsType[*Error](err); !ok || e.Pos.File != "a.s" || e.Pos.Line != c.line+1 || !strings.Contains(e.Msg, c.msg) {
			t.Errorf("%.50q: got %v, want %q on line %d", c.src, err, c.msg, c.line+1)
		}
	}
}

// FuzzParse checks that a fault has a place in the file, and that what is
// accepted prints as text that parses to the same.
func FuzzParse(f *testing.F) {
	for src := range programs {
		f.Add(text+src, "amd64")
	}
	for arch, cases := range operands {
		for src := range cases {
			f.Add(text+"OP "+src, arch)
		}
	}
	f.Add("DATA a<>+0(SB)/8, $b(SB)\nGLOBL a<>(SB), 8, $8", "arm64")
	f.Fuzz(func(t *testing.T, src, arch string) {
		file, err := parse(arch, src)
		if err != nil {
			e, ok := errors.AsType[*Error](err)
			if !ok || e.Pos.File != "a.s" || e.Pos.Line < 1 || e.Pos.Line > strings.Count(src, "\n")+1 {
				t.Fatalf("misplaced error: %v", err)
			}
			return
		}
		for _, fn := range file.Funcs {
			for _, in := range fn.Instrs {
				for _, arg := range in.Args {
					if target, ok := arg.(Target); ok {
						if target.Index < 0 || target.Index > len(fn.Instrs) {
							t.Fatalf("%s goes to instruction %d", in, target.Index)
						}
						continue
					}
					again, err := Parse("b.s", []byte(text+"OP "+arg.String()), Config{Arch: arch})
					if err != nil || !reflect.DeepEqual(again.Funcs[0].Instrs[0].Args, []Operand{arg}) {
						t.Fatalf("%#v prints as %s, which does not parse back (%v)", arg, arg, err)
					}
				}
			}
		}
	})
}
