package spec

import (
	"bytes"
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/crypto/blake2b"
	"golang.org/x/crypto/blake2s"
	"golang.org/x/crypto/chacha20"
	"golang.org/x/crypto/salsa20"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

func littleWords(b *term.Builder, data []byte, size int) (words []*term.Term) {
	for word := range slices.Chunk(data, size) {
		words = append(words, b.Const(8*size, binary.LittleEndian.Uint64(append(slices.Clip(word), 0, 0, 0, 0))))
	}
	return words
}

func littleBytes(words []*term.Term) (data []byte) {
	for _, w := range words {
		data = append(data, binary.LittleEndian.AppendUint64(nil, w.K)[:w.Width/8]...)
	}
	return data
}

func TestChaChaAndSalsa(t *testing.T) {
	b, data, want := new(term.Builder), make([]byte, 48), make([]byte, 64)
	rand.NewChaCha8([32]byte{}).Read(data)
	w := littleWords(b, data, 4)

	c, err := chacha20.NewUnauthenticatedCipher(data[:32], data[36:])
	if err != nil {
		t.Fatal(err)
	}
	c.SetCounter(uint32(w[8].K))
	c.XORKeyStream(want, want)
	if got := ChaChaBlock(b, [8]*term.Term(w), w[8], [3]*term.Term(w[9:]), 20); !bytes.Equal(littleBytes(got[:]), want) {
		t.Error("ChaCha20 differs")
	}

	want = make([]byte, 128)
	salsa20.XORKeyStream(want, want, data[32:40], (*[32]byte)(data))
	w[10], w[11] = b.Const(32, 1), b.Const(32, 0) // the second block
	if got := SalsaBlock(b, [8]*term.Term(w), [4]*term.Term(w[8:]), 20); !bytes.Equal(littleBytes(got[:]), want[64:]) {
		t.Error("Salsa20 differs")
	}
}

func TestBLAKE2(t *testing.T) {
	b, data := new(term.Builder), make([]byte, 256)
	rand.NewChaCha8([32]byte{}).Read(data)
	narrow, wide := blake2s.Sum256(data), blake2b.Sum512(data)
	for size, want := range map[int][]byte{4: narrow[:], 8: wide[:]} {
		zero, step := b.Const(8*size, 0), b.Const(8*size, uint64(16*size))
		state := [10]*term.Term(append(blake2IV(b, 8*size), zero, zero))
		state[0] = b.Apply(term.Xor, state[0], b.Const(8*size, 0x01010000|uint64(len(want))))
		for m, f := littleWords(b, data, size), zero; len(m) > 0; m = m[16:] {
			if len(m) == 16 {
				f = b.Not(f)
			}
			state = BLAKE2(b, state, [16]*term.Term(m), step, f)
		}
		if !bytes.Equal(littleBytes(state[:8]), want) {
			t.Errorf("words of %d bytes: the digest differs", size)
		}
		state[8] = b.Not(zero)
		if state = BLAKE2(b, state, [16]*term.Term(littleWords(b, data, size)), step, zero); !state[8].Is(step.K-1) || !state[9].Is(1) {
			t.Errorf("words of %d bytes: the counter does not carry", size)
		}
	}
}
