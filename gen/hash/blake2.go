package main

import (
	"bytes"
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// A blake2 is one of the two functions of RFC 7693.
//
// Each kernel takes the state (eight words of hash, then two of counter), one or
// more whole blocks, the number of bytes that each counts for, and the flag f.
type blake2 struct {
	name      string
	primitive *backend.Primitive
	word      int // bytes
	rounds    int
	rotations [2][2]int // to the right, of d and b in each half of G
}

func writeBLAKE2() {
	amd64, arm64 := x86.NewFile(), a64.NewFile()
	plain := bytes.NewBufferString("package blake2\n\nimport (\n\"github.com/ctcrypto/ctcrypto/internal/ct\"\n)\n")
	for _, b := range []blake2{
		{"blake2s", backend.BLAKE2s, 4, 10, [2][2]int{{16, 12}, {8, 7}}},
		{"blake2b", backend.BLAKE2b, 8, 12, [2][2]int{{32, 24}, {16, 63}}},
	} {
		b.unrolled(plain)
		amd64.Func(b.name+"Scalar", b.primitive.Needs(backend.Scalar), b.signature())
		b.scalar(amd64)
		amd64.Func(b.name+"AVX2", b.primitive.Needs(backend.AVX2), b.signature())
		b.vector(amd64)
		amd64.Func(b.name+"AVX512", b.primitive.Needs(backend.AVX512), b.signature())
		b.vector(amd64)
		arm64.Func(b.name+"Scalar", b.primitive.Needs(backend.ARMScalar), b.signature())
		b.armScalar(arm64)
	}
	output.WriteGo("internal/hashes/blake2/unrolled.go", plain.Bytes())
	amd64.Write("internal/hashes/blake2/compress_amd64.s")
	arm64.Write("internal/hashes/blake2/compress_arm64.s")
}

func (b blake2) signature() string {
	return fmt.Sprintf("func(s *[10]uint%d, p []byte, step, last uint%[1]d)", 8*b.word)
}

// sized returns the one of two names that suits the size of a word.
func (b blake2) sized(narrow, wide string) string {
	if b.word == 4 {
		return narrow
	}
	return wide
}

// iv returns a word of the initialization vector (section 2.6).
func (b blake2) iv(i int) uint64 {
	return [8]uint64{
		0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
		0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179,
	}[i] >> (64 - 8*b.word)
}

// blake2Sigma is the order in which each round takes the message (section 2.7).
var blake2Sigma = [10][16]int{
	{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
	{14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
	{11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
	{7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
	{9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
	{2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
	{12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
	{13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
	{6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
	{10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0},
}

// A mixing is one call of G: the indexes of its four words of the working vector,
// and the offsets in the block of the word that each half adds.
type mixing struct {
	a, b, c, d int
	message    [2]int
}

// layers returns the calls of G in groups of four that are independent: the
// columns and then the diagonals of each round (section 3.2).
func (b blake2) layers() [][4]mixing {
	layers := make([][4]mixing, 2*b.rounds)
	for n := range layers {
		slant, order := n%2, blake2Sigma[n/2%len(blake2Sigma)][8*(n%2):]
		for i := range 4 {
			at := func(row int) int { return 4*row + (i+row*slant)%4 }
			layers[n][i] = mixing{at(0), at(1), at(2), at(3), [2]int{b.word * order[2*i], b.word * order[2*i+1]}}
		}
	}
	return layers
}

func layerName(n int) string {
	return fmt.Sprintf("Round %d, %s", n/2, [2]string{"columns", "diagonals"}[n%2])
}
