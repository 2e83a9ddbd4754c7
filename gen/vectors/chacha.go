package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"

	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/chacha20poly1305"
)

func init() { register(chachaVectors) }

func chachaVectors() {
	writeSet("chacha8-lengths", func(s *set) { originalChaChaSweeps(s, 8) })
	writeSet("chacha12-lengths", func(s *set) { originalChaChaSweeps(s, 12) })
	writeSet("chacha20-lengths", func(s *set) {
		chachaSweeps(s)
		originalChaChaSweeps(s, 20)
	})
	writeSet("chacha20-poly1305", func(s *set) {
		newChaChaPoly(s).addForgeries(s)
		chachaPolyCarries(s)
	})
	writeSet("chacha20-poly1305-lengths", func(s *set) { newChaChaPoly(s).addBulk(s, "random key") })
	writeSet("xchacha20-poly1305-lengths", func(s *set) {
		key := s.bytes(32)
		aead := keyedAEAD{must(chacha20poly1305.NewX(key)), key, s.bytes(24), 16}
		aead.addSweep(s, "random key", sweep{from: 0, to: 1100, step: 47}, "plaintext", 13)
	})
}

func chachaXOR(key, nonce []byte, counter uint32, input []byte) []byte {
	stream := must(chacha20.NewUnauthenticatedCipher(key, nonce))
	stream.SetCounter(counter)
	out := make([]byte, len(input))
	stream.XORKeyStream(out, input)
	return out
}

func chachaSweeps(s *set) {
	add := func(src string, nonceSize int, counter uint32, w sweep) {
		key, nonce := s.bytes(32), s.bytes(nonceSize)
		s.addSweep(src, w, func(input []byte) []byte { return chachaXOR(key, nonce, counter, input) },
			hexField("key", key), hexField("nonce", nonce), plainField("counter", counter))
	}
	for _, w := range bulkSweeps {
		add("random key", 12, 0, w)
	}
	add("XChaCha20", 24, 1, sweep{from: 0, to: 1100, step: 47})
	add("counter passes 2^31", 12, 1<<31-5, sweep{from: 321, to: 1100, step: 47})
	for _, blocks := range []int{1, 2, 3, 4, 7, 8, 15, 16, 17} {
		add("the keystream's last block", 12, -uint32(blocks), sweep{from: 64*blocks - 59, to: 64 * blocks, step: 59})
	}
}

func newChaChaPoly(s *set) keyedAEAD {
	key := s.bytes(32)
	return keyedAEAD{must(chacha20poly1305.New(key)), key, s.bytes(12), 16}
}

// chachaPolyCarries chooses ciphertexts that strain the AEAD's own Poly1305,
// which a stitched kernel does not share with the plain one.
func chachaPolyCarries(s *set) {
	aead := newChaChaPoly(s)
	aead.addMessage(s, "ciphertext of all ones", chachaXOR(aead.key, aead.nonce, 1, bytes.Repeat([]byte{0xff}, 592)), nil)

	// RFC 8439, section 2.8: the lengths follow the ciphertext.
	lengths := binary.LittleEndian.AppendUint64(make([]byte, 8), 32)
	for _, target := range poly1305Targets() {
		for {
			aead, first := newChaChaPoly(s), s.bytes(16)
			key := chachaXOR(aead.key, aead.nonce, 0, make([]byte, 32))
			if second, ok := steerPoly1305(key, first, lengths, target.value); ok {
				plaintext := chachaXOR(aead.key, aead.nonce, 1, slices.Concat(first, second))
				aead.addMessage(s, fmt.Sprintf("accumulator ends at %s", target.name), plaintext, nil)
				break
			}
		}
	}
}
