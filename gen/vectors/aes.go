package main

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"fmt"
	"log"
	"math/big"
)

func init() { register(aesVectors) }

func aesVectors() {
	writeSet("aes-ecb", ecbEdges)
	writeSet("aes-gcm", func(s *set) {
		newGCM(s.bytes(16), s.bytes(12), 16).addForgeries(s)
		newGCM(s.bytes(32), s.bytes(12), 12).addForgeries(s)
	})
	writeSet("aes-gcm-lengths", gcmSweeps)
}

func ecbEdges(s *set) {
	add := func(src string, key, plaintext []byte) {
		block, ciphertext := must(aes.NewCipher(key)), make([]byte, len(plaintext))
		for i := 0; i < len(plaintext); i += aes.BlockSize {
			block.Encrypt(ciphertext[i:], plaintext[i:])
		}
		s.add(src, hexField("key", key), hexField("plaintext", plaintext), hexField("ciphertext", ciphertext))
	}
	everyByte := make([]byte, 256)
	for i := range everyByte {
		everyByte[i] = byte(i)
	}
	add("every S-box input in the first round", make([]byte, 16), everyByte)
	for _, size := range []int{16, 24, 32} {
		ones := bytes.Repeat([]byte{0xff}, size)
		add(fmt.Sprintf("AES-%d, all ones", 8*size), ones, ones[:16])
		add(fmt.Sprintf("AES-%d, random", 8*size), s.bytes(size), s.bytes(32))
	}
}

func newGCM(key, nonce []byte, tagLen int) keyedAEAD {
	oracle := must(cipher.NewGCMWithNonceSize(must(aes.NewCipher(key)), len(nonce)))
	return keyedAEAD{oracle, key, nonce, tagLen}
}

func gcmSweeps(s *set) {
	for _, size := range []int{16, 24, 32} {
		newGCM(s.bytes(size), s.bytes(12), 16).addBulk(s, fmt.Sprintf("AES-%d", 8*size))
	}
	short := sweep{from: 0, to: 300, step: 15}
	for tagLen := 12; tagLen < 16; tagLen++ {
		newGCM(s.bytes(16), s.bytes(12), tagLen).addSweep(s, fmt.Sprintf("%d-byte tag", tagLen), short, "plaintext", 1)
	}
	for _, n := range []int{1, 11, 13, 16, 17, 129} {
		newGCM(s.bytes(16), s.bytes(n), 16).addSweep(s, fmt.Sprintf("%d-byte nonce", n), short, "plaintext", 1)
	}
	long := sweep{from: 1<<20 + 1, to: 1<<20 + 1, step: 1}
	newGCM(s.bytes(16), s.bytes(12), 16).addSweep(s, "counter carries into its third byte", long, "plaintext", 13)

	// The wrap falls in each of 16 lanes, then in later turns of a wide loop.
	for _, block := range []uint32{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 31, 33, 62} {
		key := s.bytes(16)
		gcm := newGCM(key, nonceThatWraps(key, s.bytes(12), block), 16)
		w := sweep{from: 16*int(block) + 1, to: 1700, step: 271}
		gcm.addSweep(s, fmt.Sprintf("counter wraps at block %d", block), w, "plaintext", 0)
	}
}

// nonceThatWraps returns the 16-byte nonce N under which the given block of
// plaintext, from 0, has the counter block prefix || 00000000. By SP 800-38D,
// section 7.1, J0 = (N·H + L)·H, where L encodes N's length.
func nonceThatWraps(key, prefix []byte, block uint32) []byte {
	encrypt := must(aes.NewCipher(key)).Encrypt
	h := make([]byte, 16)
	encrypt(h, h)
	inverse := gfInverse(new(big.Int).SetBytes(h))

	n := new(big.Int).SetBytes(binary.BigEndian.AppendUint32(bytes.Clone(prefix), ^block))
	n = gfMul(n, inverse)
	n = gfMul(n.Xor(n, big.NewInt(128)), inverse)
	nonce := n.FillBytes(make([]byte, 16))

	want := append(bytes.Clone(prefix), 0, 0, 0, 0)
	encrypt(want, want)
	keystream := newGCM(key, nonce, 0).seal(make([]byte, 16*(block+1)), nil)
	if !bytes.HasSuffix(keystream, want) {
		log.Fatalf("the counter does not wrap at block %d", block)
	}
	return nonce
}
