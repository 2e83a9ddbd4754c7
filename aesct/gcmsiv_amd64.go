//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
)

// The contracts of these three are in gcmsiv_asm.go.

func (g *gcmSIV) deriveKernel(s *sivState, derived *sivKeys, nonce *[sivNonceSize]byte) {
	sivDeriveSSE(&g.aes.keys, sivRounds(g.aes.rounds), s, derived, nonce)
}

//go:noinline
func (g *gcmSIV) hashChunk(op operation, keys *roundKeys, powers *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64) {
	rounds := sivRounds(g.aes.rounds)
	switch g.kernel {
	case backend.AVX512:
		if op == sealing {
			sivTagAVX512(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
		} else {
			sivOpenAVX512(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
		}
	case backend.AVX2:
		if op == sealing {
			sivTagAVX2(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
		} else {
			sivOpenAVX2(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
		}
	default:
		if op == sealing {
			sivTagSSE(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
		} else {
			sivOpenSSE(keys, rounds, powers, s, dst, src, aad, done, aadTotal)
		}
	}
}

//go:noinline
func (g *gcmSIV) cryptChunk(keys *roundKeys, s *sivState, dst, src []byte, done uint64) {
	rounds := sivRounds(g.aes.rounds)
	switch g.kernel {
	case backend.AVX512:
		sivCryptAVX512(keys, rounds, s, dst, src, done)
	case backend.AVX2:
		sivCryptAVX2(keys, rounds, s, dst, src, done)
	default:
		sivCryptSSE(keys, rounds, s, dst, src, done)
	}
}

//go:noescape
func sivDeriveSSE(keys *roundKeys, rounds int, s *sivState, derived *sivKeys, nonce *[sivNonceSize]byte)

//go:noescape
func sivTagSSE(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivOpenSSE(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivCryptSSE(keys *roundKeys, rounds int, s *sivState, dst, src []byte, done uint64)

//go:noescape
func sivTagAVX2(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivOpenAVX2(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivCryptAVX2(keys *roundKeys, rounds int, s *sivState, dst, src []byte, done uint64)

//go:noescape
func sivTagAVX512(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivOpenAVX512(keys *roundKeys, rounds int, table *ghash.Powers, s *sivState, dst, src, aad []byte, done, aadTotal uint64)

//go:noescape
func sivCryptAVX512(keys *roundKeys, rounds int, s *sivState, dst, src []byte, done uint64)
