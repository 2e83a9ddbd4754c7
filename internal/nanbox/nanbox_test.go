package nanbox_test

import (
	"bytes"
	"crypto/subtle"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/nanbox"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func boxed(b []byte) (words [4]nanbox.Word) {
	nanbox.Store(words[:], b)
	return words
}

func TestWords(t *testing.T) {
	rand := testutil.NewRand(t)
	for _, want := range [][]byte{make([]byte, 32), bytes.Repeat([]byte{0xff}, 32), rand.Bytes(32)} {
		words, got := boxed(want), make([]byte, 32)
		if nanbox.Load(got, words[:]); !bytes.Equal(got, want) {
			t.Errorf("loaded %x, want %x", got, want)
		}
		for offset := range 33 {
			for n := range 33 - offset {
				src, got := rand.Bytes(n), make([]byte, n)
				nanbox.XOR(got, src, words[:], uint(offset))
				if subtle.XORBytes(src, src, want[offset:]); !bytes.Equal(got, src) {
					t.Errorf("XOR of %d bytes at %d is wrong", n, offset)
				}
			}
		}
		testutil.KeyPrintsNoSecret(t, words, boxed(rand.Bytes(32)))
	}
}
