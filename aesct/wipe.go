package aesct

import (
	"crypto/cipher"

	"github.com/ctcrypto/ctcrypto/aesct/internal/fixslice"
	"github.com/ctcrypto/ctcrypto/internal/aeswipe"
)

func init() { aeswipe.AES = wiper{} }

type wiper struct{}

func (wiper) WipeCBC(mode cipher.BlockMode) {
	c := mode.(*CBC)
	s := c.get()
	if s.aes.sliced != nil {
		*s.aes.sliced = fixslice.Key{}
	}
	if s.aes.vector != nil {
		s.aes.vector.Wipe()
	}
	if s.inverse != nil {
		*s.inverse = roundKeys{}
	}
	*s.aes = schedule{}
	*s = cbcState{}
	c.state = nil
}
