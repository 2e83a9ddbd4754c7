package openssh

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/chacha20"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestNoKeyInDumps(t *testing.T) {
	rand := testutil.NewRand(t)
	key, out := rand.Bytes(KeySize), make([]byte, 1024)
	packet := append([]byte{0, 0, 3, 8}, rand.Bytes(3<<8+8)...)
	macKey := make([]byte, 32)
	stream, _ := chacha20.New(key[:32], make([]byte, 8))
	stream.XORKeyStream(macKey, macKey)
	testutil.NoKeyInDumps(t, [][]byte{key, macKey, testutil.ClampedR(macKey)}, map[string]func(){"Cipher": func() {
		c, _ := New(key)
		sealed := c.Seal(out[:0], 0, packet)
		c.DecryptLength(0, [LengthSize]byte(sealed))
		c.Open(out[:0], 0, sealed)
		clear(c.getKey()[:]) // it is on this stack
	}}, backend.OpenSSH, backend.ChaCha20, backend.Poly1305)
}
