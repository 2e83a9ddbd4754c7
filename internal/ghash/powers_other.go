//go:build !(amd64 || arm64) || purego

package ghash

import "github.com/ctcrypto/ctcrypto/internal/backend"

const noKernel = "ghash: no kernel in this build"

// Powers is a hash key as the kernels read it. This build has none.
type Powers struct{}

// Init is never reached in this build.
func (*Powers) Init(backend.Kernel, *[blockSize]byte) { panic(noKernel) }

// InitPOLYVAL is never reached in this build.
func (*Powers) InitPOLYVAL(backend.Kernel, *[blockSize]byte, int) { panic(noKernel) }

// Absorb is never reached in this build.
func (*Powers) Absorb(backend.Kernel, Function, *[blockSize]byte, []byte) { panic(noKernel) }
