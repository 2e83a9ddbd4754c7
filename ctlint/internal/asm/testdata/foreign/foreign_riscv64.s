TEXT ·keyed(SB), $0-4 // want `\[asm\]`
	RET

TEXT ·plain(SB), $0-4
	RET
