package salsa

import (
	"bytes"
	"encoding/binary"
	"math"
	"testing"

	//lint:ignore SA1019 It is the package whose behaviour the glue must have.
	theirs "golang.org/x/crypto/salsa20/salsa"
)

// x/crypto's own tests never take the block's number past its largest value.
func TestCounterWraps(t *testing.T) {
	key, position := [32]byte{1, 2, 3}, [16]byte{4, 5, 6}
	for _, first := range []uint64{0, 1, math.MaxUint32, math.MaxUint64 - 2, math.MaxUint64} {
		binary.LittleEndian.PutUint64(position[8:], first)
		for n := range 5 * blockSize {
			got, want := make([]byte, n), make([]byte, n)
			XORKeyStream(got, got, &position, &key)
			theirs.XORKeyStream(want, want, &position, &key)
			if !bytes.Equal(got, want) {
				t.Fatalf("%d bytes from block %d differ", n, first)
			}
		}
	}
}
