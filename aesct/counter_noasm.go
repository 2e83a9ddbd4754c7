//go:build !386 || purego

package aesct

import "github.com/ctcrypto/ctcrypto/internal/backend"

func (*schedule) countChunk(_ backend.Kernel, _ counting, _ *[BlockSize]byte, _, _ []byte, _ uint) int {
	return 0
}
