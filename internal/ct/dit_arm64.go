//go:build !purego

package ct

import (
	"crypto/subtle"

	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// WithDIT calls f with the DIT bit set, and then restores it. Go writes the bit
// and waits on two barriers even if it is set, so that case is tested here.
func WithDIT(f func()) {
	if cpu.DITIsSet() {
		f()
	} else {
		subtle.WithDataIndependentTiming(f)
	}
}
