package x86

import (
	"bytes"
	"testing"

	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

func TestMultiplicationsComeAfterMXCSR(t *testing.T) {
	for op, want := range map[string]bool{
		"VPMULUDQ": true, "VPMULDQ": true, "VPMULLD": true, "VPMULHRSW": true, "VPMADDWD": true,
		"VPMADD52LUQ": true, "VPADDQ": false, "VAESENC": false,
	} {
		f := NewFile()
		f.Func("kernel", cpu.IFMA|cpu.VAES, "func()")
		f.Emit(op, reg.Y0, reg.Y1, reg.Y2)
		f.Ret()
		text, err := f.compile("x_amd64.s")
		before, _, _ := bytes.Cut(text, []byte("\t"+op))
		if err != nil || bytes.Contains(before, []byte("LDMXCSR")) != want {
			t.Errorf("%s: want LDMXCSR first: %t; got %v\n%s", op, want, err, text)
		}
	}
}
