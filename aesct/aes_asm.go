//go:build (386 || amd64 || arm64) && !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func (s *schedule) setKey(key []byte) {
	if s.soft() {
		s.setKeySoft(key)
	} else {
		expandKernel(&s.keys, checkedKey(key))
	}
}

// invert returns the keys that decrypt needs beside s, or nil if it needs none.
func (s *schedule) invert() *roundKeys {
	if s.soft() {
		return nil
	}
	inverse := new(roundKeys)
	ct.WithDIT(func() { invertKernel(inverse, &s.keys, checkedRounds(s.rounds)) })
	return inverse
}

func (s *schedule) encrypt(dst, src []byte) {
	if s.soft() {
		s.encryptSoft(dst, src)
	} else {
		checkBlocks(dst, src)
		encryptKernel(&s.keys, checkedRounds(s.rounds), dst, src)
	}
}

func (s *schedule) decrypt(inverse *roundKeys, dst, src []byte) {
	if s.soft() {
		s.decryptSoft(dst, src)
	} else {
		checkBlocks(dst, src)
		decryptKernel(inverse, checkedRounds(s.rounds), dst, src)
	}
}

func (s *cbcState) encrypt(dst, src []byte) {
	if s.kernel == backend.Reference || overVectors(s.kernel) {
		s.encryptSoft(dst, src)
	} else {
		checkBlocks(dst, src)
		cbcEncryptKernel(&s.aes.keys, checkedRounds(s.aes.rounds), &s.iv, dst, src)
	}
}

func (s *cbcState) decrypt(dst, src []byte) {
	if s.kernel == backend.Reference || overVectors(s.kernel) {
		s.decryptReference(dst, src)
	} else {
		checkBlocks(dst, src)
		cbcDecryptKernel(s.kernel, s.inverse, checkedRounds(s.aes.rounds), &s.iv, dst, src)
	}
}
