//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// The contracts, and the reason against inlining, are those in cbc_x86.go and cbc_amd64.go.

//go:noinline
func cbcEncryptKernel(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte) {
	cbcEncryptARM(keys, rounds, iv, dst, src)
}

//go:noinline
func cbcDecryptKernel(kernel backend.Kernel, keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte) {
	if kernel == backend.ARMSHA3 {
		cbcDecryptEOR3(keys, rounds, iv, dst, src)
	} else {
		cbcDecryptARM(keys, rounds, iv, dst, src)
	}
}

//go:noescape
func cbcEncryptARM(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)

//go:noescape
func cbcDecryptARM(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)

//go:noescape
func cbcDecryptEOR3(keys *roundKeys, rounds int, iv *[BlockSize]byte, dst, src []byte)
