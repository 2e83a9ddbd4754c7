package sha512

import (
	std "crypto/sha512"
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
	testutil.SameHash(t, Sum512, std.Sum512, New, std.New)
	testutil.SameHash(t, Sum384, std.Sum384, New384, std.New384)
	testutil.SameHash(t, Sum512_224, std.Sum512_224, New512_224, std.New512_224)
	testutil.SameHash(t, Sum512_256, std.Sum512_256, New512_256, std.New512_256)
}

func TestStaysOnStack(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		testutil.NoAllocs(t, "hashing a local array", func() {
			var msg [200]byte
			Sum512(msg[:])
			Sum384(msg[:])
			Sum512_224(msg[:])
			Sum512_256(msg[:])
			h := New()
			h.Write(msg[:])
			h.Sum(msg[:0])
		})
	}, backend.SHA512)
}
