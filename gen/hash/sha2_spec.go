package main

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// A spec holds all that tells SHA-256 from SHA-512 (FIPS 180-4, sections 4.1.2
// and 4.1.3).
type spec struct {
	name     string
	wordSize int // in bytes
	rounds   int

	sum0, sum1     [3]int // Σ0 and Σ1: three rotations to the right
	sigma0, sigma1 [3]int // σ0 and σ1: two rotations, then a shift
}

var (
	sha256 = spec{
		name: "256", wordSize: 4, rounds: 64,
		sum0: [3]int{2, 13, 22}, sum1: [3]int{6, 11, 25},
		sigma0: [3]int{7, 18, 3}, sigma1: [3]int{17, 19, 10},
	}
	sha512 = spec{
		name: "512", wordSize: 8, rounds: 80,
		sum0: [3]int{28, 34, 39}, sum1: [3]int{14, 18, 41},
		sigma0: [3]int{1, 8, 7}, sigma1: [3]int{19, 61, 6},
	}
)

func (s spec) wordBits() int  { return 8 * s.wordSize }
func (s spec) blockSize() int { return 16 * s.wordSize }

// constants returns K: the first bits of the fractional parts of the cube roots
// of the first primes (sections 4.2.2 and 4.2.3).
func (s spec) constants() []uint64 {
	var k []uint64
	for n := int64(2); len(k) < s.rounds; n++ {
		if p := big.NewInt(n); p.ProbablyPrime(0) { // exact below 2⁶⁴
			root := cubeRoot(p.Lsh(p, uint(3*s.wordBits())))
			k = append(k, root.Mod(root, new(big.Int).Lsh(big.NewInt(1), uint(s.wordBits()))).Uint64())
		}
	}
	return k
}

// cubeRoot returns the cube root of n, rounded down.
func cubeRoot(n *big.Int) *big.Int {
	root := new(big.Int)
	for bit := n.BitLen() / 3; bit >= 0; bit-- {
		root.SetBit(root, bit, 1)
		if new(big.Int).Exp(root, big.NewInt(3), nil).Cmp(n) > 0 {
			root.SetBit(root, bit, 0)
		}
	}
	return root
}

// writeConstants writes K for the reference.
func writeConstants(path string) {
	text := bytes.NewBufferString("package md\n")
	for _, s := range []spec{sha256, sha512} {
		fmt.Fprintf(text, "\n// k%s holds the round constants of SHA-%[1]s.\nvar k%[1]s = [%d]uint%d{", s.name, s.rounds, s.wordBits())
		for t, k := range s.constants() {
			if t*s.wordSize%32 == 0 {
				text.WriteByte('\n')
			}
			fmt.Fprintf(text, "%#0*x, ", 2*s.wordSize, k)
		}
		text.WriteString("\n}\n")
	}
	output.WriteGo(path, text.Bytes())
}

// constantBytes returns K as little-endian words.
func (s spec) constantBytes() (words []byte) {
	for _, k := range s.constants() {
		words = append(words, x86.Words(k)[:s.wordSize]...)
	}
	return words
}

// table returns K in memory, with each 16 bytes repeated in so many lanes.
func (s spec) table(f *x86.File, lanes int) operand.Mem {
	var data []byte
	for lane := range slices.Chunk(s.constantBytes(), 16) {
		data = append(data, bytes.Repeat(lane, lanes)...)
	}
	return f.Const(fmt.Sprintf("k%sx%d", s.name, lanes), data)
}

// byteSwap returns the shuffle that reverses the bytes of each word in a lane.
func (s spec) byteSwap(f *x86.File) operand.Mem {
	shuffle := make([]byte, 16)
	for i := range shuffle {
		shuffle[i] = byte(i ^ (s.wordSize - 1))
	}
	return f.Const("byteSwap"+s.name, shuffle)
}

// signature is that of every kernel that compresses blocks.
func (s spec) signature() string {
	return fmt.Sprintf("func(h *[8]uint%d, p []byte)", s.wordBits())
}
