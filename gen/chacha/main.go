// Command chacha generates the kernels of ChaCha, of the constructions
// on it, and of Salsa, at every vector width from one description. The files with
// "poly" in their names describe Poly1305's.
//
// A kernel makes its keystream in batches, in one of two layouts:
//
//   - In columns, each register holds one word of many blocks: 4, 8 or 16, by
//     the width. This takes the fewest instructions a block. With AVX-512,
//     ChaCha alone runs two such batches at once, or one beside some rows.
//   - In rows, each 128-bit lane holds one row of a block, and a set of four
//     registers holds 1, 2 or 4 blocks. One to three sets serve a short batch.
//     Salsa's quarter rounds start on the diagonal, so during its rounds the
//     lanes hold diagonals instead.
//
// On amd64 a lone block of ChaCha is made in the general registers. A full batch
// is applied straight from the vectors. Any other goes through a buffer in the
// frame, from which exactly the bytes wanted are taken.
//
// On 386 a batch is one block in rows, or four in columns that live in the frame, and
// with SSSE3 two of those run at once. On arm (arm.go) it is one to three in rows.
//
// On arm64 a batch mixes both layouts with blocks in general registers (see
// [shape]), and is applied a block at a time until the text ends.
package main

//go:generate go run .

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func main() {
	f := x86.NewFile()
	xorKernel(chacha, f.Vector(16), "xorSSE2", backend.ChaCha20.Needs(backend.SSE2))
	xorKernel(chacha, f.Vector(16), "xorSSSE3", backend.ChaCha20.Needs(backend.SSSE3))
	xorKernel(chacha, f.Vector(32), "xorAVX2", backend.ChaCha20.Needs(backend.AVX2))
	xorKernel(chacha, f.Vector(64), "xorAVX512", backend.ChaCha20.Needs(backend.AVX512))
	blockKernel(f, "blockScalar")
	f.Write("chacha20/internal/chacha/xor_amd64.s")

	f = x86.NewFile()
	xorKernel(salsa, f.Vector(16), "xorSSE2", backend.Salsa20.Needs(backend.SSE2))
	xorKernel(salsa, f.Vector(32), "xorAVX2", backend.Salsa20.Needs(backend.AVX2))
	xorKernel(salsa, f.Vector(64), "xorAVX512", backend.Salsa20.Needs(backend.AVX512))
	f.Write("estream/salsa20/xor_amd64.s")

	f = x86.NewFile()
	aeadKernel(f.Vector(16), "stitchedSSSE3", backend.ChaCha20Poly1305.Needs(backend.SSSE3))
	aeadKernel(f.Vector(32), "stitchedAVX2", backend.ChaCha20Poly1305.Needs(backend.AVX2))
	aeadKernel(f.Vector(64), "stitchedAVX512", backend.ChaCha20Poly1305.Needs(backend.AVX512))
	f.Write("chacha20/chacha20poly1305/crypt_amd64.s")

	openSSHKernels()
	write386()
	writeARM64()
	writeARM()
	poly1305Kernels()
}

func write386() {
	f := x86.NewFile386()
	xorKernel(chacha, f.Vector(16), "xorSSE2", backend.ChaCha20.Needs(backend.SSE2))
	xorKernel(chacha, f.Vector(16), "xorSSSE3", backend.ChaCha20.Needs(backend.SSSE3))
	f.Write("chacha20/internal/chacha/xor_386.s")

	f = x86.NewFile386()
	xorKernel(salsa, f.Vector(16), "xorSSE2", backend.Salsa20.Needs(backend.SSE2))
	f.Write("estream/salsa20/xor_386.s")
}
