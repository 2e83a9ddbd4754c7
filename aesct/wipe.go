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
	if s.keys.sliced != nil {
		*s.keys.sliced = fixslice.Key{}
	}
	*s.keys = blockKeys{}
	*s = cbcState{}
	c.state = nil
}
