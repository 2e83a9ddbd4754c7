package x86

import (
	"slices"
	"strings"
	"sync"
)

// A form says how an instruction treats its operands, of which the last is the
// destination. Write masks and broadcasts are the same for all forms.
type form uint8

const (
	compute form = iota + 1 // dst = f(sources)
	update                  // dst = f(sources, dst)
	merge                   // part of dst = f(sources)
	inspect                 // only the flags are written
	move                    // dst = source, extended with zeros

	// The forms below have a method of the same name.
	arithmetic
	address
	shift
	multiply
	multiplyX
	divide
	extend
	exchange
	bitTest
	gather
	scatter
	maskedMove
	pushPop
	fixed
	nothing
)

// A row describes instructions that behave alike.
type row struct {
	form   form
	size   int64 // of a memory operand or a general register, in bytes, or one of the rules below
	traits trait
	names  string // braces list alternatives, as in a shell
}

const (
	bySuffix = 0  // B, W, L or Q
	full     = -1 // that of the widest vector operand
	half     = -2
	quarter  = -4
	eighth   = -8
)

type trait uint16

const (
	readsCF trait = 1 << iota
	readsOF
	setsCF // from the operands
	setsOF
	setsZF    // SF and PF go with it
	clearsCO  // CF and OF become zero
	undefines // the other flags may keep their value or take a new one
	cancels   // the result is a constant if both sources are the same register
	float     // the time depends on the operands
	counted   // the first operand says how far bits move, and must be public

	setsAll = setsCF | setsOF | setsZF
	logical = setsZF | clearsCO
)

// The table has both Go's and Intel's names where they differ, since encodings
// are decoded to Intel's. Jumps, SETcc, CMOVcc and string instructions are in
// control.go.
var table = []row{
	// General registers.
	{move, bySuffix, 0, "MOV{B,W,L,Q} MOVNTI{L,Q}"},
	{move, 8, 0, "MOVD"}, // Go's other name for MOVQ
	{move, 4, 0, "MOVQL"},
	{move, 2, 0, "MOV{S,Z}WW"},
	{extend, 8, 0, "MOV{BW,BL,BQ,WL,WQ,LQ}{ZX,SX}"},
	{address, bySuffix, 0, "LEA{W,L,Q}"},
	{arithmetic, bySuffix, setsAll, "ADD{B,W,L,Q}"},
	{arithmetic, bySuffix, setsAll | cancels, "SUB{B,W,L,Q}"},
	{arithmetic, bySuffix, setsOF | setsZF, "{INC,DEC}{B,W,L,Q}"},
	{arithmetic, bySuffix, logical, "AND{B,W,L,Q}"},
	{update, bySuffix, logical, "OR{B,W,L,Q}"},
	{update, bySuffix, logical | cancels, "XOR{B,W,L,Q}"},
	{update, bySuffix, setsAll, "NEG{B,W,L,Q}"},
	{update, bySuffix, 0, "NOT{B,W,L,Q} BSWAP{L,Q}"},
	{update, bySuffix, readsCF | setsAll, "ADC{B,W,L,Q}"},
	{update, bySuffix, readsCF | setsAll | cancels, "SBB{B,W,L,Q}"},
	{update, bySuffix, readsCF | setsCF, "ADCX{L,Q}"},
	{update, bySuffix, readsOF | setsOF, "ADOX{L,Q}"},
	{inspect, bySuffix, setsAll, "CMP{B,W,L,Q}"},
	{inspect, bySuffix, logical, "TEST{B,W,L,Q}"},
	{shift, bySuffix, setsCF | setsZF | undefines, "{SHL,SHR,SAL,SAR}{B,W,L,Q}"},
	{shift, bySuffix, setsCF | setsOF, "{ROL,ROR}{B,W,L,Q}"},
	{shift, bySuffix, readsCF | setsCF | setsOF, "{RCL,RCR}{B,W,L,Q}"},
	{compute, bySuffix, counted, "{SHLX,SHRX,SARX,RORX}{L,Q}"},
	{compute, bySuffix, counted | setsAll, "{BZHI,BEXTR}{L,Q}"},
	{multiply, bySuffix, setsCF | setsOF | undefines, "{MUL,IMUL}{B,W,L,Q} IMUL3{W,L,Q}"},
	{multiplyX, bySuffix, 0, "MULX{L,Q}"},
	{divide, bySuffix, undefines, "{DIV,IDIV}{B,W,L,Q}"},
	{compute, bySuffix, logical, "ANDN{L,Q}"},
	{compute, bySuffix, setsAll, "{BLSI,BLSMSK,BLSR}{L,Q} POPCNT{W,L,Q}"},
	{compute, bySuffix, setsCF | setsZF | undefines, "{LZCNT,TZCNT}{W,L,Q}"},
	{merge, bySuffix, setsZF | undefines, "{BSF,BSR}{W,L,Q}"},
	{compute, bySuffix, 0, "MOVBE{W,L,Q,WW,LL,QQ}"},
	{compute, bySuffix, counted, "{PDEP,PEXT}{L,Q}"}, // AMD before Zen 3 loops over the mask
	{bitTest, bySuffix, setsCF | undefines, "{BT,BTC,BTR,BTS}{W,L,Q}"},
	{update, bySuffix, 0, "CRC32{B,W,L,Q}"},
	{exchange, bySuffix, 0, "XCHG{B,W,L,Q}"},
	{exchange, bySuffix, setsAll, "{XADD,CMPXCHG}{B,W,L,Q}"},
	{pushPop, bySuffix, 0, "{PUSH,POP}{,F}{W,L,Q} {PUSH,POP}A{W,L}"},
	{pushPop, 8, 0, "ADJSP"},
	{fixed, 8, 0, "CBW CWDE CDQE CWD CDQ CQO CLC STC CMC LAHF SAHF XLAT CPUID XGETBV RDTSC RDTSCP VZEROUPPER VZEROALL"},
	{compute, bySuffix, setsAll, "{RDRAND,RDSEED}{W,L,Q}"},
	{inspect, 1, 0, "PREFETCH{NTA,T0,T1,T2} CLFLUSH CLFLUSHOPT CLWB CLDEMOTE"},
	{nothing, 1, 0, "NOP NOP{W,L} PAUSE {L,M,S}FENCE CLD LOCK ENDBR64 EMMS PCALIGN PCALIGNMAX PCDATA FUNCDATA END"},

	// MXCSR steers floating point, so no secret may enter it, and it is public.
	{inspect, 4, float, "{,V}LDMXCSR"},
	{compute, 4, 0, "{,V}STMXCSR"},

	// Vector moves.
	{move, full, 0, "MOV{O,OA,OU,NTO} {,V}MOV{DQA,DQU,APS,APD,UPS,UPD,NTDQ,NTDQA,NTPS,NTPD} {,V}LDDQU VMOVDQA{32,64} VMOVDQU{8,16,32,64}"},
	{move, 4, 0, "VMOVD {,V}MOVSS"},
	{move, 8, 0, "VMOVQ {,V}MOVSD MOVNTQ MOVQOZX"},
	{merge, 8, 0, "MOV{H,L}P{S,D} MOVHLPS MOVLHPS PINSRQ"},
	{merge, 4, 0, "PINSRD INSERTPS"},
	{merge, 2, 0, "PINSRW"},
	{merge, 1, 0, "PINSRB"},
	{compute, 1, 0, "{,V}PEXTRB VPINSRB VPBROADCASTB"},
	{compute, 2, 0, "{,V}PEXTRW VPINSRW VPBROADCASTW"},
	{compute, 4, 0, "{,V}PEXTRD VPINSRD VPBROADCASTD VBROADCASTSS {,V}EXTRACTPS VINSERTPS"},
	{compute, 8, 0, "{,V}PEXTRQ VPINSRQ VPBROADCASTQ VBROADCAST{SD,I32X2,F32X2} VMOV{H,L}P{S,D} VMOV{HL,LH}PS"},
	{compute, 16, 0, "V{BROADCAST,INSERT,EXTRACT}{I,F}{128,32X4,64X2}"},
	{compute, 32, 0, "V{BROADCAST,INSERT,EXTRACT}{I,F}{32X8,64X4}"},
	{compute, half, 0, "{,V}PMOV{S,Z}X{BW,WD,DQ} VPMOV{,S,US}{WB,DW,QD}"},
	{compute, quarter, 0, "{,V}PMOV{S,Z}X{BD,WQ} VPMOV{,S,US}{DB,QW}"},
	{compute, eighth, 0, "{,V}PMOV{S,Z}XBQ VPMOV{,S,US}QB"},
	{compute, full, 0, "{,V}{PMOVMSKB,MOVMSKPS,MOVMSKPD,MOVDDUP,MOVSHDUP,MOVSLDUP} VPMOV{B,W,D,Q}2M VPMOVM2{B,W,D,Q} VPBROADCASTM{B2Q,W2D}"},
	{compute, full, 0, "VP{COMPRESS,EXPAND}{B,W,D,Q} V{COMPRESS,EXPAND}P{S,D}"},
	{gather, 4, 0, "VPGATHER{D,Q}D VGATHER{D,Q}PS"},
	{gather, 8, 0, "VPGATHER{D,Q}Q VGATHER{D,Q}PD"},
	{scatter, 4, 0, "VPSCATTER{D,Q}D VSCATTER{D,Q}PS"},
	{scatter, 8, 0, "VPSCATTER{D,Q}Q VSCATTER{D,Q}PD"},
	{maskedMove, full, 0, "VPMASKMOV{D,Q} VMASKMOVP{S,D} {,V}MASKMOVDQU MASKMOV{OU,Q}"},

	// Vector integer instructions. The SSE form of these has two operands, and the AVX form three.
	{update, full, cancels, sseCancelling},
	{compute, full, cancels, avx(sseCancelling)},
	{update, full, 0, sseBinary},
	{compute, full, 0, avx(sseBinary)},
	{update, full, cancels, "PSUBL PCMP{EQ,GT}L"},
	{update, full, 0, "PADDL PS{LL,RL}{L,O} PSRAL PMULULQ PMADDWL PACKSSLW PUNPCK{H,L}{WL,LQ}"},
	{update, full, 0, "SHA1{MSG1,MSG2,NEXTE,RNDS4} SHA256{MSG1,MSG2,RNDS2}"},
	{compute, full, 0, "PSHUF{L,W} {,V}{PSHUF{D,HW,LW},PABS{B,W,D},PHMINPOSUW,AESIMC,AESKEYGENASSIST}"},
	{inspect, full, setsAll, "{,V}PTEST VTESTP{S,D}"},

	// AVX2 and AVX-512.
	{compute, full, cancels, "VP{XOR,ANDN}{D,Q}"},
	{compute, full, 0, "VP{AND,OR}{D,Q} VP{ABS,MULL,SRA}Q VP{MIN,MAX}{S,U}Q VPS{LL,RL,RA}V{W,D,Q} VPRO{L,R}{,V}{D,Q} VPSH{L,R}D{W,D,Q}"},
	{compute, full, 0, "VPERM{B,W,D,Q,PS,PD,ILPS,ILPD,2I128,2F128} VALIGN{D,Q} VSHUF{I,F}{32X4,64X2} VPBLEND{D,MB,MW,MD,MQ} VBLENDMP{S,D}"},
	{compute, full, 0, "VPCMP{,U}{B,W,D,Q} VPTEST{,N}M{B,W,D,Q} VPOPCNT{B,W,D,Q} VP{LZCNT,CONFLICT}{D,Q} VPMULTISHIFTQB VPSHUFBITQMB VDBPSADBW"},
	{update, full, 0, "VPTERNLOG{D,Q} VPMADD52{H,L}UQ VPERM{I,T}2{B,W,D,Q,PS,PD} VPSH{L,R}DV{W,D,Q} VPDP{BUSD,WSSD}{,S}"},

	// Mask registers.
	{move, 1, 0, "KMOVB"},
	{move, 2, 0, "KMOVW"},
	{move, 4, 0, "KMOVD"},
	{move, 8, 0, "KMOVQ"},
	{compute, 8, cancels, "K{XOR,XNOR,ANDN}{B,W,D,Q}"},
	{compute, 8, 0, "K{ADD,AND,OR,NOT,SHIFTL,SHIFTR}{B,W,D,Q} KUNPCK{BW,WD,DQ}"},
	{inspect, 8, setsAll, "K{,OR}TEST{B,W,D,Q}"},

	// Floating point. A size that is too large only makes a load see more.
	{update, full, float, "{ADD,SUB,MUL,DIV,MIN,MAX,CMP,HADD,HSUB,ADDSUB,DP}P{S,D} VF{MADD,MSUB,NMADD,NMSUB,MADDSUB,MSUBADD}{132,213,231}P{S,D} VFIXUPIMMP{S,D}"},
	{update, 8, float, "{ADD,SUB,MUL,DIV,MIN,MAX,CMP}S{S,D} VF{MADD,MSUB,NMADD,NMSUB}{132,213,231}S{S,D} VFIXUPIMMS{S,D}"},
	{compute, full, float, "V{ADD,SUB,MUL,DIV,MIN,MAX,CMP,HADD,HSUB,ADDSUB,DP," + avx512Float + "}P{S,D} {,V}{SQRT,ROUND,RCP,RSQRT}P{S,D} VEXP2P{S,D}"},
	{compute, 8, float, "V{ADD,SUB,MUL,DIV,MIN,MAX,CMP,SQRT,ROUND,RCP,RSQRT,FPCLASS," + avx512Float + "}S{S,D}"},
	{merge, 8, float, "{SQRT,ROUND,RCP,RSQRT}S{S,D} CVT{SL,SQ,SD}2SS CVT{SL,SQ,SS}2SD"},
	{inspect, 8, float | setsAll, "{,V}{,U}COMIS{S,D}"},
	{compute, 8, float, "CVT{,T}S{S,D}2S{L,Q} VCVT{,T}S{S,D}2{SI,SIQ,USI,USIL,USIQ} VCVT{,U}SI2S{S,D}{,L,Q} VCVT{SS2SD,SD2SS}"},
	{compute, 64, float, "CVT{,T}P{S,D}2PL CVTPL2P{S,D} {,V}CVT{PS2PD,PD2PS} VCVTPD2PS{X,Y} VCVT{,T}P{S,D}2{,U}{DQ,QQ}{,X,Y} VCVT{,U}{DQ,QQ}2P{S,D}{,X,Y} VFPCLASSP{S,D}{,X,Y,Z}"},
	{compute, half, float, "VCVT{PH2PS,PS2PH}"},
}

const (
	sseCancelling = "PXOR PANDN {XOR,ANDN}P{S,D} PSUB{B,W,D,Q,SB,SW,USB,USW} PCMP{EQ,GT}{B,W,D,Q}"

	sseBinary = "PAND POR {AND,OR}P{S,D} PADD{B,W,D,Q,SB,SW,USB,USW} PH{ADD,SUB}{W,D,SW} PAVG{B,W} PSIGN{B,W,D} " +
		"P{MIN,MAX}{S,U}{B,W,D} PMUL{LW,LD,HW,HUW,HRSW,DQ,UDQ} PMADD{WD,UBSW} PSADBW MPSADBW " +
		"PS{LL,RL}{W,D,Q,DQ} PSRA{W,D} PSHUFB PALIGNR SHUFP{S,D} PBLEND{W,VB} BLEND{,V}P{S,D} " +
		"PUNPCK{H,L}{BW,WD,DQ,QDQ} UNPCK{H,L}P{S,D} PACK{SS,US}{WB,DW} " +
		"AES{ENC,DEC}{,LAST} PCLMULQDQ GF2P8{MULB,AFFINEQB,AFFINEINVQB}"

	avx512Float = "GETEXP,GETMANT,RANGE,REDUCE,RNDSCALE,SCALEF,RCP14,RCP28,RSQRT14,RSQRT28"
)

// avx returns the AVX names of SSE instructions.
func avx(names string) string { return "V" + strings.ReplaceAll(names, " ", " V") }

// rows returns the table by mnemonic, with bySuffix resolved.
var rows = sync.OnceValue(func() map[string]row {
	m := map[string]row{}
	for _, r := range table {
		for pattern := range strings.FieldsSeq(r.names) {
			for _, name := range expand(pattern) {
				entry := r
				if r.size == bySuffix {
					entry.size = suffixSize(name[len(name)-1])
				}
				m[name] = entry
			}
		}
	}
	return m
})

func suffixSize(letter byte) int64 {
	if i := strings.IndexByte("BWLQ", letter); i >= 0 {
		return 1 << i
	}
	return 0
}

// expand lists the names that a pattern stands for, perhaps with repeats.
func expand(pattern string) (names []string) {
	before, after, found := strings.Cut(pattern, "}")
	if !found {
		return []string{pattern}
	}
	open := strings.LastIndexByte(before, '{')
	for choice := range strings.SplitSeq(before[open+1:], ",") {
		names = append(names, expand(before[:open]+choice+after)...)
	}
	return names
}

// isVectorShift picks out the vector shifts and rotations, which are counted
// although they share rows with other instructions.
func isVectorShift(op string) bool {
	op = strings.TrimPrefix(op, "V")
	return slices.ContainsFunc([]string{"PSLL", "PSRL", "PSRA", "PROL", "PROR", "PSHLD", "PSHRD"},
		func(prefix string) bool { return strings.HasPrefix(op, prefix) })
}
