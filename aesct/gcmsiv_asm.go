//go:build (amd64 || arm64) && !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
)

// Each architecture has three methods of gcmSIV that run its kernels.
//
// deriveKernel is deriveKeys. It also sets s.nonce.
//
// hashChunk runs a tag kernel when sealing and an open kernel when opening. It
// goes on from s.hash after done bytes of text, a multiple of buffer.Chunk. It
// hashes aad and then the plaintext: src when sealing, and when opening dst,
// which it first fills as cryptChunk would. Then s.tag is the tag of a message
// that ends here and has aadTotal bytes of additional data. If src is a full
// chunk, s.hash is ready for the next.
//
// cryptChunk XORs src with the keystream that follows done bytes, into dst.
//
// The last two are not inlined because their stack checks are where the
// goroutine yields to the garbage collector.

func (g *gcmSIV) crypt(op operation, s *sivState, nonce *[sivNonceSize]byte, dst, src, aad []byte) {
	if !fuses(g.kernel) {
		g.cryptReference(ct.NoDump{}, op, s, nonce, dst, src, aad)
		ct.ScrubHuge()
	} else {
		g.cryptKernel(op, s, nonce, dst, src, aad)
	}
}

// cryptKernel is cryptReference, feeding the kernels a chunk at a time.
func (g *gcmSIV) cryptKernel(op operation, s *sivState, nonce *[sivNonceSize]byte, dst, src, aad []byte) {
	// As one struct these would be zeroed by REP STOS, which is slow to start.
	var derived sivKeys
	var keys roundKeys
	var powers ghash.Powers
	g.deriveKernel(s, &derived, nonce)
	blocks := blockCount(len(aad)) + blockCount(len(src)) + 1
	powers.InitPOLYVAL(g.kernel, derived.authentication(), blocks)
	expandKernel(&keys, checkedKey(derived.encryption(g.keySize)))

	aadTotal := uint64(len(aad))
	if len(aad) > buffer.Chunk {
		powers.Absorb(g.kernel, ghash.POLYVAL, &s.hash, aad)
		aad = nil
	}
	for done := 0; ; done += buffer.Chunk {
		end := done + min(len(src)-done, buffer.Chunk)
		g.hashChunk(op, &keys, &powers, s, dst[done:end], src[done:end], aad, uint64(done), aadTotal)
		if end == len(src) {
			break
		}
		aad = nil
	}
	if op == sealing {
		s.counter = s.tag
		for done := 0; done < len(src); done += buffer.Chunk {
			end := done + min(len(src)-done, buffer.Chunk)
			g.cryptChunk(&keys, s, dst[done:end], src[done:end], uint64(done))
		}
	}
	// The kernels keep nothing on the stack, so these are the only copies.
	clear(derived[:])
	clear(keys[:])
	powers.Wipe(blocks)
}

// sivRounds is checkedRounds for GCM-SIV, which has no 192-bit keys.
func sivRounds(rounds int) int {
	if rounds != 10 && rounds != 14 {
		panic(errContract)
	}
	return rounds
}
