package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
	"github.com/ctcrypto/ctcrypto/internal/neon"
)

func TestARMTraps(t *testing.T) {
	const (
		start = "MOVW s+0(FP), R0; MOVW p+4(FP), R1; MOVW n+8(FP), R2; CMP $16, R2; BHS 2(PC); RET; MOVW (R0), R3"
		sub   = "CALL sub<>(SB); RET\nTEXT sub<>(SB), 4, $%d-0; MOVW R0, R14"
	)
	for text, want := range map[string]string{
		"":                                 "<nil>",
		"MOVW R3, R14":                     "<nil>",
		"MOVW R3, g":                       "may not use R10",
		"MOVW R3, R11":                     "may not use R11",
		"MOVW R15, R3":                     "may not use R15",
		"ADD $4, R13":                      "may not use R13",
		"MOVW R3, 64(R13)":                 "<nil>",
		"MOVW R3, 68(R13)":                 "outside the frame",
		"MOVW R3, (R13)":                   "outside the frame", // the link register
		"MOVW R3, x-4(SP)":                 "not understood",
		"MOVW R1>>0, R1; MOVBU (R1), R3":   "<nil>", // the assembler makes it no shift, and not one by 32
		"MOVW R3<<R2, R3":                  "not understood",
		"MOVW.P 16(R1), R3":                "<nil>",
		"MOVW.W 16(R1), R3":                "outside p",
		"MOVW.P 4(R1), R1":                 "unpredictable",
		"MOVW.U 4(R1), R3":                 "not understood",
		"MOVW R2<<2(R1), R3":               "not understood",
		"MOVM.IA (R0), [R0-R3]":            "<nil>",
		"MOVM.IA.W (R0), [R0-R3]":          "unpredictable",
		"MOVM (R0), [R2-R3]":               "not understood", // it goes downwards
		"MOVM.IB (R0), [R2-R3]":            "not understood",
		"MOVM.IA (R1), [R2-R3]":            "multiple of 4",
		"CMP $0, R3; BEQ done":             "depends on the data",
		"TST $1, R2; BCS done":             "never set",
		"TST $1, R2; BLT done":             "never set",
		"WORD $0xf4210a0f":                 "<nil>",           // vld1.8 {d0, d1}, [r1]
		"WORD $0xf421060f":                 "outside p",       // vld1.8 {d0, d1, d2}, [r1]
		"WORD $0xf4010a0f":                 "a write to p",    // vst1.8 {d0, d1}, [r1]
		"WORD $0xf4200a1f":                 "multiple of 8",   // vld1.8 {d0, d1}, [r0:64]
		"WORD $0xed900b00":                 "<nil>",           // vldr d0, [r0]
		"WORD $0xed910b00":                 "multiple of 4",   // vldr d0, [r1]
		"WORD $0xed2d8b04":                 "outside",         // vpush {d8, d9}
		"WORD $0xe04a0392":                 "may not use R10", // umaal r0, r10, r2, r3
		"WORD $0x00410392":                 "not understood",  // umaaleq r0, r1, r2, r3
		"WORD $0xf2000d00":                 "not understood",  // vadd.f32 d0, d0, d0
		"WORD $0xf2bf0010":                 "not understood",  // vshr.s32 d0, d0, #1
		"WORD $0xe1a00000":                 "not understood",  // mov r0, r0
		"WORD $0xf4210a0d; MOVBU (R1), R3": "outside p",       // vld1.8 {d0, d1}, [r1]!
		fmt.Sprintf(sub, 4):                "<nil>",
		fmt.Sprintf(sub, 0):                "no frame that saves it",
	} {
		k := sketch(t, "arm", start, text, "done:")
		k.Contract = contract.Contract{Writes: "s"}
		if got := fmt.Sprint(k.Safe()); !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

var (
	hexadecimal = regexp.MustCompile(`0x\w+`)
	// armAliases gives the decoder's text for the other names that a comment may use.
	armAliases = map[*regexp.Regexp]string{
		regexp.MustCompile(`^vmov ([dq]\d+), ([dq]\d+)$`): "vorr $1, $2, $2",
		regexp.MustCompile(`^vmovl(.*)`):                  "vshll$1, #0",
		regexp.MustCompile(`\bsp\b`):                      "r13",
		regexp.MustCompile(`\blr\b`):                      "r14",
	}
)

// An auditor reads the comment of a WORD, and the prover its number.
func TestARMWordsAreAsTheirCommentsSay(t *testing.T) {
	words := 0
	for _, k := range kernelsByPlace()["arm"] {
		for _, in := range instructionsOf(k) {
			if in.Op != "WORD" {
				continue
			}
			words++
			_, comment, _ := strings.Cut(k.Source[in.Pos.Line-1], "// ")
			for alias, meaning := range armAliases {
				comment = alias.ReplaceAllString(comment, meaning)
			}
			comment = hexadecimal.ReplaceAllStringFunc(comment, func(s string) string {
				n, _ := strconv.ParseUint(s, 0, 64)
				return fmt.Sprint(n)
			})
			if decoded := armWord(in); decoded == nil || !strings.EqualFold(decoded.String(), comment) {
				t.Errorf("%s is %v, and not %s", asmLine(in.Pos), decoded, comment)
			}
		}
	}
	if words == 0 {
		t.Error("there is no word")
	}
}

// armWord returns what an instruction encodes if it is a WORD for arm, or else nil.
func armWord(in *asmparse.Instr) (decoded *neon.Instruction) {
	if in.Op == "WORD" && architectureOf(in.Pos.File, ".s") == arm {
		decoded, _ = neon.Decode(uint32(in.Args[0].(asmparse.Imm).Value))
	}
	return decoded
}
