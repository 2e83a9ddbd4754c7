#include "textflag.h"

TEXT ·Load(SB), NOSPLIT, $0-8
	MOVL table+0(FP), SI
	MOVL x+4(FP), AX
	MOVOU (SI)(AX*1), X0
	RET

TEXT ·Store(SB), NOSPLIT, $0-8
	MOVL table+0(FP), SI
	MOVL x+4(FP), AX
	MOVOU X0, (SI)(AX*1)
	RET

TEXT ·LoadPart(SB), NOSPLIT, $0-8
	MOVL table+0(FP), SI
	MOVL x+4(FP), AX
	PINSRW $1, (SI)(AX*1), X0
	RET

TEXT ·StorePart(SB), NOSPLIT, $0-8
	MOVL table+0(FP), SI
	MOVL x+4(FP), AX
	MOVHPS X0, (SI)(AX*1)
	RET

TEXT ·Shuffle(SB), NOSPLIT, $0-8
	MOVL table+0(FP), SI
	MOVL x+4(FP), AX
	MOVOU (SI), X0
	MOVL AX, X1
	PSHUFB X1, X0
	RET
