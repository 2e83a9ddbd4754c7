package testutil

import (
	"runtime"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// NoKeyInDumps runs NoSecretInDumps on x86, for each operation on every kernel of
// the primitives. On amd64 and arm64 it also requires that none leaves a word of a
// secret on the stack, where a dump could show it during any later call.
func NoKeyInDumps(t *testing.T, secrets [][]byte, ops map[string]func(), primitives ...*backend.Primitive) {
	t.Helper()
	if !slices.Contains([]string{"amd64", "arm64", "386"}, runtime.GOARCH) {
		t.Skip("dumps are not checked on this architecture")
	}
	EachKernel(t, func(t *testing.T) {
		for name, op := range ops {
			t.Run(name, func(t *testing.T) {
				if runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64" {
					leavesNothing(t, op, wordsOf(secrets), secretLeft)
				}
				if runtime.GOARCH == "amd64" || runtime.GOARCH == "386" {
					NoSecretInDumps(t, op, secrets...)
				}
			})
		}
	}, primitives...)
}

// ClampedR returns the r of a Poly1305 key (RFC 8439, section 2.5).
func ClampedR(key []byte) []byte {
	r := []byte("\xff\xff\xff\x0f\xfc\xff\xff\x0f\xfc\xff\xff\x0f\xfc\xff\xff\x0f")
	for i := range r {
		r[i] &= key[i]
	}
	return r
}
