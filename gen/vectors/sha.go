package main

import (
	"crypto"
	_ "crypto/sha1"
	_ "crypto/sha256"
	_ "crypto/sha512"
)

func init() { register(shaVectors) }

func shaVectors() {
	writeHashSweeps("sha1", crypto.SHA1, true)
	writeHashSweeps("sha224", crypto.SHA224, false)
	writeHashSweeps("sha256", crypto.SHA256, true)
	writeHashSweeps("sha384", crypto.SHA384, false)
	writeHashSweeps("sha512", crypto.SHA512, true)
	writeHashSweeps("sha512-224", crypto.SHA512_224, false)
	writeHashSweeps("sha512-256", crypto.SHA512_256, false)
}

// writeHashSweeps puts the padding at every place in a block. With bulk, which
// one hash for each kernel needs, it adds each count of blocks to 17, words of
// all ones, and an input that is cut into chunks.
func writeHashSweeps(name string, function crypto.Hash, bulk bool) {
	oracle := func(input []byte) []byte {
		h := function.New()
		h.Write(input)
		return h.Sum(nil)
	}
	block := function.New().BlockSize()
	writeSet(name+"-lengths", func(s *set) {
		s.addSweep("padding", sweep{from: 0, to: block + 1, step: 1}, oracle)
		s.addSweep("a few blocks", sweep{from: 2*block - 1, to: 2*block + 1, step: 1}, oracle)
		if bulk {
			s.addSweep("many blocks", sweep{from: 3 * (block + 1), to: 17 * (block + 1), step: block + 1}, oracle)
			s.addSweep("two chunks", sweep{from: 1<<16 + 1041, to: 1<<16 + 1041, step: 1}, oracle)
			s.addSweep("all ones", sweep{from: block, to: 4 * block, step: block, ones: true}, oracle)
		}
	})
}
