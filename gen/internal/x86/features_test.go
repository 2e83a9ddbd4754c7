package x86

import (
	"strings"
	"testing"

	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

func TestUndeclaredFeatureIsRefused(t *testing.T) {
	for _, c := range []struct {
		lacking, sufficient cpu.Features
		emit                func(*File)
	}{
		{cpu.SSE2, cpu.SSSE3, func(f *File) { f.PSHUFB(reg.X0, reg.X1) }},
		{cpu.AVX2, cpu.BMI2, func(f *File) { f.MULXQ(reg.RAX, reg.RBX, reg.RCX) }},
		{cpu.AVX2 | cpu.AES, cpu.VAES, func(f *File) { f.VAESENC(reg.Y0, reg.Y1, reg.Y2) }},
		{cpu.AVX2, cpu.AVX512, func(f *File) { f.VPADDD(reg.Y0, reg.Y1, reg.Y16) }},
	} {
		compile := func(features cpu.Features) error {
			f := NewFile()
			f.Func("kernel", features, "func()")
			c.emit(f)
			f.Ret()
			_, err := f.compile("x_amd64.s")
			return err
		}
		if err := compile(c.lacking); err == nil || !strings.Contains(err.Error(), "needs") {
			t.Errorf("with only %v: got %v, want a refusal", c.lacking, err)
		}
		if err := compile(c.sufficient); err != nil {
			t.Errorf("with %v: %v", c.sufficient, err)
		}
	}
}
