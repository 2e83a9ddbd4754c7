//go:build !purego

package cpu_test

import (
	"runtime/debug"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// lostUnder lists the features that each GODEBUG value turns off.
var lostUnder = map[string]string{"cpu.neon=off": "neon", "cpu.neon=off,cpu.all=on": ""}

func TestAgreesWithLinux(t *testing.T) {
	if build, _ := debug.ReadBuildInfo(); len(build.Settings) > 0 && !cpu.OwnsVectors(build.Settings) {
		t.Skip("a soft-float build with cgo does without NEON")
	}
	// The bit is that of Linux's arm asm/hwcap.h.
	if want := hwcap(t)>>12&1 == 1; enabledUnder(t, "").Contains(cpu.ARM) != want {
		t.Errorf("NEON: detected %t, but Linux says %t", !want, want)
	}
}
