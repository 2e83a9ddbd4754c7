//go:build (amd64 || arm64 || 386) && !purego

package salsa20

// checkChunk holds a call to the contract of the kernels, which check nothing.
func checkChunk(dst, src []byte, rounds int) {
	if len(dst) < len(src) || rounds != 20 && rounds != 12 && rounds != 8 {
		panic("salsa20: internal error: a call breaks a kernel's contract")
	}
}
