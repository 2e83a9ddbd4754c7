package main

import (
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// The general registers of the hashes that fit in 386's, beside table, src and dst.
var (
	hashLen      = reg.RAX // bytes left at src
	hashCursor   = reg.RBX // a place in the table
	hashConstant = reg.RCX // the address of a constant
)

// newHashKernel is newKernel for a function that only hashes. That fits in 386's registers.
func newHashKernel(f *x86.File, bytes int) kernel {
	if !f.Is386() {
		return newKernel(f, bytes)
	}
	return kernel{
		Vector: f.Vector(bytes), state: make([]reg.Register, strideVectors), // only its length counts
		hash: reg.X0, lo: reg.X1, mid: reg.X2, hi: reg.X3, data: reg.X4, temp: reg.X5, reversal: reg.X6,
		left: hashLen, constant: hashConstant,
	}
}

// startHash starts a function of ghashSignature.
func (k kernel) startHash(name string, features cpu.Features) {
	k.Func(name, features, ghashSignature)
	k.Load(k.Param("table"), table)
	k.Load(k.Param("y"), dst)
	k.Load(k.Param("data").Base(), src)
	k.Load(k.Param("data").Len(), hashLen)
}

// wholeBlocksFunc is ghashFunc for 386.
func (k kernel) wholeBlocksFunc(name string, features cpu.Features) {
	k.startHash(name, features)
	if !k.isLittleEndian() {
		k.loadReversal()
	}
	k.loadHash(at(dst, 0))
	k.hashStrides(src, hashLen)
	k.ifAtLeast("hash_rest", hashLen, 1, func() {
		k.LEAQ(powerOf(0), hashCursor)
		k.SUBQ(hashLen, hashCursor)
		k.clearSum()
		k.consume("hash_vector", hashLen, blockSize, func() {
			k.Move(at(src, 0), k.data)
			k.absorbWith(at(hashCursor, 0))
			k.advance(blockSize, src, hashCursor)
		})
		k.reduce()
	})
	k.storeHash(at(dst, 0))
	k.Ret()
}
