//go:build !purego

package openssh

import (
	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// maxHead is the kernel's largest batch.
const maxHead = 7 * chacha.BlockSize

// makeHead fills a zero head in one pass, to size bytes if the kernel can, and
// returns how far it got.
func makeHead(head *[maxHead]byte, size int, key *[KeySize]byte, nonce *[chacha.NonceSize]byte) int {
	_ = head[:size]
	if backend.OpenSSH.Select() == backend.NEON {
		made := headNEON(head, size, key, nonce, 0)
		ct.ScrubSmall()
		return made
	}
	return headReference(head[:bodyOffset], key, nonce)
}

// headNEON with counter 0 is a twin of headReference that goes on into the body.
// Of the length's block it makes only the first 16 bytes correctly.
//
//go:noescape
func headNEON(out *[maxHead]byte, size int, key *[KeySize]byte, nonce *[chacha.NonceSize]byte, counter uint32) (made int)
