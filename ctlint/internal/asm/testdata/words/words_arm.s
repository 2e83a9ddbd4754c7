#include "textflag.h"

// R0 is secret, R1 is public, and R2 points to a record.
#define ARGS MOVW s+0(FP), R0; MOVW n+4(FP), R1; MOVW p+8(FP), R2

// JUMP_ON leaks a register.
#define JUMP_ON(r) CMP $0, r; BEQ 1(PC)

TEXT ·indexing(SB), NOSPLIT, $32-12
	ARGS
	MOVW.P 4(R2), R3
	JUMP_ON(R3)
	MOVW (R2), R3
	JUMP_ON(R3) // want `\[asm\]`
	MOVW.W -4(R2), R3
	JUMP_ON(R3)
	MOVW $1, R4
	MOVW R4<<2(R2), R3
	JUMP_ON(R3) // want `\[asm\]`
	ADD $4, R2
	MOVW.U R4<<2(R2), R3
	JUMP_ON(R3)
	RET

// A slice's length is 4 bytes after its pointer.
TEXT ·slice(SB), NOSPLIT, $32-12
	ARGS
	MOVW 8(R2), R3
	MOVW 12(R2), R4
	MOVBU R4<<0(R3), R4
	MOVBU R4>>2(R3), R4 // want `\[asm\]`
	RET

// The frame is reached by both of its names, and the link register lies below it.
TEXT ·frame(SB), NOSPLIT, $32-12
	ARGS
	MOVW R2, a-32(SP)
	MOVW R0, b-28(SP)
	MOVW 4(R13), R3
	MOVW (R3), R3
	JUMP_ON(R3)
	MOVW 8(R13), R3
	JUMP_ON(R3) // want `\[asm\]`
	MOVW 44(R13), R3
	JUMP_ON(R3)
	MOVW 40(R13), R3
	JUMP_ON(R3) // want `\[asm\]`
	RET

// The assembler does not allow for what the code does to R13.
TEXT ·movedFrame(SB), NOSPLIT, $32-12
	ARGS
	SUB $4, R13
	MOVW n+4(FP), R3
	ADD $4, R13
	JUMP_ON(R3) // want `\[asm\]`
	RET

TEXT ·multiple(SB), NOSPLIT, $32-12
	ARGS
	MOVM.DB.W [R0-R2], (R13)
	MOVM.IA.W (R13), [R3-R5]
	JUMP_ON(R3) // want `\[asm\]`
	JUMP_ON(R4)
	MOVM.IB [R0, R1], (R13)
	ADD $8, R13, R6
	MOVM.DA (R6), [R3, R4]
	JUMP_ON(R3) // want `\[asm\]`
	JUMP_ON(R4)
	MOVM.IA (R5), [R3, R4]
	JUMP_ON(R3)
	JUMP_ON(R4) // want `\[asm\]`
	RET

// The loop fills the first half of the frame only.
TEXT ·boundedIndex(SB), NOSPLIT, $32-12
	ARGS
	MOVW R1, 20(R13)
	MOVW $a-32(SP), R4
	MOVW $0, R3
fill:
	MOVW R0, R3<<2(R4)
	ADD $1, R3
	CMP $4, R3
	BLO fill
	MOVW 20(R13), R3
	JUMP_ON(R3)
	MOVW 16(R13), R3
	JUMP_ON(R3) // want `\[asm\]`
	RET

// The count tells how far the pointer gets.
TEXT ·countedLoop(SB), NOSPLIT, $32-12
	ARGS
	MOVW R1, 20(R13)
	MOVW $a-32(SP), R4
	MOVW $4, R3
fill:
	MOVW.P R0, 4(R4)
	SUB.S $1, R3
	BNE fill
	MOVW 20(R13), R3
	JUMP_ON(R3)
	MOVW 16(R13), R3
	JUMP_ON(R3) // want `\[asm\]`
	RET

// Two addresses at the same offset need not be equal.
TEXT ·comparedAddresses(SB), NOSPLIT, $32-12
	ARGS
	MOVW $leaf<>(SB), R3
	MOVW $pusher<>(SB), R4
	CMP R3, R4
	RET.EQ
	JUMP_ON(R0) // want `\[asm\]`
	RET

// A secret condition on data is a selection.
TEXT ·selection(SB), NOSPLIT, $32-12
	ARGS
	MOVW R1, R3
	CMP $1, R0
	ADD.EQ $1, R3
	JUMP_ON(R3) // want `\[asm\]`
	MOVW R0, R3
	CMP $1, R1
	MOVW.EQ R1, R3
	JUMP_ON(R3) // want `\[asm\]`
	CMP $1, R1
	MOVW.HS R1, R3
	MOVW.LO $0, R3
	JUMP_ON(R3)
	RET

// One condition implies another, until the flags are written again.
TEXT ·relatedConditions(SB), NOSPLIT, $32-12
	ARGS
	MOVW R0, R3
	CMP $64, R1
	MOVW.NE n+4(FP), R3
	MOVW R0, R4
	SUB.HS $64, R3, R4
	BLS other
	JUMP_ON(R4)
	RET
other:
	JUMP_ON(R4) // want `\[asm\]`
	MOVW R0, R3
	CMP $1, R1
	MOVW.EQ R1, R3
	CMP $2, R1
	MOVW.NE R1, R3
	JUMP_ON(R3) // want `\[asm\]`
	RET

TEXT ·visibleConditions(SB), NOSPLIT, $32-12
	ARGS
	CMP $1, R0
	MOVW.EQ (R2), R3 // want `\[asm\]`
	MOVW.NE R1, 4(R13) // want `\[asm\]`
	MOVM.IA.HI (R2), [R3] // want `\[asm\]`
	DIVUHW.EQ R1, R1, R3 // want `\[asm\]`
	BL.EQ leaf<>(SB) // want `\[asm\]`
	B.GT 1(PC) // want `\[asm\]`
	RET.LS // want `\[asm\]`
	CMP $1, R1
	MOVW.EQ (R2), R3
	BL.EQ leaf<>(SB)
	RET.LS
	RET

// What a store may skip stays.
TEXT ·skippedStore(SB), NOSPLIT, $32-12
	ARGS
	MOVW R0, 4(R13)
	CMP $1, R1
	MOVW.EQ R1, 4(R13)
	MOVW 4(R13), R3
	JUMP_ON(R3) // want `\[asm\]`
	RET

TEXT ·flags(SB), NOSPLIT, $32-12
	ARGS
	CMP $1, R0
	TST $1, R1
	BEQ 1(PC)
	BCS 1(PC) // want `\[asm\]`
	WORD $0xe1a03061 // RRX R3, R1
	MOVW.S R1>>1, R4
	BHI 1(PC)
	BVS 1(PC) // want `\[asm\]`
	JUMP_ON(R3) // want `\[asm\]`
	TEQ $1, R0
	CMP.NE $1, R1
	BCS 1(PC) // want `\[asm\]`
	RET

TEXT ·arithmetic(SB), NOSPLIT, $32-12
	ARGS
	MULLU R0, R1, (R3, R4)
	MOVW R0<<R1, R5
	ADD R1<<R3, R1, R5 // want `\[asm\]`
	SRL R4, R1, R5 // want `\[asm\]`
	DIVUHW R1, R0, R5 // want `\[asm\]`
	EOR R0, R0, R5
	JUMP_ON(R5)
	RET

TEXT ·floatingPoint(SB), NOSPLIT, $32-12
	ARGS
	MOVW R0, F1
	MOVW R1, F2
	MOVF F1, F3
	ADDF F2, F2
	MULF F2, F3 // want `\[asm\]`
	MOVW F2, R3
	JUMP_ON(R3)
	MOVW R0, FPCR // want `\[asm\]`
	WORD $0xeeb14bc1 /* VSQRT.F64 D4, D1 */ // want `\[asm\]`
	RET

TEXT ·returns(SB), NOSPLIT, $32-12
	ARGS
	BL leaf<>(SB)
	BL pusher<>(SB)
	JUMP_ON(R1)
	JUMP_ON(R3) // want `\[asm\]`
	RET

TEXT leaf<>(SB), NOSPLIT, $0
	B (R14)

TEXT pusher<>(SB), NOSPLIT|NOFRAME, $0
	MOVM.DB.W [R1, R14], (R13)
	MOVW R0, R1
	MOVW R0, R14
	MOVW R1, R3
	MOVM.IA.W (R13), [R1, R15]

TEXT ·computedJump(SB), NOSPLIT, $32-12
	ARGS
	MOVW R1, R15 // want `\[asm\]`
	RET

// A public word beside a secret one stays public.
TEXT ·lanes(SB), NOSPLIT, $32-12
	ARGS
	WORD $0xec410b10 // VMOV D0, R0, R1
	WORD $0xf2201110 // VORR D1, D0, D0
	WORD $0xec543b11 // VMOV R3, R4, D1
	JUMP_ON(R3) // want `\[asm\]`
	JUMP_ON(R4)
	WORD $0xf2201801 // VADD.I32 D1, D0, D1
	WORD $0xee113b10 // VMOV.32 R3, D1[0]
	JUMP_ON(R3) // want `\[asm\]`
	WORD $0xf3011111 // VEOR D1, D1, D1
	WORD $0xee113b10 // VMOV.32 R3, D1[0]
	JUMP_ON(R3)
	RET

TEXT ·vectorMemory(SB), NOSPLIT, $32-12
	ARGS
	WORD $0xf422078d // VLD1.32 {D0}, [R2]!
	WORD $0xec543b10 // VMOV R3, R4, D0
	JUMP_ON(R3)
	JUMP_ON(R4) // want `\[asm\]`
	MOVW 4(R2), R3
	JUMP_ON(R3)
	MOVW $a-32(SP), R3
	WORD $0xf4030780 // VST1.32 {D0}, [R3], R0
	MOVW 8(R13), R4
	JUMP_ON(R4) // want `\[asm\]`
	WORD $0xf423078f /* VLD1.32 {D0}, [R3] */ // want `\[asm\]`
	RET

TEXT ·vectorArithmetic(SB), NOSPLIT, $32-12
	ARGS
	WORD $0xee800b10 // VDUP.32 D0, R0
	WORD $0xee811b10 // VDUP.32 D1, R1
	WORD $0xf3b12800 // VTBL.8 D2, {D1}, D0
	WORD $0xf3212400 // VSHL.U32 D2, D0, D1
	WORD $0xf3202401 /* VSHL.U32 D2, D1, D0 */ // want `\[asm\]`
	WORD $0xf2002d01 /* VADD.F32 D2, D0, D1 */ // want `\[asm\]`
	RET

TEXT ·encoded(SB), NOSPLIT, $32-12
	ARGS
	MOVW R1, R3
	WORD $0xe0403191 // UMAAL R3, R0, R1, R1
	JUMP_ON(R3) // want `\[asm\]`
	WORD $0xe1c240d0 // LDRD R4, R5, [R2]
	JUMP_ON(R4)
	JUMP_ON(R5) // want `\[asm\]`
	RET

TEXT ·encodedBranch(SB), NOSPLIT, $0-4
	WORD $0xea000000 /* B */ // want `\[asm\]`
	RET
