//go:build (amd64 || arm64) && !purego

package aesct

import (
	"crypto/cipher"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// No call to assembly can take more than a chunk, so the long messages of
// TestGCM show that they are split.
func TestGCMKernelTakesOneChunk(t *testing.T) {
	for range trial.Each(backend.AESGCM) {
		g := must(NewGCM(make([]byte, 16))).(*gcm).key.fused
		adopted := must(cipher.NewGCM(must(NewCipher(make([]byte, 16))))).(*gcm).key.fused
		if want := fuses(backend.AESGCM.Select()); (g.keys != nil) != want || (adopted.keys != nil) != want {
			t.Fatal("use of a kernel is against the selection")
		}
		if g.keys == nil {
			continue
		}
		long := make([]byte, buffer.Chunk+1)
		testutil.MustPanic(t, "chunk", func() { g.chunk(sealing, new(gcmState), long, long, nil, 0, 0) })
		testutil.MustPanic(t, "chunk", func() { g.chunk(opening, new(gcmState), nil, nil, long, 0, 0) })
	}
}
