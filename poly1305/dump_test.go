package poly1305

import (
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestNoKeyInDumps(t *testing.T) {
	rand := testutil.NewRand(t)
	key, text := [32]byte(rand.Bytes(32)), rand.Bytes(600)
	var tag [TagSize]byte
	testutil.NoKeyInDumps(t, [][]byte{key[:], testutil.ClampedR(key[:])}, map[string]func(){
		"Sum": func() {
			Sum(&tag, text, &key)
			Verify(&tag, text[:20], &key)
		},
		"MAC": func() {
			h := New(&key)
			h.Write(text[:5])
			h.Write(text)
			h.Verify(h.Sum(tag[:0]))
			*h = MAC{} // it is on this stack
		},
	}, backend.Poly1305)
}
