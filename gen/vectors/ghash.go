package main

import (
	"bytes"
	"math/big"
	"slices"
)

func init() { register(ghashVectors) }

func ghashVectors() {
	writeSet("ghash-lengths", func(s *set) {
		add := func(src string, key []byte, w sweep) {
			s.addSweep(src, w, func(msg []byte) []byte { return ghash(key, msg) }, hexField("key", key))
		}
		add("random key", s.bytes(16), sweep{from: 0, to: 1100, step: 16})
		add("random key", s.bytes(16), sweep{from: 1<<16 + 16, to: 1<<16 + 16, step: 16})
		// These give an integer multiplication the most carries to contain.
		add("all ones", bytes.Repeat([]byte{0xff}, 16), sweep{from: 16, to: 560, step: 16, ones: true})
		add("key x^127", append(make([]byte, 15), 1), sweep{from: 16, to: 560, step: 16})
	})
}

// ghash is algorithm 2 of SP 800-38D.
func ghash(key, blocks []byte) []byte {
	h, y := new(big.Int).SetBytes(key), new(big.Int)
	for block := range slices.Chunk(blocks, 16) {
		y = gfMul(y.Xor(y, new(big.Int).SetBytes(block)), h)
	}
	return y.FillBytes(make([]byte, 16))
}

// gfMul is algorithm 1 of SP 800-38D, on blocks read as big-endian integers.
func gfMul(x, y *big.Int) *big.Int {
	r := new(big.Int).Lsh(big.NewInt(0xe1), 120)
	z, v := new(big.Int), new(big.Int).Set(y)
	for i := 127; i >= 0; i-- {
		if x.Bit(i) == 1 {
			z.Xor(z, v)
		}
		carry := v.Bit(0)
		if v.Rsh(v, 1); carry == 1 {
			v.Xor(v, r)
		}
	}
	return z
}

// gfInverse returns x^(2^128 - 2), the product of x^2, x^4, ..., x^(2^127).
func gfInverse(x *big.Int) *big.Int {
	product := new(big.Int).Lsh(big.NewInt(1), 127) // the field's 1
	for range 127 {
		x = gfMul(x, x)
		product = gfMul(product, x)
	}
	return product
}
