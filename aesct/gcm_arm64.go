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
	switch eor3 := g.kernel == backend.ARMSHA3; {
	case eor3 && op == sealing:
		sealEOR3(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
	case eor3:
		openEOR3(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
	case op == sealing:
		sealPMULL(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
	default:
		openPMULL(g.keys, rounds, g.powers, s, dst, src, aad, done, aadTotal)
	}
}

//go:noescape
func sealPMULL(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func openPMULL(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sealEOR3(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func openEOR3(keys *roundKeys, rounds int, table *ghash.Powers, s *gcmState, dst, src, aad []byte, done, aadTotal uint64)
