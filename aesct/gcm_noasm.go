//go:build !(amd64 || arm64) || purego

package aesct

import "github.com/ctcrypto/ctcrypto/internal/ct"

// With no kernel that encrypts and hashes at once, GCM and GCM-SIV make two passes.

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
