#include "go_asm.h"
#include "textflag.h"

TEXT copyAX<>(SB), NOSPLIT, $0
	MOVQ AX, CX
	RET

// INC leaves a secret carry.
TEXT ·incKeepsCarry(SB), NOSPLIT, $0
	MOVQ s+0(FP), AX
	XORL CX, CX
	ADDQ AX, AX
	INCQ CX
	JEQ done
	JCS done // want `\[asm\].*branch`

done:
	RET

// ADCX and ADOX each have a flag.
TEXT ·twoChains(SB), NOSPLIT, $0
	MOVQ s+0(FP), AX
	XORL CX, CX
	ADOXQ AX, AX
	JCS done
	JEQ done
	JOS done // want `\[asm\].*branch`

done:
	RET

// SBB of a register with itself reads only the carry.
TEXT ·carryMask(SB), NOSPLIT, $0
	MOVQ s+0(FP), AX
	CMPQ n+8(FP), $1
	SBBQ AX, AX
	JEQ done
	CMPQ s+0(FP), $1
	SBBQ AX, AX
	JEQ done // want `\[asm\].*branch`

done:
	RET

// A byte write hides a secret from byte reads only.
TEXT ·partial(SB), NOSPLIT, $0
	MOVQ s+0(FP), AX
	MOVB $1, AL
	TESTB AL, AL
	JEQ done
	TESTQ AX, AX
	JEQ done // want `\[asm\].*branch`

done:
	RET

// SSE keeps the upper lanes, and AVX clears them.
TEXT ·upperLanes(SB), NOSPLIT, $0
	MOVQ s+0(FP), SI
	VMOVDQU (SI), Y0
	VMOVDQU (SI), Y1
	PXOR X0, X0
	VPXOR X1, X1, X1
	VPTEST Y1, Y1
	JEQ done
	PTEST X0, X0
	JEQ done
	VPTEST Y0, Y0
	JEQ done // want `\[asm\].*branch`

done:
	RET

// A write mask merges unless it zeroes, and chooses addresses.
TEXT ·masks(SB), NOSPLIT, $0
	MOVQ s+0(FP), SI
	KXNORW K1, K1, K1
	VMOVDQU64 (SI), Z0
	VMOVDQA64 Z0, Z1
	VMOVDQA64.Z Z2, K1, Z0
	VMOVDQA64 Z2, K1, Z1
	VPTEST Y0, Y0
	JEQ done
	VPTESTMQ Z1, Z1, K2
	VMOVDQU64 Z2, K2, (SI) // want `\[asm\].*address`

done:
	RET

// An aligned frame may overlap a slot of the plain one.
TEXT ·aligned(SB), NOSPLIT, $128
	LEAQ 31(SP), R14
	ANDQ $-32, R14
	MOVQ $0, 24(SP)
	MOVQ $0, 32(SP)
	MOVQ s+0(FP), AX
	MOVQ AX, (R14)
	CMPQ 32(SP), $0
	JEQ done
	CMPQ 24(SP), $0
	JEQ done // want `\[asm\].*branch`

done:
	RET

// A pointer that climbs the frame spares what lies below.
TEXT ·walk(SB), NOSPLIT, $64
	MOVQ $4, (SP)
	MOVQ $0, 40(SP)
	MOVQ s+0(FP), AX
	LEAQ 16(SP), DI

again:
	MOVQ AX, (DI)
	ADDQ $8, DI
	DECQ (SP)
	JNE again
	CMPQ 40(SP), $0
	JEQ done // want `\[asm\].*branch`

done:
	RET

// A comparison with a constant keeps an indexed store from what lies above.
TEXT ·bounded(SB), NOSPLIT, $64
	MOVQ $0, 24(SP)
	MOVQ $0, 32(SP)
	MOVQ s+0(FP), AX
	XORL CX, CX

again:
	MOVQ AX, (SP)(CX*8)
	INCQ CX
	CMPQ CX, $4
	JCS again
	MOVQ out+8(FP), DI
	MOVQ AX, (DI)
	CMPQ 32(SP), $0
	JEQ done
	CMPQ 24(SP), $0
	JEQ done // want `\[asm\].*branch`

done:
	RET

// The stack is followed through PUSH and POP.
TEXT ·pushed(SB), NOSPLIT, $0
	MOVQ s+0(FP), AX
	PUSHQ AX
	PUSHQ $1
	POPQ AX
	POPQ CX
	MOVQ CX, X0
	VPSLLQ $1, X0, X1
	VPSLLQ X0, X2, X1 // want `\[asm\].*shift`
	SHLXQ AX, BX, BX
	SHLQ CX, BX // want `\[asm\].*shift`
	RET

// A secret arrives on the second turn of a loop.
TEXT ·secondTurn(SB), NOSPLIT, $0
	XORL AX, AX
	XORL BX, BX

again:
	TESTQ AX, AX
	JNE done // want `\[asm\].*branch`
	MOVQ BX, AX
	MOVQ s+0(FP), BX
	JMP again

done:
	RET

// A length may count a REP, and a secret may not.
TEXT ·repeat(SB), NOSPLIT, $0
	MOVQ s_base+0(FP), DI
	MOVQ s_len+8(FP), CX
	XORL AX, AX
	REP
	STOSQ
	MOVQ s_base+0(FP), DI
	MOVQ (DI), CX
	REP // want `\[asm\].*branch`
	STOSQ
	RET

// Floating point leaks, and its shuffles do not.
TEXT ·floating(SB), NOSPLIT, $0
	MOVSD s+0(FP), X0
	SHUFPD $1, X0, X0
	MULSD X0, X0 // want `\[asm\].*floating`
	RET

// MXCSR is public, and must stay so.
TEXT ·control(SB), NOSPLIT, $8
	MOVQ s+0(FP), AX
	MOVQ AX, (SP)
	LDMXCSR (SP) // want `\[asm\].*floating`
	STMXCSR (SP)
	LDMXCSR (SP)
	CMPL (SP), $0x1fbf
	JEQ done
	CMPL 4(SP), $0
	JEQ done // want `\[asm\].*branch`

done:
	RET

// Raw bytes are decoded where they can be.
TEXT ·encoded(SB), NOSPLIT, $0
	MOVQ s+0(FP), AX
	WORD $0x8948
	BYTE $0xc1
	SHLQ CX, BX // want `\[asm\].*shift`
	WORD $0xc931
	SHLQ CX, BX
	WORD $0x04eb // want `\[asm\].*not known`
	RET

// An unknown instruction with no secret about is let be.
TEXT ·unknownPublic(SB), NOSPLIT, $0
	SYSCALL
	RET

// A secret may not go to unidentified memory.
TEXT ·wildStore(SB), NOSPLIT, $0
	MOVQ p+8(FP), DI
	MOVQ $0, (DI)
	MOVQ s+0(FP), AX
	MOVQ AX, (DI) // want `\[asm\].*no Go declaration`
	RET

// A helper gets its arguments in registers.
TEXT ·helped(SB), NOSPLIT, $0
	MOVQ s+0(FP), AX
	CALL copyAX<>(SB)
	SHLQ CX, BX // want `\[asm\].*shift`
	RET

// Fields are kept apart, behind a loaded pointer too.
TEXT ·fields(SB), NOSPLIT, $0
	MOVQ c+0(FP), SI
	CMPQ cipher_rounds(SI), $10
	JEQ done
	MOVQ cipher_next(SI), SI
	CMPQ cipher_rounds(SI), $10
	JEQ done
	CMPQ cipher_key+8(SI), $0
	JEQ done // want `\[asm\].*branch`

done:
	RET

// A variable's mark holds in assembly.
TEXT ·global(SB), NOSPLIT, $0
	MOVQ ·seed(SB), CX
	SHLQ CX, BX // want `\[asm\].*shift`
	RET

TEXT ·route(SB), NOSPLIT, $0
	MOVQ first+0(FP), DI
	MOVQ DI, X0
	MOVQ a+16(FP), SI
	MOVQ (SI), AX
	MOVQ X0, DX
	MOVQ AX, (DX)
	MOVQ b+24(FP), SI
	MOVQ (SI), AX
	MOVQ second+8(FP), DI
	MOVQ AX, (DI)
	MOVQ AX, ret+32(FP)
	RET

TEXT ·forward(SB), NOSPLIT, $0
	JMP ·route(SB)
