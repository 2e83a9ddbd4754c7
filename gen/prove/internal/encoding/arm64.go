package encoding

import (
	"encoding/binary"
	"strings"

	"golang.org/x/arch/arm64/arm64asm"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

var arm64Fixed = byMnemonic(map[string]string{
	"": `ADC ADCS ADCW ADD ADDS ADDSW ADDW AND ANDS ANDW ASR B BCC BCS BEQ BGE BGT BHI BHS BIC BLE BLO BLS BLT
		BNE CALL CBNZ CBZ CCMP CINC CMP CSEL CSET CSETM CSNEG EOR EORW EXTR FLDPD FLDPQ FMOVD FMOVQ FMOVS
		FSTPD FSTPQ JMP LDP LDPW LSL LSR MADD MOVB MOVBU MOVD MOVH MOVHU MOVW MOVWU MUL MVN NEG ORR PCALIGN
		RET REV ROR RORW SBC SBCS SBFX SMULH STP STPW SUB SUBS TBNZ TBZ TST UBFX UMULH VADD VADDP VADDV VAND
		VBIT VBSL VCMEQ VDUP VEOR VEXT VLD1 VLD1R VLD4 VMOV VMOVI VORR VREV32 VREV64 VSHL VSRI VST1 VSUB VTBL
		VTRN1 VTRN2 VUMAX VUMIN VUSHR VUSRA VUZP1 VUZP2 VZIP1 VZIP2`,
	"ARMAES":    "AESD AESE AESIMC AESMC",
	"PMULL":     "VPMULL VPMULL2", // but not on bytes
	"ARMSHA1":   "SHA1C SHA1H SHA1M SHA1P SHA1SU0 SHA1SU1",
	"ARMSHA2":   "SHA256H SHA256H2 SHA256SU0 SHA256SU1",
	"ARMSHA512": "SHA512H SHA512H2 SHA512SU0 SHA512SU1",
	"ARMSHA3":   "VBCAX VEOR3 VRAX1 VXAR",
})

func arm64(in *asmparse.Instr) (needs string, ok bool) {
	switch {
	case in.Op == "WORD" && len(in.Args) == 1:
		if word, ok := in.Args[0].(asmparse.Imm); ok {
			return vectorWord(uint32(word.Value))
		}
	case strings.HasPrefix(in.Op, "VPMULL") && len(in.Args) == 3:
		if product, ok := in.Args[2].(asmparse.Reg); ok && product.Arrangement == "H8" {
			return "", true
		}
	case in.Op == "MRS" && len(in.Args) == 2:
		return "DIT", in.Args[0] == asmparse.Special{Name: "DIT"}
	}
	needs, ok = arm64Fixed[in.Op]
	return needs, ok
}

// later are the encodings that came after Armv8.0, which is what arm64asm decodes.
var later = []struct {
	mask, bits uint32
	needs      string
}{
	{0xffc08000, 0xce000000, "ARMSHA3"},   // EOR3, BCAX
	{0xffe0fc00, 0xce608c00, "ARMSHA3"},   // RAX1
	{0xffe00000, 0xce800000, "ARMSHA3"},   // XAR
	{0xffe0f800, 0xce608000, "ARMSHA512"}, // SHA512H, SHA512H2
	{0xffe0fc00, 0xce608800, "ARMSHA512"}, // SHA512SU1
	{0xfffffc00, 0xcec08000, "ARMSHA512"}, // SHA512SU0
}

// vectorWord decodes an instruction that computes on vector registers.
func vectorWord(word uint32) (needs string, ok bool) {
	for _, e := range later {
		if word&e.mask == e.bits {
			return e.needs, true
		}
	}
	decoded, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, word))
	if err != nil || word>>25&7 != 7 {
		return "", false
	}
	switch op := decoded.Op.String(); {
	case strings.HasPrefix(op, "PMULL"):
		return "PMULL", true
	case strings.HasPrefix(op, "AES"), strings.HasPrefix(op, "SHA1"), strings.HasPrefix(op, "SHA2"):
		needs, ok = arm64Fixed[op]
		return needs, ok
	}
	return "", true
}
