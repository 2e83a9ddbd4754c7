package salsa20

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestNoKeyInDumps(t *testing.T) {
	rand := testutil.NewRand(t)
	key, nonce, text := rand.Bytes(KeySize), rand.Bytes(NonceSizeX), rand.Bytes(300)
	subkey, _ := HSalsa20(key, nonce[:16])
	use := func(nonce []byte) func() {
		return func() {
			c, _ := New(key, nonce)
			c.XORKeyStream(text, text[:5])
			c.XORKeyStream(text, text)
			c.Seek(70, 0)
			c.XORKeyStream(text, text[:5])
			*c = Cipher{} // it may be on this stack
		}
	}
	testutil.NoKeyInDumps(t, [][]byte{key, subkey}, map[string]func(){
		"Cipher": use(nonce[:NonceSize]),
		"X":      use(nonce),
		"HSalsa20": func() {
			out, _ := HSalsa20(key, nonce[:16])
			clear(out)
		},
		"XORKeyStream": func() { XORKeyStream(text, text, nonce, (*[KeySize]byte)(key)) },
	}, backend.Salsa20)
}
