package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a32"
	"github.com/ctcrypto/ctcrypto/gen/internal/asmfile"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// neon is the scalar half of a target for arm or arm64, which differ in two mnemonics.
type neon struct {
	*asmfile.File
	op                 func(mnemonic string, operands ...asmfile.Operand)
	moveWord, subtract string // the second sets the flags
}

// r names a general register. Both ports spell one alike.
func (s scalar) r() a32.R { return a32.R(s) }

func (f neon) start(name, signature string, table []byte) {
	f.Func(name, backend.AES.Needs(backend.NEON), signature)
	f.op(f.moveWord, f.Const("tables", table), constantsAt.r())
}

func (f neon) param(s scalar, name string) { f.op(f.moveWord, f.Param(name), s.r()) }
func (f neon) label(name string)           { f.Place(asmfile.Label(name)) }
func (f neon) jump(label string)           { f.op("B", asmfile.Label(label)) }
func (f neon) addBlocks(s, count scalar)   { f.op("ADD", count.r().LSL(4), s.r(), s.r()) }

func (f neon) add(s scalar, n int) {
	f.op(choose(n < 0, "SUB", "ADD"), asmfile.Imm(max(n, -n)), s.r(), s.r())
}

func (f neon) countDown(s scalar, n int, ifZero bool, label string) {
	f.op(f.subtract, asmfile.Imm(n), s.r(), s.r())
	f.op(choose(ifZero, "BEQ", "BNE"), asmfile.Label(label))
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
