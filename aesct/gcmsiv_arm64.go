//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
)

// The contracts of these three are in gcmsiv_asm.go.

func (g *gcmSIV) deriveKernel(s *sivState, derived *sivKeys, nonce *[sivNonceSize]byte) {
	sivDerivePMULL(&g.aes.keys, sivRounds(g.aes.rounds), s, derived, nonce)
}

//go:noinline
func (g *gcmSIV) hashChunk(op operation, keys *roundKeys, powers *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64) {
	rounds := sivRounds(g.aes.rounds)
	switch eor3 := g.kernel == backend.ARMSHA3; {
	case eor3 && op == sealing:
		sivTagEOR3(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
	case eor3:
		sivOpenEOR3(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
	case op == sealing:
		sivTagPMULL(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
	default:
		sivOpenPMULL(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
	}
}

//go:noinline
func (g *gcmSIV) cryptChunk(keys *roundKeys, s *sivState, dst, src []byte, done uint64) {
	rounds := sivRounds(g.aes.rounds)
	if g.kernel == backend.ARMSHA3 {
		sivCryptEOR3(keys, rounds, s, dst, src, done)
	} else {
		sivCryptPMULL(keys, rounds, s, dst, src, done)
	}
}

//go:noescape
func sivDerivePMULL(keys *roundKeys, rounds int, s *sivState, derived *sivKeys, nonce *[sivNonceSize]byte)

//go:noescape
func sivTagPMULL(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivOpenPMULL(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivTagEOR3(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivOpenEOR3(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivCryptPMULL(keys *roundKeys, rounds int, s *sivState, dst, src []byte, done uint64)

//go:noescape
func sivCryptEOR3(keys *roundKeys, rounds int, s *sivState, dst, src []byte, done uint64)
