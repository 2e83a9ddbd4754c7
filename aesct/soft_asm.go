//go:build (386 || amd64 || arm || arm64) && !purego

package aesct

import "github.com/ctcrypto/ctcrypto/aesct/internal/vector"

// Without the AES instructions, the cipher runs in vectors or else in Go.

type vectorKey = vector.Key

func (s *schedule) setKeySoft(key []byte) {
	if s.inVectors() {
		s.vector.Expand((*vector.RoundKeys)(&s.keys), key)
	} else {
		s.setKeyGo(key)
	}
}

func (s *schedule) encryptSoft(dst, src []byte) {
	if s.inVectors() {
		s.vector.Encrypt(s.rounds, dst, src)
	} else {
		s.encryptGo(dst, src)
	}
}

func (s *schedule) decryptSoft(dst, src []byte) {
	if s.inVectors() {
		s.vector.Decrypt((*vector.RoundKeys)(&s.keys), s.rounds, dst, src)
	} else {
		s.decryptGo(dst, src)
	}
}

func (s *cbcState) encryptSoft(dst, src []byte) {
	if overVectors(s.kernel) {
		s.aes.vector.EncryptCBC(s.aes.rounds, &s.iv, dst, src)
	} else {
		s.encryptReference(dst, src)
	}
}
