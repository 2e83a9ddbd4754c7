// Package chacha20 makes the keystream for x/crypto's package of that name, which keeps
// the position and checks the arguments.
//
//ct:strict
package chacha20

import (
	"encoding/binary"
	"errors"

	"github.com/ctcrypto/ctcrypto/chacha20"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const blockSize = 64

// Blocks sets dst to the whole blocks of src XOR the keystream from block number counter,
// and moves that on.
//
//ct:public counter
func Blocks(dst, src []byte, key *[8]uint32, nonce *[3]uint32, counter *uint32) {
	ct.WithDIT(func() {
		var k [chacha20.KeySize]byte
		var n [chacha20.NonceSize]byte
		putWords(k[:], key[:])
		putWords(n[:], nonce[:])
		c, _ := chacha20.New(k[:], n[:]) // the sizes are right
		clear(k[:])
		c.SetCounter(*counter)
		c.XORKeyStream(dst, src)
	})
	*counter += uint32(len(src) / blockSize)
}

func putWords(b []byte, words []uint32) {
	for i, w := range words {
		binary.LittleEndian.PutUint32(b[4*i:], w)
	}
}

// HChaCha20 derives a key into out, and returns that.
func HChaCha20(out, key, nonce []byte) ([]byte, error) {
	switch {
	case len(key) != chacha20.KeySize:
		return nil, errors.New("chacha20: wrong HChaCha20 key size")
	case len(nonce) != 16:
		return nil, errors.New("chacha20: wrong HChaCha20 nonce size")
	}
	ct.WithDIT(func() {
		derived, _ := chacha20.HChaCha20(key, nonce)
		copy(out, derived)
		clear(derived)
	})
	return out, nil
}
