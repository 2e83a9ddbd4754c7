package spec

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

func TestAESAndCounters(t *testing.T) {
	b := new(term.Builder)
	word := func(data []byte) *term.Term {
		var parts []*term.Term
		for _, x := range data {
			parts = append(parts, b.Const(8, uint64(x)))
		}
		return b.Concatenate(parts)
	}
	for _, size := range []int{16, 24, 32} {
		key := []byte("thirty-two bytes make a long key")[:size]
		var words, w []*term.Term
		for four := range slices.Chunk(key, 4) {
			words = append(words, word(four))
		}
		for four := range slices.Chunk(KeyExpansion(b, words), 4) {
			w = append(w, b.Concatenate(four))
		}
		block, _ := aes.NewCipher(key)
		iv, stream := append([]byte("counter"), bytes.Repeat([]byte{0xff}, 9)...), make([]byte, 48)
		cipher.NewCTR(block, iv).XORKeyStream(stream, stream)
		in := CounterCTR(b, ReverseBytes(b, word(iv)), b.Const(64, 2))
		if out := Cipher(b, in, w); out != word(stream[32:]) || EqInvCipher(b, out, KeyExpansionEIC(b, w)) != in {
			t.Errorf("a key of %d bytes gives a wrong block", size)
		}
	}
	two := b.Const(64, 2)
	if CounterGCM(b, word([]byte("twelve bytes\xff\xff\xff\xff")), two) != word([]byte("twelve bytes\x00\x00\x00\x01")) ||
		CounterSIV(b, word([]byte("\xff\xff\xff\xffeleven more\x01")), two) != word([]byte("\x01\x00\x00\x00eleven more\x81")) {
		t.Error("a counter of 32 bits does not wrap as it should")
	}
}
