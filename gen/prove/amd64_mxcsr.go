package main

import (
	"regexp"

	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// mxcsrPrologue is how a kernel with vector multiplications starts. Both jumps
// go to the instruction after it.
var mxcsrPrologue = []*regexp.Regexp{
	regexp.MustCompile(`^CMPB ·\w+MXCSRExempt\(SB\), \$0$`),
	regexp.MustCompile(`^JNE \w+$`),
	regexp.MustCompile(`^STMXCSR \(SP\)$`),
	regexp.MustCompile(`^CMPL \(SP\), \$8127$`), // 0x1FBF
	regexp.MustCompile(`^JEQ \w+$`),
	regexp.MustCompile(`^MOVL \$8127, \(SP\)$`),
	regexp.MustCompile(`^LDMXCSR \(SP\)$`),
	regexp.MustCompile(`^LFENCE$`),
}

// skipMXCSR returns the number of instructions in a kernel's mxcsrPrologue, or 0
// if it does not start with exactly that. Every path through it changes only the
// flags and a word of the frame, which start undefined, and MXCSR, which no
// instruction that the prover knows depends on.
func (a *assembly) skipMXCSR(text *asmparse.Func) int {
	n := len(mxcsrPrologue)
	if a.arch != amd64 && a.arch != i386 || text.Sym.Static || text.FrameSize < 4 || len(text.Instrs) <= n {
		return 0
	}
	for i, in := range text.Instrs[:n] {
		if !mxcsrPrologue[i].MatchString(in.String()) {
			return 0
		}
		for _, arg := range in.Args {
			if target, ok := arg.(asmparse.Target); ok && target.Index != n {
				return 0
			}
			if _, ok := arg.(asmparse.Reg); ok { // a computed jump
				return 0
			}
		}
	}
	return n
}
