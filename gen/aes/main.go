// Command aes generates the kernels of AES, its modes and their hashes.
//
// With AES and carry-less instructions, one description serves 128-, 256- and 512-bit
// vectors on amd64. 386 shares it, and adds i386.go and ghash386.go. The files named
// arm64*.go describe arm64's kernels. Each 128-bit lane holds a block, and the bulk loops
// take a stride of eight vectors, or four on 386.
//
// Without those instructions, ghashnibbles.go hashes with SSSE3 and ghashbytes.go with
// NEON. fixslice.go writes a part of the portable cipher, and command aesvector the vector one.
//
// Jumps and addresses depend only on lengths and on the number of rounds, which are
// arguments. The kernels' contracts are on their Go declarations.
package main

//go:generate go run -tags purego .

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

var tiers = []struct {
	name            string
	bytes           int
	aes, ghash, gcm cpu.Features
}{
	{"SSE", 16, backend.AES.Needs(backend.NI), backend.GHASH.Needs(backend.NI), backend.AESGCM.Needs(backend.NI)},
	{"AVX2", 32, backend.AESCTR.Needs(backend.AVX2), backend.GHASH.Needs(backend.AVX2), backend.AESGCM.Needs(backend.AVX2)},
	{"AVX512", 64, backend.AESCTR.Needs(backend.AVX512), backend.GHASH.Needs(backend.AVX512), backend.AESGCM.Needs(backend.AVX512)},
}

func main() {
	writeBlocks(x86.NewFile(), "aesct/block_amd64.s")

	ctr, cbc := x86.NewFile(), x86.NewFile()
	newKernel(cbc, blockSize).cbcEncryptFunc("cbcEncryptAESNI", backend.AES.Needs(backend.NI))
	for _, t := range tiers {
		newKernel(ctr, t.bytes).ctrModeFunc("ctr"+t.name, t.aes)
		newKernel(cbc, t.bytes).cbcDecryptFunc("cbcDecrypt"+t.name, t.aes)
	}
	ctr.Write("aesct/ctr_amd64.s")
	cbc.Write("aesct/cbc_amd64.s")

	ghash, gcm := x86.NewFile(), x86.NewFile()
	for _, t := range tiers {
		k := newKernel(ghash, t.bytes)
		k.powersFunc("powers"+t.name, t.ghash)
		k.ghashFunc("ghash"+t.name, t.ghash)

		k = newKernel(gcm, t.bytes)
		k.gcmFunc("seal"+t.name, t.gcm, sealing)
		k.gcmFunc("open"+t.name, t.gcm, opening)
	}
	ghash.Write("internal/ghash/powers_amd64.s")
	gcm.Write("aesct/gcm_amd64.s")
	writeSIV()
	write386()
	writeGHASH()
	writeARM64()
	writeARM64AEADs()
	writeFixslice()
}

// writeBlocks writes the key schedule and the cipher on single blocks.
func writeBlocks(f *x86.File, path string) {
	block := newKernel(f, blockSize)
	block.expandFunc("expandAESNI", backend.AES.Needs(backend.NI))
	block.invertFunc("invertAESNI", backend.AES.Needs(backend.NI))
	block.blocksFunc("encryptAESNI", backend.AES.Needs(backend.NI), forward)
	block.blocksFunc("decryptAESNI", backend.AES.Needs(backend.NI), inverse)
	block.Write(path)
}

// writeGHASH writes the hashes that have no AEAD of their own, and take only whole blocks.
func writeGHASH() {
	f, features := x86.NewFile386(), backend.GHASH.Needs(backend.NI)
	k := newHashKernel(f, blockSize)
	k.powersFunc("powersSSE", features)
	k.wholeBlocksFunc("ghashSSE", features)
	k.littleEndian().wholeBlocksFunc("polyvalSSE", features)
	f.Write("internal/ghash/powers_386.s")

	writeNibbles(x86.NewFile(), "internal/ghash/table_amd64.s")
	writeNibbles(x86.NewFile386(), "internal/ghash/table_386.s")
	writeByteProducts()
}
