TEXT ·accepted(SB), $0-8
	MOVQ  x+0(FP), AX
	TESTQ AX, AX
	JNE   next //ct:ignore asm it is never zero

next:
	JEQ done // want `\[asm\]`

done:
	RET //ct:ignore asm stale // want `covers no asm finding`

//ct:secret x // want `belongs in a Go file`
TEXT ·Open(SB), $0-8
	MOVQ  x+0(FP), AX
	TESTQ AX, AX

	//ct:ignore asm it is never zero
	JNE done

done:
	RET
