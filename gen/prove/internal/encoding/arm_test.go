package encoding

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

func TestNeedsOfARMWords(t *testing.T) {
	for _, c := range []struct {
		name  string
		word  int64
		known bool
	}{
		{"VMULL.P8", 0xf2800e00, true}, {"UMAAL", 0xe0410392, true}, {"VLDR", 0xed900b00, true},
		{"VMULL.P64", 0xf2a00e00, false}, {"AESE", 0xf3b00300, false}, {"SHA1C", 0xf2000c40, false},
		{"VFMA", 0xf2000c10, false}, {"UDIV", 0xe730f211, false},
	} {
		needs, ok := arm(&asmparse.Instr{Op: "WORD", Args: []asmparse.Operand{asmparse.Imm{Value: c.word}}})
		if ok != c.known || ok && needs != "NEON" {
			t.Errorf("%s: got %q, %v", c.name, needs, ok)
		}
	}
}
