//go:build purego

package ct

import "crypto/subtle"

// WithDIT calls f with the DIT bit set, and then restores it.
func WithDIT(f func()) { subtle.WithDataIndependentTiming(f) }
