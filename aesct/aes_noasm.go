//go:build !(386 || amd64 || arm64) || purego

package aesct

import "github.com/ctcrypto/ctcrypto/internal/stream"

// With no kernel for AES instructions, each mode is its reference, over the cipher in
// vectors or in Go. Only CBC encryption may have a vector loop of its own.

func (s *schedule) setKey(key []byte)                     { s.setKeySoft(key) }
func (s *schedule) invert() *roundKeys                    { return nil }
func (s *schedule) encrypt(dst, src []byte)               { s.encryptSoft(dst, src) }
func (s *schedule) decrypt(_ *roundKeys, dst, src []byte) { s.decryptSoft(dst, src) }

func (s *ctrState) blocks(first stream.Index, dst, src []byte) {
	counter := s.iv
	counter.add(first)
	s.aes.ctrReference(&counter, dst, src)
	counter = ctrCounter{}
}

func (s *cbcState) encrypt(dst, src []byte) { s.encryptSoft(dst, src) }
func (s *cbcState) decrypt(dst, src []byte) { s.decryptReference(dst, src) }
