//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// cbcEncryptKernel encrypts the whole blocks of src into dst, which is as long,
// and leaves the last block of ciphertext in iv. It is not inlined because its
// stack check is where the goroutine yields to the garbage collector.
//
//go:noinline
func cbcEncryptKernel(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte) {
	cbcEncryptAESNI(keys, rounds, iv, dst, src)
}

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
func cbcEncryptAESNI(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)

//go:noescape
func cbcDecryptSSE(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)

//go:noescape
func cbcDecryptAVX2(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)

//go:noescape
func cbcDecryptAVX512(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)
