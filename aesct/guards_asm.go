//go:build (386 || amd64 || arm64) && !purego

package aesct

// These guards stand before the kernels, which check nothing. No input can make one
// panic. They let gen/prove see that each call keeps its kernel's contract.

const errContract = "aesct: internal error: a call breaks a kernel's contract"

func checkedKey(key []byte) []byte {
	if n := len(key); n != 16 && n != 24 && n != 32 {
		panic(errContract)
	}
	return key
}

func checkedRounds(rounds int) int {
	if rounds != 10 && rounds != 14 && rounds != 12 {
		panic(errContract)
	}
	return rounds
}

func checkBlocks(dst, src []byte) {
	if len(src)%BlockSize != 0 || len(dst) < len(src) {
		panic(errContract)
	}
}
