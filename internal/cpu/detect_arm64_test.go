//go:build !purego

package cpu_test

import (
	"runtime"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// lostUnder lists the features that each GODEBUG value turns off.
var lostUnder = map[string]string{
	"cpu.aes=off":            "aes",
	"cpu.pmull=off":          "pmull",
	"cpu.sha1=off":           "sha1",
	"cpu.sha2=off":           "sha2",
	"cpu.sha512=off":         "sha512",
	"cpu.sha3=off":           "sha3 narrowsha3",
	"cpu.aes=off,cpu.all=on": "",
}

func TestAgreesWithLinux(t *testing.T) {
	got, hwcap := enabledUnder(t, ""), hwcap(t)
	// The bits are those of Linux's arm64 asm/hwcap.h.
	for f, bit := range map[cpu.Features]int{
		cpu.NEON: 1, cpu.ARMAES: 3, cpu.PMULL: 4, cpu.ARMSHA1: 5, cpu.ARMSHA2: 6, cpu.ARMSHA3: 17, cpu.ARMSHA512: 21,
	} {
		if want := hwcap>>bit&1 == 1; got.Contains(f) != want {
			t.Errorf("%v: detected %t, but Linux says %t", f, !want, want)
		}
	}
}

func TestOnlyAppleHasWideSHA3(t *testing.T) {
	apple := runtime.GOOS == "darwin" || runtime.GOOS == "ios"
	if want := cpu.Enabled().Contains(cpu.ARMSHA3) && !apple; cpu.Enabled().Contains(cpu.NarrowSHA3) != want {
		t.Errorf("%s has %v", runtime.GOOS, cpu.Enabled())
	}
}
