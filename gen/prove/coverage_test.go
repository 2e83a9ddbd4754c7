package main

import (
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
)

func TestSharesCountOnlyWhatPassed(t *testing.T) {
	kernels := []*machine.Kernel{
		plantIn(t, "aesct/block_amd64.s", "invertAESNI", "", ""),
		plantIn(t, "aesct/block_amd64.s", "expandAESNI", "", ""),
		plantIn(t, "internal/cpu/dit_arm64.s", "readDIT", "", ""),
	}
	passed := map[string]bool{}
	for _, k := range kernels {
		passed[k.String()], passed[k.String()+":memory"] = k.Name != "readDIT", true
	}
	full := func() (safe, proved bool) {
		var report strings.Builder
		reportShares(&report, kernels, passed)
		return strings.Contains(report.String(), "memory safety: 100%"), strings.Contains(report.String(), "results: 100%")
	}
	if safe, proved := full(); !safe || !proved {
		t.Error("every goal passed, and a share is short")
	}
	passed["aesct.invertAESNI/amd64"] = false
	if safe, proved := full(); !safe || proved {
		t.Error("a failed result does not show, or shows in memory safety")
	}
	passed["internal/cpu.readDIT/arm64:memory"] = false
	if safe, _ := full(); safe {
		t.Error("a failed proof of memory safety does not show")
	}
}

func TestResultsNeedAClaim(t *testing.T) {
	k := plantIn(t, "aesct/block_amd64.s", "invertAESNI", "", "")
	k.Name = "stray"
	if err := proveResults(k); err == nil || !strings.Contains(err.Error(), "no claim") {
		t.Errorf("got %v", err)
	}
}

func TestLimitsAreReported(t *testing.T) {
	var report strings.Builder
	for _, name := range []string{"aesct.ctrSSE/amd64", "internal/hashes/keccak.squeeze4AVX2/amd64", "internal/hashes/keccak.squeeze4AVX2/amd64:memory"} {
		reportLimit(&report, name)
	}
	if got := report.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "squeeze4AVX2/amd64 is proved only for outputs") {
		t.Errorf("got %q", got)
	}
}

func TestPanicFailsItsGoal(t *testing.T) {
	if err := (goal{"f", func() error { panic("planted") }}).run(); err == nil || !strings.Contains(err.Error(), "planted") {
		t.Errorf("got %v", err)
	}
}
