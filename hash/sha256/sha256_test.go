package sha256

import (
	std "crypto/sha256"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// Package md tests the hashes in depth. This checks that each name has the
// standard library's meaning.
func TestNames(t *testing.T) {
	if BlockSize != std.BlockSize {
		t.Errorf("BlockSize is %d, want %d", BlockSize, std.BlockSize)
	}
	testutil.SameHash(t, Sum256, std.Sum256, New, std.New)
	testutil.SameHash(t, Sum224, std.Sum224, New224, std.New224)
}

func TestStaysOnStack(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		testutil.NoAllocs(t, "hashing a local array", func() {
			var msg [200]byte
			Sum256(msg[:])
			Sum224(msg[:])
			h := New()
			h.Write(msg[:])
			h.Sum(msg[:0])
		})
	}, backend.SHA256)
}
