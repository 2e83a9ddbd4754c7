//go:build (amd64 || 386) && !purego

package cpu_test

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

const wide = "avx512 avx512ifma split512 latency2"

// lostUnder lists the features that each GODEBUG value turns off.
var lostUnder = map[string]string{
	"cpu.avx512f=off":        wide,
	"cpu.avx512bw=off":       wide,
	"cpu.avx2=off":           "avx2 " + wide,
	"cpu.avx=off":            "avx avx2 vaes vpclmulqdq " + wide,
	"cpu.ssse3=off":          "ssse3 sse41 avx avx2 vaes vpclmulqdq " + wide,
	"cpu.aes=off":            "aes vaes",
	"cpu.pclmulqdq=off":      "pclmulqdq vpclmulqdq",
	"cpu.avx512vaes=off":     "vaes",
	"cpu.adx=off":            "adx",
	"cpu.bmi2=off":           "bmi2",
	"gctrace=0,cpu.sha=off":  "sha",
	"cpu.sha=off,cpu.all=on": "",
}

func TestAgreesWithLinux(t *testing.T) {
	info, err := os.ReadFile("/proc/cpuinfo")
	if err != nil || testutil.Emulated() {
		t.Skip("needs Linux's /proc/cpuinfo for this processor")
	}
	flags, got := strings.Fields(string(info)), enabledUnder(t, "")
	for flag, f := range map[string]cpu.Features{
		"sse2": cpu.SSE2, "ssse3": cpu.SSSE3, "aes": cpu.AES, "pclmulqdq": cpu.PCLMULQDQ,
		"sha_ni": cpu.SHA, "vaes": cpu.VAES, "vpclmulqdq": cpu.VPCLMULQDQ, "avx2": cpu.AVX2, "avx512ifma": cpu.IFMA,
	} {
		if f.Contains(cpu.AMD64) && runtime.GOARCH == "386" {
			continue
		}
		if want := slices.Contains(flags, flag); got.Contains(f) != want {
			t.Errorf("%s: detected %t, but Linux says %t", flag, !want, want)
		}
	}
}
