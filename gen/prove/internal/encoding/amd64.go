package encoding

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// fixed are the instructions whose extension does not depend on their operands
// (Intel SDM, volume 2). AVX512 stands for F, VL, BW and DQ together.
var fixed = byMnemonic(map[string]string{
	"": `ADCL ADCQ ADDL ADDQ ANDL ANDQ BSWAPL BSWAPQ BTQ BTSQ CALL CMOVQCC CMOVQCS CMOVQEQ CMOVQGE CMOVQGT
		CMOVQHI CMOVQLE CMOVQLS CMOVQLT CMOVQNE CMPB CMPL CMPQ CPUID DECL DECQ IMUL3Q IMULQ INCL INCQ
		JA JAE JB JBE JCC JCS JE JEQ JG JGE JGT JHI JL JLE JLS JLT JMP JNE JNS JNZ JS JZ LDMXCSR LEAL LEAQ
		LFENCE MOVB MOVBLZX MOVBQZX MOVL MOVLQZX MOVO MOVOU MOVQ MOVSS MOVW MOVWLZX MOVWQZX MULQ NEGL NEGQ
		NOTL NOTQ ORL ORQ PADDL PADDQ PADDUSB PAND PANDN PCALIGN PCMPEQL POR PSHUFD PSHUFHW PSHUFLW PSLLDQ
		PSLLL PSLLQ PSRLDQ PSRLL PSRLQ PSUBL PUNPCKHLQ PUNPCKHQDQ PUNPCKLBW PUNPCKLLQ PUNPCKLQDQ PUNPCKLWL
		PXOR RET ROLL ROLQ RORL RORQ SARL SARQ SBBL SBBQ SHLL SHLQ SHRL SHRQ SHUFPS STMXCSR SUBL SUBQ TESTB
		TESTL TESTQ XORB XORL XORQ XORW IMUL3L PMULULQ PSLLW PSRAL PSRLW`,
	"SSSE3":     "PALIGNR PSHUFB",
	"SSE41":     "PEXTRB PEXTRD PEXTRQ PINSRB PINSRD PINSRQ",
	"AES":       "AESDEC AESDECLAST AESENC AESENCLAST AESIMC",
	"PCLMULQDQ": "PCLMULQDQ",
	"SHA":       "SHA1MSG1 SHA1MSG2 SHA1NEXTE SHA1RNDS4 SHA256MSG1 SHA256MSG2 SHA256RNDS2",
	"POPCNT":    "POPCNTL POPCNTQ",
	"ADX":       "ADCXQ ADOXQ",
	"BMI1":      "ANDNL ANDNQ",
	"BMI2":      "MULXQ RORXL RORXQ",
	"AVX512": `KMOVB KMOVD KMOVQ KMOVW KXORW VALIGNQ VBROADCASTI32X4 VBROADCASTI64X4 VEXTRACTI32X4
		VEXTRACTI64X4 VINSERTI32X4 VINSERTI64X4 VMOVDQA64 VMOVDQU64 VMOVDQU8 VPABSQ VPANDNQ VPANDQ VPBLENDMD
		VPBLENDMQ VPBLENDMW VPCMPUQ VPCOMPRESSD VPERMI2Q VPERMT2D VPMOVD2M VPMOVDW VPMOVM2Q VPMOVQ2M VPORQ
		VPROLD VPROLQ VPRORD VPRORQ VPSRAQ VPTERNLOGD VPTERNLOGQ VPTESTMD VPTESTNMQ VPXORQ VSHUFI32X4 VSHUFI64X2`,
	"AVX512 IFMA": "VPMADD52HUQ VPMADD52LUQ",
})

// widening are the instructions that have a VEX encoding. Each class gives what
// they need with VEX on 128 bits, with VEX on 256 bits, and with EVEX.
var widening = byMnemonic(map[string]string{
	"AVX/AVX/AVX512": `VMOVD VMOVDQA VMOVDQU VMOVMSKPS VMOVQ VMOVSS VPEXTRB VPEXTRD VPEXTRQ VPINSRB VPINSRD
		VPINSRQ VSHUFPS VZEROUPPER`,
	"AVX/AVX2/AVX512": `VPACKUSDW VPADDD VPADDQ VPADDUSB VPADDW VPALIGNR VPAND VPANDN VPBLENDW VPCMPEQD VPMADDWD
		VPMAXUD VPMINUD VPMINUW VPMOVSXBQ VPMOVZXBD VPMULDQ VPMULHRSW VPMULLD VPMULLW VPMULUDQ VPOR VPSHUFB
		VPSHUFD VPSLLD VPSLLDQ VPSLLQ VPSLLW VPSRAD VPSRLD VPSRLDQ VPSRLQ VPSRLW VPSUBD VPSUBQ VPSUBW
		VPUNPCKHDQ VPUNPCKHQDQ VPUNPCKLDQ VPUNPCKLQDQ VPXOR`,
	"AVX2/AVX2/AVX512": `VBROADCASTI128 VEXTRACTI128 VINSERTI128 VPBLENDD VPBROADCASTD VPBROADCASTQ VPERM2I128
		VPERMD VPERMQ VPSLLVD VPSLLVQ VPSRLVD VPSRLVQ`,
	"AVX AES/AVX VAES/AVX512 VAES":                   "VAESDEC VAESDECLAST VAESENC VAESENCLAST",
	"AVX PCLMULQDQ/AVX VPCLMULQDQ/AVX512 VPCLMULQDQ": "VPCLMULQDQ",
})

func amd64(in *asmparse.Instr) (needs string, ok bool) {
	if needs, ok = fixed[in.Op]; ok {
		return needs, true
	}
	class, ok := widening[in.Op]
	if !ok {
		return "", false
	}
	forms := strings.Split(class, "/")
	switch {
	case onlyEVEX(in):
		return forms[2], true
	case slices.ContainsFunc(in.Args, func(a asmparse.Operand) bool { bank, _ := register(a); return bank == 'Y' }):
		return forms[1], true
	}
	return forms[0], true
}

// i386 has SSE2 as an extension.
func i386(in *asmparse.Instr) (needs string, ok bool) {
	needs, ok = fixed[in.Op]
	vector := slices.ContainsFunc(in.Args, func(a asmparse.Operand) bool { bank, _ := register(a); return bank != 0 })
	if vector || strings.HasSuffix(in.Op, "MXCSR") || in.Op == "LFENCE" {
		needs += " SSE2"
	}
	return needs, ok
}

// onlyEVEX reports whether VEX cannot encode these operands.
func onlyEVEX(in *asmparse.Instr) bool {
	for _, a := range in.Args {
		if bank, n := register(a); bank == 'Z' || bank == 'K' || n >= 16 {
			return true
		}
	}
	if len(in.Suffixes) > 0 || len(in.Args) < 2 {
		return len(in.Suffixes) > 0
	}
	_, immediate := in.Args[0].(asmparse.Imm)
	switch op := in.Op; {
	case strings.HasPrefix(op, "VPBROADCAST"): // from a general register
		_, isRegister := in.Args[0].(asmparse.Reg)
		bank, _ := register(in.Args[0])
		return isRegister && bank == 0
	case op == "VPERMQ": // by a vector of indices
		return !immediate
	case strings.HasPrefix(op, "VPSLL"), strings.HasPrefix(op, "VPSR"): // of memory
		_, isMemory := in.Args[1].(asmparse.Mem)
		return isMemory
	}
	return false
}

// register returns the bank and number of a vector or mask register, or zeros.
func register(a asmparse.Operand) (bank byte, n int) {
	if r, ok := a.(asmparse.Reg); ok && strings.IndexAny(r.Name, "XYZK") == 0 {
		if n, err := strconv.Atoi(r.Name[1:]); err == nil {
			return r.Name[0], n
		}
	}
	return 0, 0
}
