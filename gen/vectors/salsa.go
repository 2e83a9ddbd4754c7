package main

import (
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"slices"

	"golang.org/x/crypto/salsa20"

	//lint:ignore SA1019 Only this package takes a counter, so it is the oracle.
	"golang.org/x/crypto/salsa20/salsa"
)

func init() { register(salsaVectors) }

func salsaVectors() {
	writeSet("salsa20-lengths", func(s *set) {
		for _, w := range bulkSweeps {
			addSalsaSweep(s, salsa20Block, "random key", 0, w)
		}
		for before := uint64(1); before <= 16; before++ {
			addSalsaSweep(s, salsa20Block, "counter passes 2^32", 1<<32-before, sweep{from: 1085, to: 2048, step: 963})
		}
		for _, blocks := range []int{1, 2, 3, 4, 7, 8, 15, 16, 17} {
			w := sweep{from: 64*blocks - 59, to: 64 * blocks, step: 59}
			addSalsaSweep(s, salsa20Block, "the keystream's last block", -uint64(blocks), w)
		}
	})
	writeSet("salsa8-lengths", func(s *set) {
		addSalsaSweep(s, salsa8Block, "random key", 0, sweep{from: 0, to: 1100, step: 47})
	})
	writeSet("xsalsa20", func(s *set) {
		for _, n := range []int{0, 1, 63, 139, 300} {
			key, nonce, plaintext, ciphertext := s.bytes(32), s.bytes(24), s.bytes(n), make([]byte, n)
			salsa20.XORKeyStream(ciphertext, plaintext, nonce, (*[32]byte)(key))
			s.add(fmt.Sprintf("random key, %d bytes", n), hexField("key", key), hexField("nonce", nonce),
				plainField("counter", 0), hexField("plaintext", plaintext), hexField("ciphertext", ciphertext))
		}
	})
}

// A salsaBlock makes one block of keystream from a key, and a nonce and counter.
type salsaBlock func(key, input []byte) [64]byte

func salsa20Block(key, input []byte) (block [64]byte) {
	salsa.XORKeyStream(block[:], block[:], (*[16]byte)(input), (*[32]byte)(key))
	return block
}

func salsa8Block(key, input []byte) (block [64]byte) {
	sigma := salsa.Sigma[:]
	salsa.Core208(&block, (*[64]byte)(slices.Concat(sigma[:4], key[:16], sigma[4:8], input, sigma[8:12], key[16:], sigma[12:])))
	return block
}

func addSalsaSweep(s *set, block salsaBlock, src string, counter uint64, w sweep) {
	key, nonce := s.bytes(32), s.bytes(8)
	var keystream []byte
	for next := counter; len(keystream) < w.to; next++ {
		b := block(key, binary.LittleEndian.AppendUint64(slices.Clone(nonce), next))
		keystream = append(keystream, b[:]...)
	}
	s.addSweep(src, w, func(input []byte) []byte { return input[:subtle.XORBytes(input, input, keystream)] },
		hexField("key", key), hexField("nonce", nonce), field(fmt.Sprintf(`"counter":%d`, counter)))
}
