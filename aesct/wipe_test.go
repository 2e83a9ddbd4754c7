package aesct

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/aesct/internal/fixslice"
	"github.com/ctcrypto/ctcrypto/internal/aeswipe"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestWipeCBC(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		mode := must(NewCBCDecrypter(rand.Bytes(32), rand.Bytes(BlockSize)))
		state := mode.get()
		aes, inverse, sliced, vectors := state.aes, state.inverse, state.aes.sliced, state.aes.vector
		aeswipe.CBC(mode)
		if *state != (cbcState{}) || *aes != (schedule{}) ||
			inverse != nil && *inverse != (roundKeys{}) || sliced != nil && *sliced != (fixslice.Key{}) ||
			vectors != nil && *vectors != (vectorKey{}) {
			t.Error("part of the key is left")
		}
		block := make([]byte, BlockSize)
		testutil.MustPanic(t, "CBC was not made", func() { mode.CryptBlocks(block, block) })
	}, backend.AES)
}
