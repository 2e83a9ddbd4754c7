package testvectors

import (
	"crypto/cipher"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/ghashct"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func init() { register(gcmSIVSets) }

func gcmSIVSets() []set {
	siv := []*backend.Primitive{backend.AESGCMSIV, backend.AES, backend.POLYVAL}
	return []set{
		define("aes-gcm-siv", aeadRecord{create: newGCMSIV}, siv...),
		define("aes-gcm-siv-lengths", aeadSweep{create: newGCMSIV}, siv...),
		define("polyval", polyvalRecord{}, backend.POLYVAL),
		define("polyval-lengths", ghashSweep{create: ghashct.NewPOLYVAL}, backend.POLYVAL),
	}
}

func newGCMSIV(key []byte, _, _ int) (cipher.AEAD, error) { return aesct.NewGCMSIV(key) }

type polyvalRecord struct {
	Key    hexBytes `field:"key"`
	Msg    hexBytes `field:"msg"`
	Digest hexBytes `field:"digest"`
}

func (r *polyvalRecord) check() error {
	h, err := ghashct.NewPOLYVAL(r.Key)
	if err != nil {
		return err
	}
	h.Write(r.Msg)
	return expect("the digest", h.Sum(nil), r.Digest)
}
