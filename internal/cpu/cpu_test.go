package cpu

import "testing"

func TestString(t *testing.T) {
	for f, want := range map[Features]string{
		0:    "none",
		ADX:  "sse2 adx",
		VAES: "sse2 ssse3 sse41 avx aes vaes",

		ARMAES | NarrowSHA3: "neon aes sha3 narrowsha3",
	} {
		if got := f.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
