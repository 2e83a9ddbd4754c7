package arm64

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effecttest"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

func TestPublishedKernelsAreKnown(t *testing.T) { effecttest.KnowsPublished(t, Arch, "arm64", 5000) }

func parseLine(line string) (*asmparse.File, error) {
	return asmparse.Parse("a.s", []byte("TEXT f(SB), $0\n"+line), asmparse.Config{Arch: "arm64"})
}

func TestUnknown(t *testing.T) {
	for _, line := range []string{
		"FROB R1, R2", "ADD R1", "ADD R1, R2, (R3)", "ADD (R1), R2", "ADD.X R1, R2", "MOVD (R1), (R2)",
		"LDP R1, R2", "VLD1 (R0), [V0]", "SVC", "CALL (R1)", "JMP (R1)", "BYTE $0", "WORD $f(SB)",
		"WORD $0x54000040", // B.EQ
		"WORD $0xb4000040", // CBZ
		"WORD $0x6e21fc00", // FDIV
		"WORD $0x04a00000", // an SVE instruction
		"DWORD $0xb4000040d503201f",
	} {
		f, err := parseLine(line)
		if err != nil {
			t.Error(err)
		} else if !effecttest.IsUnknown(Arch.Translate(f.Funcs[0]).Steps) {
			t.Errorf("%s is known", line)
		}
	}
}

func FuzzTranslate(f *testing.F) {
	for _, line := range []string{"VLD4.P 64(R0), [V0.S4, V1.S4]", "CASPD (R0, R1), (R2), (R4, R5)", "MOVD.W (R1)(R2<<3), R3", "l: TBZ $1, R0, l"} {
		f.Add(line, uint32(0x4de0e940))
	}
	f.Fuzz(func(t *testing.T, text string, w uint32) {
		translate(effecttest.Word(w))
		if file, err := parseLine(text); err == nil {
			Arch.Translate(file.Funcs[0])
		}
	})
}
