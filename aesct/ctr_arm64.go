//go:build !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/stream"
)

// blocks has the contract in ctr_amd64.go.
func (s *ctrState) blocks(first stream.Index, dst, src []byte) {
	checkBlocks(dst, src)
	counter := s.iv
	counter.add(first)
	switch s.kernel {
	case backend.Reference, backend.NEON:
		s.aes.ctrReference(&counter, dst, src)
	case backend.ARMSHA3:
		ctrEOR3(&s.aes.keys, checkedRounds(s.aes.rounds), &counter, dst, src)
	default:
		ctrARM(&s.aes.keys, checkedRounds(s.aes.rounds), &counter, dst, src)
	}
	counter = ctrCounter{}
}

//go:noescape
func ctrARM(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)

//go:noescape
func ctrEOR3(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)
