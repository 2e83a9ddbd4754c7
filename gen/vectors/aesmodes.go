package main

import (
	"crypto/aes"
	"crypto/cipher"
	"fmt"
)

func init() { register(aesModeVectors) }

func aesModeVectors() {
	writeSet("aes-ctr-lengths", ctrModeSweeps)
	writeSet("aes-cbc-lengths", cbcSweeps)
}

func ctrModeSweeps(s *set) {
	add := func(src string, key, iv []byte, w sweep) {
		block := must(aes.NewCipher(key))
		s.addSweep(src, w, func(input []byte) []byte {
			cipher.NewCTR(block, iv).XORKeyStream(input, input)
			return input
		}, hexField("key", key), hexField("iv", iv))
	}
	for i, w := range bulkSweeps {
		size := 16 + 8*(i%3)
		add(fmt.Sprintf("AES-%d", 8*size), s.bytes(size), s.bytes(16), w)
	}

	// The carry falls in each lane of the widest vector, and then at the
	// edges of a wide loop's first two turns.
	for _, width := range []int{4, 8, 16} {
		for _, block := range []int{1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 33, 62} {
			iv := s.bytes(16 - width)
			for range width - 1 {
				iv = append(iv, 0xff)
			}
			add(fmt.Sprintf("carry out of %d bits at block %d", 8*width, block),
				s.bytes(16), append(iv, byte(-block)), sweep{from: 16*block + 1, to: 1100, step: 528})
		}
	}
}

func cbcSweeps(s *set) {
	add := func(op string, keySize int, w sweep) {
		create := cipher.NewCBCEncrypter
		if op == "decrypt" {
			create = cipher.NewCBCDecrypter
		}
		key, iv := s.bytes(keySize), s.bytes(16)
		block := must(aes.NewCipher(key))
		s.addSweep(fmt.Sprintf("AES-%d", 8*keySize), w, func(input []byte) []byte {
			create(block, iv).CryptBlocks(input, input)
			return input
		}, plainField("op", op), hexField("key", key), hexField("iv", iv))
	}
	for _, size := range []int{16, 24, 32} {
		add("encrypt", size, sweep{from: 0, to: 144, step: 16})
		add("decrypt", size, sweep{from: 0, to: 1088, step: 16})
	}
	// Longer than one call to a kernel.
	for _, op := range []string{"encrypt", "decrypt"} {
		add(op, 16, sweep{from: 1<<16 + 48, to: 1<<16 + 48, step: 16})
	}
}
