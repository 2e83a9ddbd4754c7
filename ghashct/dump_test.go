package ghashct

import (
	"encoding/binary"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestNoKeyInDumps(t *testing.T) {
	rand := testutil.NewRand(t)
	key, text, out := rand.Bytes(KeySize), rand.Bytes(150), make([]byte, Size)
	// GHASH works with the key times x.
	hi, lo := binary.BigEndian.Uint64(key), binary.BigEndian.Uint64(key[8:])
	carry := -(hi >> 63)
	timesX := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, lo<<1^carry&1), hi<<1^lo>>63^carry&(0xc2<<56))
	use := func(newHash func([]byte) (*Hash, error)) func() {
		return func() {
			h, _ := newHash(key)
			h.Write(text[:5])
			h.Write(text)
			h.Sum(out[:0])
		}
	}
	testutil.NoKeyInDumps(t, [][]byte{key, timesX}, map[string]func(){"GHASH": use(New), "POLYVAL": use(NewPOLYVAL)}, backend.GHASH, backend.POLYVAL)
}
