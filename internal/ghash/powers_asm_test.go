//go:build (amd64 || arm64) && !purego

package ghash

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestWipe(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		h := [blockSize]byte(testutil.NewRand(t).Bytes(blockSize))
		for blocks := 1; blocks < 80; blocks++ {
			var k Key
			k.InitPOLYVAL(&h, blocks)
			if k.powers.Wipe(blocks); k.powers != (Powers{}) {
				t.Fatalf("a power is left, of those for %d blocks", blocks)
			}
		}
	}, backend.POLYVAL)
}
