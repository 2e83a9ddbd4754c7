//go:build !arm64

package ct

// WithDIT calls f with arm64's DIT bit set, and then restores it. Arm promises
// data-independent timing only while the bit is set, so every operation that
// takes a secret runs inside this. Where the bit is set already, that costs one
// test. On other architectures the call compiles to f's body.
func WithDIT(f func()) { f() }
