//go:build !purego

package aesct

import "github.com/ctcrypto/ctcrypto/internal/backend"

// cbcDecryptKernel has the contract in cbc_amd64.go.
//
//go:noinline
func cbcDecryptKernel(_ backend.Kernel, keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte) {
	cbcDecryptSSE(keys, rounds, iv, dst, src)
}
