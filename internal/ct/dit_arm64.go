package ct

import "crypto/subtle"

// WithDIT calls f with the DIT bit set, and then restores it: see dit.go.
func WithDIT(f func()) { subtle.WithDataIndependentTiming(f) }
