package main

import (
	"crypto/cipher"
	"crypto/subtle"
	"fmt"
	"slices"
)

func init() { register(hcVectors) }

// Go has no HC, so these answers come from hc_oracle.go, which shares no code with
// estream/hc.
func hcVectors() {
	writeSet("hc128", func(s *set) {
		hcTurns(s, 16, 2048, func(key, nonce []byte) cipher.Stream { return newHC128(key, nonce) })
	})
	writeSet("hc256", func(s *set) {
		hcTurns(s, 32, 4096, func(key, nonce []byte) cipher.Stream { return newHC256(key, nonce) })
	})
}

// hcTurns adds keystreams that pass from each table to the other twice.
func hcTurns(s *set, keySize, tableBytes int, oracle func(key, nonce []byte) cipher.Stream) {
	add := func(src string, key, nonce []byte) {
		keystream, digest := make([]byte, 4*tableBytes+64), make([]byte, 64)
		oracle(key, nonce).XORKeyStream(keystream, keystream)
		for block := range slices.Chunk(keystream, 64) {
			subtle.XORBytes(digest, digest, block)
		}
		excerpt := func(at int) string {
			return fmt.Sprintf("{%s,%s}", plainField("offset", at), hexField("keystream", keystream[at:at+64]))
		}
		s.add(src+", across both tables", hexField("key", key), hexField("nonce", nonce),
			field(fmt.Sprintf(`"chunks":[%s,%s]`, excerpt(tableBytes-32), excerpt(2*tableBytes-32))),
			plainField("stream_len", len(keystream)), hexField("xor_digest", digest))
	}
	add("random key", s.bytes(keySize), s.bytes(keySize))
	ones := slices.Repeat([]byte{0xff}, keySize)
	add("key and nonce of all ones", ones, ones)
}
