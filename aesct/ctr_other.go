//go:build !(amd64 || arm64) || purego

package aesct

import "github.com/ctcrypto/ctcrypto/internal/backend"

func ctrKernel(_ backend.Kernel, _ *roundKeys, _ int, _ *ctrCounter, _, _ []byte) { panic(noKernel) }
