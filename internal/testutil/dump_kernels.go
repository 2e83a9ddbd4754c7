package testutil

import (
	"encoding/binary"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// NoKeyInDumps runs NoSecretInDumps on x86, for each operation on every kernel of
// the primitives. It also requires that none leaves a word of a secret on the
// stack, where a dump could show it during any later call.
func NoKeyInDumps(t *testing.T, secrets [][]byte, ops map[string]func(), primitives ...*backend.Primitive) {
	t.Helper()
	EachKernel(t, func(t *testing.T) {
		for name, op := range ops {
			t.Run(name, func(t *testing.T) {
				if depth := keyOnStack(op, wordsOf(secrets)); depth > 0 {
					t.Errorf("part of a secret is left %d bytes down the stack", depth)
				}
				if runtime.GOARCH != "amd64" && runtime.GOARCH != "386" {
					// Elsewhere spare registers keep the test's own words, and preemption saves them.
					return
				}
				NoSecretInDumps(t, op, secrets...)
			})
		}
	}, primitives...)
}

// keyOnStack returns how far down the stack op leaves one of the words, or 0.
// It looks only on amd64 and arm64.
func keyOnStack(op func(), words wordSet) (depth int) {
	if runtime.GOARCH != "amd64" && runtime.GOARCH != "arm64" {
		return 0
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // which could move the stack
	stack := make([]byte, stackDepth)
	for range 5 { // preemption saves registers on the stack, now and then
		paintStack()
		op()
		readStack(stack)
		depth = 0
		for i := 0; i+8 <= len(stack); i += 4 {
			if words[binary.NativeEndian.Uint64(stack[i:])] || words[uint64(binary.NativeEndian.Uint32(stack[i:]))] {
				depth = len(stack) - i
			}
		}
		if depth == 0 {
			break
		}
	}
	return depth
}

// ClampedR returns the r of a Poly1305 key (RFC 8439, section 2.5).
func ClampedR(key []byte) []byte {
	r := []byte("\xff\xff\xff\x0f\xfc\xff\xff\x0f\xfc\xff\xff\x0f\xfc\xff\xff\x0f")
	for i := range r {
		r[i] &= key[i]
	}
	return r
}
