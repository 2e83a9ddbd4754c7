// Command hash generates the kernels and constants of internal/hashes: those of
// SHA-1, SHA-2, Keccak and BLAKE2, each from the files that start with its name.
package main

//go:generate go run .

func main() {
	writeSHA1()
	writeSHA2()
	writeKeccak()
	writeBLAKE2()
}
