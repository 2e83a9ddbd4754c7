//go:build !purego

package openssh

import (
	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// maxHead is the largest batch of any kernel: three sets of AVX-512 rows.
const maxHead = 12 * chacha.BlockSize

// makeHead fills a zero head in one pass, to size bytes if a kernel can, and
// returns how far it got.
func makeHead(head *[maxHead]byte, size int, key *[KeySize]byte, nonce *[chacha.NonceSize]byte) (made int) {
	_ = head[:size]
	// The length's block takes the place of the one before block 0.
	const counter = 1<<32 - 1
	switch backend.OpenSSH.Select() {
	case backend.AVX512:
		return headAVX512(head, size, key, nonce, counter)
	case backend.AVX2:
		return headAVX2(head, size, key, nonce, counter)
	case backend.SSSE3:
		return headSSSE3(head, size, key, nonce, counter)
	case backend.SSE2:
		return headSSE2(head, size, key, nonce, counter)
	default:
		return headReference(head[:bodyOffset], key, nonce)
	}
}

// The kernels are twins of headReference that go on into the body, to at most 3
// blocks in all with SSE, 6 with AVX2 and 12 with AVX-512. Of the length's
// block they make only the first 16 bytes correctly.

//go:noescape
func headSSE2(out *[maxHead]byte, size int, key *[KeySize]byte, nonce *[chacha.NonceSize]byte, counter uint32) int

//go:noescape
func headSSSE3(out *[maxHead]byte, size int, key *[KeySize]byte, nonce *[chacha.NonceSize]byte, counter uint32) int

//go:noescape
func headAVX2(out *[maxHead]byte, size int, key *[KeySize]byte, nonce *[chacha.NonceSize]byte, counter uint32) int

//go:noescape
func headAVX512(out *[maxHead]byte, size int, key *[KeySize]byte, nonce *[chacha.NonceSize]byte, counter uint32) int
