//go:build linux && (amd64 || arm64)

package aesct

import (
	"crypto/cipher"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// reserve returns address space that faults if touched. As a message of a
// permitted length, it gets as far as the check for overlap.
func reserve(t *testing.T) []byte {
	huge, err := unix.Mmap(-1, 0, 1<<36+64, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE|unix.MAP_NORESERVE)
	if err != nil {
		testutil.Skip(t, "cannot reserve 64 GiB of addresses: "+err.Error())
	}
	t.Cleanup(func() { unix.Munmap(huge) })
	return huge
}

func TestGCMMessageLimit(t *testing.T) { checkTextLimit(t, must(NewGCM(make([]byte, 16))), 1<<36-32) }

func TestRandomNonceMessageLimit(t *testing.T) {
	checkTextLimit(t, must(NewGCMWithRandomNonce(make([]byte, 16))), 1<<36-32)
}

func TestGCMSIVMessageLimits(t *testing.T) {
	const limit = 1 << 36
	g, nonce, huge := must(NewGCMSIV(make([]byte, 16))), make([]byte, 12), reserve(t)
	checkTextLimit(t, g, limit)

	sealed := make([]byte, 17)
	testutil.MustPanic(t, "overlap", func() { g.Seal(huge[:0], nonce, nil, huge[:limit]) })
	testutil.MustPanic(t, "too large", func() { g.Seal(huge[:0], nonce, nil, huge[:limit+1]) })
	testutil.MustPanic(t, "overlap", func() { g.Open(huge[:0], nonce, sealed, huge[:limit]) })
	if _, err := g.Open(huge[:0], nonce, sealed, huge[:limit+1]); err == nil {
		t.Error("Open accepts additional data over the limit")
	}
}

func checkTextLimit(t *testing.T, g cipher.AEAD, limit int) {
	huge := reserve(t)
	nonce, shifted := make([]byte, g.NonceSize()), huge[:1]
	testutil.MustPanic(t, "overlap", func() { g.Seal(shifted, nonce, huge[:limit], nil) })
	testutil.MustPanic(t, "too large", func() { g.Seal(shifted, nonce, huge[:limit+1], nil) })
	testutil.MustPanic(t, "overlap", func() { g.Open(shifted, nonce, huge[:limit+g.Overhead()], nil) })
	if _, err := g.Open(shifted, nonce, huge[:limit+g.Overhead()+1], nil); err == nil {
		t.Error("Open accepts a message over the limit")
	}
}
