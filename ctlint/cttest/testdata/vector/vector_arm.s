#include "textflag.h"

TEXT ·Load(SB), NOSPLIT, $0-8
	MOVW table+0(FP), R0
	MOVW x+4(FP), R1
	ADD R1, R0
	WORD $0xf4200a0f // vld1.8 {d0, d1}, [r0]
	RET

TEXT ·Store(SB), NOSPLIT, $0-8
	MOVW table+0(FP), R0
	MOVW x+4(FP), R1
	ADD R1, R0
	WORD $0xf4000a0f // vst1.8 {d0, d1}, [r0]
	RET

TEXT ·LoadPart(SB), NOSPLIT, $0-8
	MOVW table+0(FP), R0
	MOVW x+4(FP), R1
	ADD R1, R0
	WORD $0xf4a0088f // vld1.32 {d0[1]}, [r0]
	RET

TEXT ·StorePart(SB), NOSPLIT, $0-8
	MOVW table+0(FP), R0
	MOVW x+4(FP), R1
	ADD R1, R0
	WORD $0xf480010f // vst2.8 {d0[0], d1[0]}, [r0]
	RET

TEXT ·Shuffle(SB), NOSPLIT, $0-8
	MOVW table+0(FP), R0
	MOVW x+4(FP), R1
	WORD $0xf420070f // vld1.8 {d0}, [r0]
	WORD $0xeec11b10 // vdup.8 d1, r1
	WORD $0xf3b00801 // vtbl.8 d0, {d0}, d1
	RET
