//go:build (amd64 || arm64) && !purego

package chacha20poly1305

import (
	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/poly"
)

// maxKernelAAD is the most additional data that a stitched kernel hashes
// itself. More is worth a call to Poly1305's own kernels.
const maxKernelAAD = 1024

// fitsOneCall reports whether a stitched kernel should do all of m.
func (m *message) fitsOneCall() bool {
	return len(m.src) <= buffer.Chunk && len(m.aad) <= maxKernelAAD
}

// inPieces is cryptReference with a call to a stitched kernel for each chunk.
func (m *message) inPieces(kernel backend.Kernel, key *[KeySize]byte, nonce *[NonceSize]byte, tag *[Overhead]byte) {
	nonce = new(*nonce) // the output may overwrite the caller's
	var mac poly.State
	var block [chacha.BlockSize]byte
	m.begin(backend.ChaCha20.Select(), &mac, block[:], key, nonce)
	for done := 0; done < len(m.src); done += buffer.Chunk {
		end := min(done+buffer.Chunk, len(m.src))
		piece := message{open: m.open, dst: m.dst[done:end], src: m.src[done:end]}
		piece.stitched(kernel, &mac, nil, key, nonce, uint32(1+done/chacha.BlockSize))
		ct.ScrubLarge()
	}
	m.finish(&mac, tag)
	mac = poly.State{}
	clear(block[:32])
}

// checkStitched holds a call to the contract of the kernels, which check nothing.
func checkStitched(dst, src, aad []byte, counter uint32) {
	if len(dst) < len(src) || len(src) > buffer.Chunk || len(aad) > maxKernelAAD || counter != 0 && len(src) == 0 {
		panic("chacha20poly1305: internal error: a call breaks a kernel's contract")
	}
}
