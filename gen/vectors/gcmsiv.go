package main

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"log"
	"math/big"
	"slices"
)

func init() { register(gcmSIVVectors) }

func gcmSIVVectors() {
	writeSet("polyval-lengths", func(s *set) {
		add := func(src string, key []byte, w sweep) {
			s.addSweep(src, w, func(msg []byte) []byte { return polyval(key, msg) }, hexField("key", key))
		}
		add("random key", s.bytes(16), sweep{from: 0, to: 1100, step: 16})
		add("random key", s.bytes(16), sweep{from: 1<<16 + 16, to: 1<<16 + 16, step: 16})
		add("all ones", bytes.Repeat([]byte{0xff}, 16), sweep{from: 16, to: 560, step: 16, ones: true})
	})
	writeSet("aes-gcm-siv", func(s *set) {
		newGCMSIV(s.bytes(16), s.bytes(12)).addForgeries(s)
		// The counter is zero in each lane of a vector, and in the next vector.
		for block := range uint32(5) {
			key, nonce, plaintext := s.bytes(32), s.bytes(12), s.bytes(16*int(block)+17)
			aad := gcmSIV(key).aadThatWraps(nonce, plaintext, block+1)
			newGCMSIV(key, nonce).addMessage(s, fmt.Sprintf("counter wraps at block %d", block+1), plaintext, aad)
		}
	})
	writeSet("aes-gcm-siv-lengths", func(s *set) {
		newGCMSIV(s.bytes(16), s.bytes(12)).addBulk(s, "AES-128")
		newGCMSIV(s.bytes(32), s.bytes(12)).addSweep(s, "AES-256", sweep{from: 0, to: 1700, step: 47}, "plaintext", 13)
	})
}

// reverseBlocks pads b with zeros to whole blocks, and reverses each.
func reverseBlocks(b []byte) []byte {
	b = slices.Concat(b, make([]byte, -len(b)&15))
	for block := range slices.Chunk(b, 16) {
		slices.Reverse(block)
	}
	return b
}

// polyvalKey returns the GHASH key for a POLYVAL key (RFC 8452, appendix A).
func polyvalKey(key []byte) *big.Int {
	x := new(big.Int).Lsh(big.NewInt(1), 126)
	return gfMul(x, new(big.Int).SetBytes(reverseBlocks(key)))
}

func polyval(key []byte, parts ...[]byte) []byte {
	var blocks []byte
	for _, part := range parts {
		blocks = append(blocks, reverseBlocks(part)...)
	}
	return reverseBlocks(ghash(polyvalKey(key).FillBytes(make([]byte, 16)), blocks))
}

func newGCMSIV(key, nonce []byte) keyedAEAD { return keyedAEAD{gcmSIV(key), key, nonce, 16} }

// A gcmSIV is a key of RFC 8452, which the standard library lacks. It only seals.
type gcmSIV []byte

func (gcmSIV) NonceSize() int { return 12 }

func (gcmSIV) Overhead() int { return 16 }

func (gcmSIV) Open(_, _, _, _ []byte) ([]byte, error) { panic("the oracle only seals") }

// start returns a message's two keys, and its hash XORed with the nonce.
func (key gcmSIV) start(nonce, plaintext, aad []byte) (h []byte, c cipher.Block, sum []byte) {
	var keys []byte
	for i := range byte(6) {
		block := slices.Concat([]byte{i, 0, 0, 0}, nonce)
		must(aes.NewCipher(key)).Encrypt(block, block)
		keys = append(keys, block[:8]...)
	}
	lengths := binary.LittleEndian.AppendUint64(nil, 8*uint64(len(aad)))
	lengths = binary.LittleEndian.AppendUint64(lengths, 8*uint64(len(plaintext)))
	sum = polyval(keys[:16], aad, plaintext, lengths)
	subtle.XORBytes(sum, sum, nonce)
	return keys[:16], must(aes.NewCipher(keys[16:][:len(key)])), sum
}

func (key gcmSIV) Seal(dst, nonce, plaintext, aad []byte) []byte {
	_, c, tag := key.start(nonce, plaintext, aad)
	tag[15] &= 0x7f
	c.Encrypt(tag, tag)
	for i := 0; i < len(plaintext); i += 16 {
		block := slices.Clone(tag)
		binary.LittleEndian.PutUint32(block, binary.LittleEndian.Uint32(tag)+uint32(i/16))
		block[15] |= 0x80
		c.Encrypt(block, block)
		dst = append(dst, block[:subtle.XORBytes(block, block, plaintext[i:])]...)
	}
	return append(dst, tag...)
}

// aadThatWraps returns a block of additional data with which the given block of
// plaintext, from 0, has a counter of zero. It decrypts a tag to get the hash,
// which is linear in that block.
func (key gcmSIV) aadThatWraps(nonce, plaintext []byte, block uint32) []byte {
	h, c, sum := key.start(nonce, plaintext, make([]byte, 16))
	tag, want := bytes.Repeat([]byte{0xff}, 16), make([]byte, 16)
	binary.LittleEndian.PutUint32(tag, -block)
	for c.Decrypt(want, tag); want[15] >= 0x80; c.Decrypt(want, tag) {
		tag[14]--
	}
	subtle.XORBytes(sum, sum, want)
	x, inverse := new(big.Int).SetBytes(reverseBlocks(sum)), gfInverse(polyvalKey(h))
	for range (len(plaintext)+15)/16 + 2 {
		x = gfMul(x, inverse)
	}
	aad := reverseBlocks(x.FillBytes(make([]byte, 16)))
	if !bytes.HasSuffix(key.Seal(nil, nonce, plaintext, aad), tag) {
		log.Fatalf("the counter does not wrap at block %d", block)
	}
	return aad
}
