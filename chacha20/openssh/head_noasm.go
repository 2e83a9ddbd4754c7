//go:build (!amd64 && !arm64) || purego

package openssh

import "github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"

const maxHead = bodyOffset

func makeHead(head *[maxHead]byte, _ int, key *[KeySize]byte, nonce *[chacha.NonceSize]byte) int {
	return headReference(head, key, nonce)
}
