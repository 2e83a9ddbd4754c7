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
	if s.kernel == backend.NI {
		ctrSSE(&s.aes.keys, checkedRounds(s.aes.rounds), &counter, dst, src)
	} else {
		s.aes.ctrReference(&counter, dst, src)
	}
	counter = ctrCounter{}
}

//go:noescape
func ctrSSE(keys *roundKeys, rounds int, counter *ctrCounter, dst, src []byte)
