// Command rsa generates the kernels of rsa/internal/bignum: assembly on words,
// assembly on 52-bit limbs (ifma.go), and straight-line Go (unrolled.go).
package main

//go:generate go run .

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// sizes are the words in the primes and moduli of 2,048, 3,072 and 4,096-bit keys.
var sizes = []int{16, 24, 32, 48, 64}

const addMulSignature = "func(z, x []uint, y uint) (carry uint)"

func main() {
	writeWords()
	write386Row()
	writeARMRow()
	writeIFMA()
	writeUnrolled()
}

// writeWords generates the amd64 and arm64 word kernels.
//
// The Montgomery kernels have no branches. Each is a fixed sequence of calls to
// four shared blocks of 8×8 word products, so that even the largest runs from
// the processor's cache of decoded instructions. montgomery.go gives that
// sequence for both architectures.
func writeWords() {
	x := amd64{x86.NewFile()}
	montgomeryKernels(func(l *layout) machine { return amd64Kernel{x, l} })
	a := arm64{a64.NewFile()}
	montgomeryKernels(func(l *layout) machine { return arm64Kernel{a, l} })
	for _, b := range blocks {
		x.define(b)
		a.define(b)
	}
	x.Write("rsa/internal/bignum/mont_amd64.s")
	a.Write("rsa/internal/bignum/mont_arm64.s")

	x, a = amd64{x86.NewFile()}, arm64{a64.NewFile()}
	x.addMul()
	a.addMul()
	x.Write("rsa/internal/bignum/row_amd64.s")
	a.Write("rsa/internal/bignum/row_arm64.s")
}
