package chacha20poly1305

import (
	"crypto/cipher"
	"testing"

	"github.com/ctcrypto/ctcrypto/chacha20"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestNoKeyInDumps(t *testing.T) {
	rand := testutil.NewRand(t)
	key, nonce := rand.Bytes(KeySize), rand.Bytes(NonceSizeX)
	text, out := rand.Bytes(1100), make([]byte, 400)
	subkey, _ := chacha20.HChaCha20(key, nonce[:16])
	secrets := [][]byte{key, subkey}
	for _, size := range []int{NonceSize, NonceSizeX} {
		macKey := make([]byte, 32)
		c, _ := chacha20.New(key, nonce[:size])
		c.XORKeyStream(macKey, macKey)
		secrets = append(secrets, macKey, testutil.ClampedR(macKey))
	}
	use := func(newAEAD func([]byte) (cipher.AEAD, error), aad []byte) func() {
		return func() {
			a, _ := newAEAD(key)
			nonce := nonce[:a.NonceSize()]
			a.Open(out[:0], nonce, a.Seal(out[:0], nonce, text[:300], aad), aad)
		}
	}
	testutil.NoKeyInDumps(t, secrets, map[string]func(){"New": use(New, text[:13]), "NewX": use(NewX, text[:13]), "long AAD": use(New, text)}, backend.ChaCha20Poly1305, backend.ChaCha20, backend.Poly1305)
}
