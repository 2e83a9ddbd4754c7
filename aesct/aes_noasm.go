//go:build !(amd64 || arm64) || purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/stream"
)

// Without assembly the cipher runs in Go, and each mode is its reference.

func (s *schedule) setKey(key []byte)                     { s.setKeyGo(key) }
func (s *schedule) invert() *roundKeys                    { return nil } // Go decrypts with the same keys
func (s *schedule) encrypt(dst, src []byte)               { s.encryptGo(dst, src) }
func (s *schedule) decrypt(_ *roundKeys, dst, src []byte) { s.decryptGo(dst, src) }

func (s *ctrState) blocks(first stream.Index, dst, src []byte) {
	counter := s.iv
	counter.add(first)
	s.aes.ctrReference(&counter, dst, src)
	counter = ctrCounter{}
}

func (s *cbcState) encrypt(dst, src []byte) { s.encryptReference(dst, src) }
func (s *cbcState) decrypt(dst, src []byte) { s.decryptReference(dst, src) }

type gcmKey struct{ *referenceGCM }

func (k *gcmKey) expand(key []byte) (err error) {
	k.referenceGCM, err = expandReferenceGCM(key)
	return err
}

func (k *gcmKey) adopt(aes *schedule) { k.referenceGCM = newReferenceGCM(aes) }

func (g *gcmSIV) crypt(op operation, s *sivState, nonce *[sivNonceSize]byte, dst, src, aad []byte) {
	g.cryptReference(ct.NoDump{}, op, s, nonce, dst, src, aad)
	ct.ScrubHuge()
}
