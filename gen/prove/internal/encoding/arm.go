package encoding

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
	"github.com/ctcrypto/ctcrypto/internal/neon"
)

// The baseline is ARMv5. NEON stands for all of ARMv7, where a word
// may be at any address.
var armFixed = byMnemonic(map[string]string{
	"": `ADC ADD AND B BCC BCS BEQ BGE BGT BHI BHS BIC BLE BLO BLS BLT BMI BNE BPL CALL CMN CMP EOR JMP
		MOVB MOVBU MOVM MVN ORR RET RSB SBC SUB TEQ TST`,
	"NEON": "MOVHU",
})

func arm(in *asmparse.Instr) (needs string, ok bool) {
	switch {
	case in.Op == "WORD" && len(in.Args) == 1:
		word, _ := in.Args[0].(asmparse.Imm)
		decoded, err := neon.Decode(uint32(word.Value))
		if err != nil {
			return "", false
		}
		// Not every NEON has fused products, half precision or the cryptographic extension.
		return "NEON", (decoded.Op[0] == 'V' || decoded.Op == "UMAAL") && !strings.Contains(decoded.Type, "F") && decoded.Type != "P64"
	case in.Op == "MOVW":
		for _, a := range in.Args {
			if mem, ok := a.(asmparse.Mem); ok && mem.Base != "FP" {
				return "NEON", true
			}
		}
		return "", true
	}
	needs, ok = armFixed[in.Op]
	return needs, ok
}
