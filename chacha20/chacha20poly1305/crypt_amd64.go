//go:build !purego

package chacha20poly1305

import (
	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/poly"
)

// maxHead is the text that fits beside the Poly1305 key in two sets of
// AVX-512 rows, which take little longer than the key alone.
const maxHead = 7 * chacha.BlockSize

// maxStitched returns the longest text for which one pass beats two with IFMA.
// Two passes make the key in a batch of its own, and so suffer more from latency.
func maxStitched() int {
	if cpu.Has(cpu.Latency2) {
		return 1152 // measured on Zen 5
	}
	return maxHead
}

func (m *message) crypt(key *[KeySize]byte, nonce *[NonceSize]byte, tag *[Overhead]byte) {
	kernel := backend.ChaCha20Poly1305.Select()
	switch {
	case kernel == backend.Portable, kernel == backend.ChaChaPolySSE2:
		m.cryptGeneric(key, nonce, tag)
	case kernel == backend.ChaChaPolyIFMA && len(m.src) > maxStitched():
		// Making the odd blocks with the key can spare the rest a short batch.
		const batch = 16 * chacha.BlockSize
		head := (min(len(m.src)%batch, maxHead) + chacha.BlockSize - 1) &^ (chacha.BlockSize - 1)
		var first [chacha.BlockSize + maxHead]byte
		m.twoPasses(first[:chacha.BlockSize+head], key, nonce, tag)
	case m.fitsOneCall():
		m.stitched(kernel, nil, tag, key, nonce, 0)
	default:
		m.inPieces(kernel, key, nonce, tag)
	}
}

// stitched encrypts or decrypts m and hashes the ciphertext, in one pass that
// starts at block number counter.
//
// With counter 0 it is a twin of cryptGeneric, and ignores mac. Otherwise m is
// a piece of a message, and not empty: it adds the ciphertext to mac as Padded
// would, and ignores the tag and the additional data. Either way it reads the
// nonce before it writes anything.
func (m *message) stitched(kernel cpu.Features, mac *poly.State, tag *[Overhead]byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32) {
	switch kernel {
	case backend.ChaChaPolyIFMA, backend.ChaChaPolyAVX512:
		stitchedAVX512(m.open, mac, tag, m.dst, m.src, m.aad, key, nonce, counter)
	case backend.ChaChaPolyAVX2:
		stitchedAVX2(m.open, mac, tag, m.dst, m.src, m.aad, key, nonce, counter)
	default:
		stitchedSSSE3(m.open, mac, tag, m.dst, m.src, m.aad, key, nonce, counter)
	}
}

//go:noescape
func stitchedSSSE3(open bool, mac *poly.State, tag *[Overhead]byte, dst, src, aad []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32)

//go:noescape
func stitchedAVX2(open bool, mac *poly.State, tag *[Overhead]byte, dst, src, aad []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32)

//go:noescape
func stitchedAVX512(open bool, mac *poly.State, tag *[Overhead]byte, dst, src, aad []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32)
