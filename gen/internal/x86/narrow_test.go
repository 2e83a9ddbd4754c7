package x86

import (
	"strings"
	"testing"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

func TestNarrow(t *testing.T) {
	for want, emit := range map[string]func(*File){
		"MOVL b_len+8(FP), AX": func(f *File) { f.Load(f.Param("b").Len(), reg.RAX) },
		"MOVL n+16(FP), AX":    func(f *File) { f.Load(f.Param("n"), reg.RAX) },
		"CMOVLCS AX, BX":       func(f *File) { f.CMOVQCS(reg.RAX, reg.RBX) },
		"MOVL AX, X0":          func(f *File) { f.MOVQ(reg.RAX, reg.X0) },
		"MOVQ (AX), X0":        func(f *File) { f.MOVQ(operand.Mem{Base: reg.RAX}, reg.X0) },
		"LEAL c<>+0(SB), AX":   func(f *File) { f.LEAQ(f.Const("c", make([]byte, 16)), reg.RAX) },
		"PXOR X3, X3 RET":      func(f *File) { f.MOVO(reg.X5, reg.X3) },
		"may destroy CX":       func(f *File) { f.MOVOU(f.Const("c", make([]byte, 16)), reg.X0) },
		"no register X8":       func(f *File) { f.PXOR(reg.X0, reg.X8) },
		"no register R8":       func(f *File) { f.MOVL(operand.Mem{Base: reg.R8}, reg.EAX) },
		"no register SI":       func(f *File) { f.MOVB(reg.SIB, operand.Mem{Base: reg.RAX}) },
		"no BSWAPQ":            func(f *File) { f.BSWAPQ(reg.RAX) },
	} {
		f := NewFile386()
		f.Func("kernel", cpu.SSE2, "func(a *byte, b []byte, n int)")
		emit(f)
		f.Ret()
		text, err := f.compile("x_386.s")
		if err != nil {
			text = []byte(err.Error())
		}
		if !strings.Contains(strings.Join(strings.Fields(string(text)), " "), want) {
			t.Errorf("want %q in:\n%s", want, text)
		}
	}
}
