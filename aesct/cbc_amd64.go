//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// cbcDecryptKernel undoes cbcEncryptKernel, given keys from invertKernel.
//
//go:noinline
func cbcDecryptKernel(kernel backend.Kernel, keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte) {
	switch kernel {
	case backend.AVX512:
		cbcDecryptAVX512(keys, rounds, iv, dst, src)
	case backend.AVX2:
		cbcDecryptAVX2(keys, rounds, iv, dst, src)
	default:
		cbcDecryptSSE(keys, rounds, iv, dst, src)
	}
}

//go:noescape
func cbcDecryptAVX2(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)

//go:noescape
func cbcDecryptAVX512(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)
