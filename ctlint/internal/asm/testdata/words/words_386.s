#include "textflag.h"

// AX is secret, BX is public, and SI points to a record.
#define ARGS MOVL s+0(FP), AX; MOVL n+4(FP), BX; MOVL p+8(FP), SI

// JUMP_ON leaks a register.
#define JUMP_ON(r) TESTL r, r; JEQ 1(PC)

TEXT ·fields(SB), NOSPLIT, $32-12
	ARGS
	MOVL (SI), CX
	JUMP_ON(CX)
	MOVL 4(SI), CX
	JUMP_ON(CX) // want `\[asm\]`
	RET

// A slice's length is 4 bytes after its pointer.
TEXT ·slice(SB), NOSPLIT, $32-12
	ARGS
	MOVL 12(SI), CX
	JUMP_ON(CX)
	MOVL 8(SI), DI
	MOVBLZX -1(DI)(CX*1), CX
	MOVB (DI)(CX*1), CX // want `\[asm\]`
	RET

// The frame is reached by both of its names, and the arguments lie above the return address.
TEXT ·frame(SB), NOSPLIT, $32-12
	ARGS
	MOVL SI, a-32(SP)
	MOVL AX, b-28(SP)
	MOVL 0(SP), DI
	MOVL (DI), CX
	JUMP_ON(CX)
	MOVL 4(SP), CX
	JUMP_ON(CX) // want `\[asm\]`
	MOVL 40(SP), CX
	JUMP_ON(CX)
	MOVL 36(SP), CX
	JUMP_ON(CX) // want `\[asm\]`
	RET

TEXT ·pushes(SB), NOSPLIT, $32-12
	ARGS
	PUSHL AX
	PUSHL BX
	POPL CX
	POPL DX
	JUMP_ON(CX)
	JUMP_ON(DX) // want `\[asm\]`
	PUSHAL
	XCHGL AX, BX
	POPAL
	JUMP_ON(BX)
	JUMP_ON(AX) // want `\[asm\]`
	RET

// Constants wrap at 32 bits.
TEXT ·alignedFrame(SB), NOSPLIT, $32-12
	ARGS
	LEAL 16(SP), DI
	ANDL $0xfffffff0, DI
	MOVL BX, 4(DI)
	MOVL AX, 8(DI)
	ADDL $12, DI
	MOVL 0xfffffff8(DI), CX
	JUMP_ON(CX)
	ADDL $0x7ffffffe, DI
	ADDL $0x7ffffffe, DI
	MOVL (DI), CX
	JUMP_ON(CX) // want `\[asm\]`
	RET

// The loop fills the first half of the frame only.
TEXT ·boundedIndex(SB), NOSPLIT, $32-12
	ARGS
	MOVL BX, 16(SP)
	XORL CX, CX
fill:
	MOVL AX, (SP)(CX*4)
	INCL CX
	CMPL CX, $4
	JLO fill
	MOVL 16(SP), CX
	JUMP_ON(CX)
	MOVL 12(SP), CX
	JUMP_ON(CX) // want `\[asm\]`
	RET

TEXT ·pointerInVector(SB), NOSPLIT, $32-12
	ARGS
	MOVL SI, X0
	MOVOU X0, (SP)
	MOVL (SP), DI
	MOVL (DI), CX
	JUMP_ON(CX)
	MOVL 4(DI), CX
	JUMP_ON(CX) // want `\[asm\]`
	RET

TEXT ·mmx(SB), NOSPLIT, $32-12
	ARGS
	MOVL AX, M0
	MOVL BX, M1
	PADDL M1, M1
	MOVL M1, CX
	JUMP_ON(CX)
	PMULULQ M0, M1
	MOVL M1, CX
	JUMP_ON(CX) // want `\[asm\]`
	RET

TEXT ·arithmetic(SB), NOSPLIT, $32-12
	ARGS
	MOVL BX, DX
	CMPL AX, BX
	CMOVLEQ AX, DX
	MULL DX
	MOVL AX, CX
	SHLL CX, DX // want `\[asm\]`
	DIVL BX // want `\[asm\]`
	RET

TEXT ·mxcsr(SB), NOSPLIT, $32-12
	ARGS
	MOVL AX, (SP)
	LDMXCSR (SP) // want `\[asm\]`
	STMXCSR (SP)
	LDMXCSR (SP)
	RET

TEXT ·encoded(SB), NOSPLIT, $32-12
	ARGS
	BYTE $0x40 // INCL AX, which amd64 takes for a prefix
	LONG $0xc06e0f66 // MOVL AX, X0
	LONG $0xc97ef9c5 // VMOVD X1, CX
	JUMP_ON(CX)
	LONG $0xc17ef9c5 // VMOVD X0, CX
	JUMP_ON(CX) // want `\[asm\]`
	RET

TEXT ·helper(SB), NOSPLIT, $32-12
	ARGS
	MOVL BX, 0(SP)
	MOVL AX, 4(SP)
	CALL second<>(SB)
	JUMP_ON(CX)
	JUMP_ON(DX) // want `\[asm\]`
	RET

TEXT second<>(SB), NOSPLIT, $4-8
	MOVL a+0(FP), CX
	MOVL b+4(FP), DX
	RET

TEXT ·x87(SB), NOSPLIT, $32-12
	ARGS
	FMOVF (SI), F0 // want `\[asm\]`
	RET
