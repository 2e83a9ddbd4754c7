package x86

import (
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
)

func (in *instr) pushPop() {
	switch op := strings.TrimRight(in.op, "WLQ"); {
	case op == "PUSHF":
		in.push(in.Mix(cf, of, zf))
	case op == "POPF":
		in.traits = setsAll
		in.setFlags(in.pop())
	case op == "PUSHA":
		for r := ax; r <= di; r++ {
			if r == sp { // as it was at the start
				in.push(in.Offset(sp, 4*in.size))
			} else {
				in.push(r)
			}
		}
	case op == "POPA":
		for r := di; r >= ax; r-- {
			if v := in.pop(); r != sp {
				in.Set(r, v)
			}
		}
	case !in.arity(1, 1):
	case op == "PUSH":
		in.push(in.read(in.args[0], in.size))
	case op == "POP":
		in.write(in.args[0], in.pop(), in.size)
	default: // ADJSP
		in.Set(sp, in.Sub(sp, in.read(in.args[0], in.size)))
	}
}

func (in *instr) push(v effect.Loc) {
	in.Store(in.Offset(sp, -in.size), v, in.size)
	in.Set(sp, in.Offset(sp, -in.size))
}

func (in *instr) pop() effect.Loc {
	v := in.Load(sp, in.size)
	in.Set(sp, in.Offset(sp, in.size))
	return v
}
