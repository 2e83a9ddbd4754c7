TEXT ·load(SB), 4, $0-8
	MOVQ k+0(FP), AX
	MOVQ (AX), BX
	RET
