// Command sha2 generates the round constants of SHA-256 and SHA-512, and their
// amd64 and arm64 kernels.
//
// Where there are no SHA instructions, one description serves both word sizes
// on amd64: the rounds run in general registers, while vector registers make the
// message schedule of two blocks at once, one in each 128-bit lane.
package main

//go:generate go run .

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func main() {
	writeConstants("hash/internal/sha2block/constants.go")

	f := x86.NewFile()
	shaniKernel(f, "blocks256NI")
	pairKernel(f, sha256, "blocks256AVX2", backend.SHA256.Needs(backend.AVX2))
	pairKernel(f, sha512, "blocks512AVX2", backend.SHA512.Needs(backend.AVX2))
	pairKernel(f, sha512, "blocks512AVX512", backend.SHA512.Needs(backend.AVX512))
	f.Write("hash/internal/sha2block/blocks_amd64.s")

	f = x86.NewFile()
	pbkdf2Kernel(f, "iterate256NI")
	f.Write("hash/internal/sha2block/pbkdf2_amd64.s")

	a := arm{a64.NewFile()}
	a.blocks256("blocks256ARM")
	a.blocks512("blocks512ARM")
	a.Write("hash/internal/sha2block/blocks_arm64.s")

	a = arm{a64.NewFile()}
	a.pbkdf2("iterate256ARM")
	a.Write("hash/internal/sha2block/pbkdf2_arm64.s")
}
