package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// writeSHA2 generates the round constants of SHA-256 and SHA-512, and their
// kernels.
//
// Where there are no SHA instructions, one description serves both word sizes
// on amd64: the rounds run in general registers, while vector registers make the
// message schedule of two blocks at once, one in each 128-bit lane.
func writeSHA2() {
	writeConstants("internal/hashes/md/sha2_constants.go")

	f := x86.NewFile()
	shaniKernel(f, "sha256NI")
	pairKernel(f, sha256, "sha256AVX2", backend.SHA256.Needs(backend.AVX2))
	pairKernel(f, sha512, "sha512AVX2", backend.SHA512.Needs(backend.AVX2))
	pairKernel(f, sha512, "sha512AVX512", backend.SHA512.Needs(backend.AVX512))
	f.Write("internal/hashes/md/sha2_amd64.s")

	f = x86.NewFile()
	pbkdf2Kernel(f, "iterate256Asm")
	f.Write("internal/hashes/md/pbkdf2_amd64.s")

	f = x86.NewFile386()
	shaniKernel(f, "sha256NI")
	sse2Kernel(f, "sha256SSE2")
	f.Write("internal/hashes/md/sha2_386.s")

	f = x86.NewFile386()
	pbkdf2Kernel386(f, "iterate256Asm")
	f.Write("internal/hashes/md/pbkdf2_386.s")

	a := arm{a64.NewFile()}
	a.blocks256("sha256ARM")
	a.blocks512("sha512ARM")
	a.Write("internal/hashes/md/sha2_arm64.s")

	a = arm{a64.NewFile()}
	a.pbkdf2("iterate256Asm")
	a.Write("internal/hashes/md/pbkdf2_arm64.s")
}
