package backend

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// Each can reach a kernel only if its own features select it, and not an
// earlier one.
func TestEveryKernelIsReachable(t *testing.T) {
	for _, p := range All() {
		for i, k := range p.Entries {
			for _, earlier := range p.Entries[:i] {
				if k.Needs.Contains(earlier.Needs) && k.Kernel != Reference || k.Kernel == earlier.Kernel || k.String() == earlier.String() {
					t.Errorf("%s: %v hides %v", p.Name, earlier, k)
				}
			}
			// Bochs, which tests this tier, must run without the two.
			if k.Tier() == "avx512" && (k.Needs.Contains(cpu.ADX) || k.Needs.Contains(cpu.SHA)) {
				t.Errorf("%s: %v needs ADX or SHA", p.Name, k)
			}
		}
	}
}
