//go:build !(386 || amd64 || arm64) || purego

package aesct

import "github.com/ctcrypto/ctcrypto/internal/stream"

// With no kernel for AES instructions, the parallel modes are their references, and
// decryption needs no keys beside the schedule.

func (s *schedule) invert() *roundKeys { return nil }

func (s *ctrState) blocks(first stream.Index, dst, src []byte) {
	counter := s.iv
	counter.add(first)
	s.aes.ctrReference(&counter, dst, src)
	counter = ctrCounter{}
}

func (s *cbcState) decrypt(dst, src []byte) { s.decryptReference(dst, src) }
