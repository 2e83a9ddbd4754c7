package main

import (
	"crypto"

	_ "golang.org/x/crypto/blake2b"
	_ "golang.org/x/crypto/blake2s"
)

func init() { register(blake2Vectors) }

func blake2Vectors() {
	writeHashSweeps("blake2s", crypto.BLAKE2s_256, true)
	writeHashSweeps("blake2b", crypto.BLAKE2b_512, true)
}
