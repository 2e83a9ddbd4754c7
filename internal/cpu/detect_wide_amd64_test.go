//go:build !purego

package cpu

import "testing"

func TestWrongWideInstructionIsNoticed(t *testing.T) {
	right := func(out *[4][64]byte, in *[2][64]byte) { *out = [4][64]byte{in[0], in[1], in[0], in[1]} }
	if !widensRightly(AVX512, right, right, right) || !widensRightly(AVX2, right, right, nil) {
		t.Error("a right instruction is refused")
	}
	for form := range 4 {
		for lane := 1; lane < 4; lane++ {
			wrong := func(out *[4][64]byte, in *[2][64]byte) {
				right(out, in)
				copy(out[form][16*lane:], out[form][:16])
			}
			if widensRightly(AVX2, right, wrong, nil) || widensRightly(AVX512, right, wrong, right) || widensRightly(AVX512, right, right, wrong) {
				t.Errorf("form %d repeats lane 0 in lane %d, and is accepted", form, lane)
			}
		}
	}
}

func TestWhoHasMCDT(t *testing.T) {
	for _, c := range []struct {
		vendor, edx uint32
		want        bool
	}{{intel, 0, true}, {intel, ^uint32(1 << 5), true}, {intel, 1 << 5, false}, {amd, 0, false}} {
		if hasMCDT(c.vendor, c.edx) != c.want {
			t.Errorf("vendor %#x with EDX %#x: want %t", c.vendor, c.edx, c.want)
		}
	}
}
