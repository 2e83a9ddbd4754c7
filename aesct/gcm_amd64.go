//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
)

// chunk runs a kernel. Its contract is in gcm_asm.go.
//
//go:noinline
func (g *fusedGCM) chunk(op operation, s *gcmState, dst, src, aad []byte, done, aadTotal uint64) {
	checkChunk(dst, src, aad)
	rounds := checkedRounds(int(g.rounds))
	switch g.kernel {
	case backend.AVX512:
		if op == sealing {
			sealAVX512(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
		} else {
			openAVX512(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
		}
	case backend.AVX2:
		if op == sealing {
			sealAVX2(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
		} else {
			openAVX2(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
		}
	default:
		if op == sealing {
			sealSSE(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
		} else {
			openSSE(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
		}
	}
}

//go:noescape
func sealSSE(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func openSSE(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sealAVX2(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func openAVX2(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sealAVX512(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func openAVX512(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)
