//go:build !(amd64 || arm64) || purego

package aesct

import "github.com/ctcrypto/ctcrypto/internal/backend"

func cbcEncryptKernel(_ *roundKeys, _ int, _ *[BlockSize]byte, _, _ []byte) { panic(noKernel) }

func cbcDecryptKernel(_ backend.Kernel, _ *roundKeys, _ int, _ *[BlockSize]byte, _, _ []byte) {
	panic(noKernel)
}
