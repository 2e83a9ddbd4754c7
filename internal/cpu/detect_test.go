//go:build (amd64 || 386 || arm64 || arm) && !purego

package cpu_test

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// TestPrintEnabled is the child process of enabledUnder.
func TestPrintEnabled(t *testing.T) {
	if os.Getenv("CTCRYPTO_CHILD") == "" {
		t.Skip("runs only as a child process")
	}
	fmt.Printf("enabled: %d\n", cpu.Enabled())
}

func enabledUnder(t *testing.T, godebug string) cpu.Features {
	if strings.Contains(os.Getenv("CTCRYPTO_EMULATOR"), "GODEBUG=") {
		t.Skip("the emulator's command sets GODEBUG itself")
	}
	out, err := testutil.Child(t, "^TestPrintEnabled$", "CTCRYPTO_CHILD=1", "GODEBUG="+godebug)
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	// The runtime first warns of any name that only x/sys/cpu knows.
	_, number, _ := strings.Cut(string(out), "enabled: ")
	var f cpu.Features
	if _, err := fmt.Sscanf(number, "%d", &f); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return f
}

func namesOf(f cpu.Features) []string {
	if f == 0 {
		return nil
	}
	return strings.Fields(f.String())
}

func TestGODEBUGStepsDown(t *testing.T) {
	all := namesOf(enabledUnder(t, ""))
	for godebug, lost := range lostUnder {
		want := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
			return slices.Contains(strings.Fields(lost), name)
		})
		if got := namesOf(enabledUnder(t, godebug)); !slices.Equal(got, want) {
			t.Errorf("GODEBUG=%s leaves %v, want %v", godebug, got, want)
		}
	}
	baseline := map[string]cpu.Features{"amd64": cpu.AMD64, "arm64": cpu.ARM64}[runtime.GOARCH]
	if got := enabledUnder(t, "cpu.all=off"); got != baseline {
		t.Errorf("GODEBUG=cpu.all=off leaves %v, want %v", got, baseline)
	}
}
