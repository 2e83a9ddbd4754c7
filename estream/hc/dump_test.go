package hc

import (
	"encoding/binary"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestNoKeyInDumps(t *testing.T) {
	rand := testutil.NewRand(t)
	key, nonce, text := rand.Bytes(KeySize256), rand.Bytes(NonceSize256), rand.Bytes(600)
	use := func(newCipher func(key, nonce []byte) (*Cipher, error), size int) func() {
		return func() {
			c, _ := newCipher(key[:size], nonce[:size])
			c.XORKeyStream(text, text)
		}
	}
	// The tables that set-up leaves are as good as the key.
	secrets := [][]byte{key}
	for _, s := range []*state{newState(key[:KeySize128], nonce[:NonceSize128], size128), newState(key, nonce, size256)} {
		tables, _ := binary.Append(nil, binary.LittleEndian, s.tables)
		secrets = append(secrets, tables)
	}
	testutil.NoKeyInDumps(t, secrets, map[string]func(){"HC-128": use(New128, KeySize128), "HC-256": use(New256, KeySize256)}, backend.HC)
}
