//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/stream"
)

// blocks XORs the whole blocks of src with the keystream from block first on, into
// dst, which is as long.
func (s *ctrState) blocks(first stream.Index, dst, src []byte) {
	checkBlocks(dst, src)
	counter := s.iv
	counter.add(first)
	switch s.kernel {
	case backend.Reference, backend.SSSE3:
		s.aes.ctrReference(&counter, dst, src)
	case backend.AVX512:
		ctrAVX512(&s.aes.keys, checkedRounds(s.aes.rounds), &counter, dst, src)
	case backend.AVX2:
		ctrAVX2(&s.aes.keys, checkedRounds(s.aes.rounds), &counter, dst, src)
	default:
		ctrSSE(&s.aes.keys, checkedRounds(s.aes.rounds), &counter, dst, src)
	}
	counter = ctrCounter{}
}

//go:noescape
func ctrSSE(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)

//go:noescape
func ctrAVX2(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)

//go:noescape
func ctrAVX512(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)
