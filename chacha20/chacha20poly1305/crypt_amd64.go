//go:build !purego

package chacha20poly1305

import (
	"github.com/ctcrypto/ctcrypto/chacha20/internal/chacha"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/poly"
)

// maxHead is the text that fits beside the Poly1305 key in two sets of
// AVX-512 rows, which take little longer than the key alone.
const maxHead = 7 * chacha.BlockSize

// Two passes make the key in a batch of its own, and so suffer more from latency.
// On Zen 5, one pass was measured to win up to this length.
const maxStitchedZen5 = 15 * chacha.BlockSize

// maxOneBatch is the text that one run of the rounds can make beside the key, in
// columns and rows together.
const maxOneBatch = 23 * chacha.BlockSize

func (m *message) crypt(key *[KeySize]byte, nonce *[NonceSize]byte, tag *[Overhead]byte) {
	kernel := backend.ChaCha20Poly1305.Select()
	switch {
	case kernel == backend.Reference, kernel == backend.SSE2:
		m.cryptReference(key, nonce, tag)
	case kernel == backend.IFMAZen5 && len(m.src) > maxStitchedZen5 && len(m.src) <= maxOneBatch:
		var first [chacha.BlockSize + maxOneBatch]byte
		m.twoPasses(first[:chacha.BlockSize+chacha.WholeBlocks(len(m.src))], key, nonce, tag)
	case kernel == backend.IFMA && len(m.src) > maxHead, kernel == backend.IFMAZen5 && len(m.src) > maxStitchedZen5:
		// Making the odd blocks with the key can spare the rest a short batch.
		const batch = 16 * chacha.BlockSize
		head := chacha.WholeBlocks(min(len(m.src)%batch, maxHead))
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
// With counter 0 it is a twin of cryptReference, and ignores mac. Otherwise m is
// a piece of a message, and not empty: it adds the ciphertext to mac as Padded
// would, and ignores the tag and the additional data. Either way it reads the
// nonce before it writes anything.
func (m *message) stitched(kernel backend.Kernel, mac *poly.State, tag *[Overhead]byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32) {
	dst, src, aad := m.dst, m.src, m.aad
	checkStitched(dst, src, aad, counter)
	switch kernel {
	case backend.IFMAZen5, backend.IFMA, backend.AVX512:
		stitchedAVX512(m.open, mac, tag, dst, src, aad, key, nonce, counter)
	case backend.AVX2:
		stitchedAVX2(m.open, mac, tag, dst, src, aad, key, nonce, counter)
	default:
		stitchedSSSE3(m.open, mac, tag, dst, src, aad, key, nonce, counter)
	}
}

//go:noescape
func stitchedSSSE3(open bool, mac *poly.State, tag *[Overhead]byte, dst, src, aad []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32)

//go:noescape
func stitchedAVX2(open bool, mac *poly.State, tag *[Overhead]byte, dst, src, aad []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32)

//go:noescape
func stitchedAVX512(open bool, mac *poly.State, tag *[Overhead]byte, dst, src, aad []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32)
