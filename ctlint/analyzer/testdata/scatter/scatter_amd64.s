#include "textflag.h"

TEXT ·put(SB), NOSPLIT, $0-9
	MOVQ r+0(FP), AX
	MOVB v+8(FP), BX
	MOVQ (AX), AX
	MOVQ (AX), AX
	MOVB BX, (AX)
	RET
