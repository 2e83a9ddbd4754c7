//go:build (amd64 || arm64) && !purego

package keccak

// checkedOutput returns out, if a kernel for so many streams may fill it in this way.
// The kernels check nothing.
func checkedOutput(out []byte, streams, stride, blocks, rate int) []byte {
	if rate != Rate128 && rate != Rate256 || blocks < 1 || blocks > chunkBlocks || stride < 0 || stride > 1<<40 ||
		len(out) < (streams-1)*stride+blocks*rate {
		panic("keccak: internal error: a call breaks a kernel's contract")
	}
	return out
}
