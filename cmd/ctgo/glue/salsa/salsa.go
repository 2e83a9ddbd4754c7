// Package salsa does the work of x/crypto's salsa20/salsa, on which its Salsa20 and NaCl
// are built.
//
//ct:strict
package salsa

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/estream/salsa20"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const blockSize = 64

// XORKeyStream sets out to in XOR the keystream from a position, which is a nonce and
// then a block's number. That number wraps to zero, where our own keystream would end.
//
//ct:public position
func XORKeyStream(out, in []byte, position *[16]byte, key *[salsa20.KeySize]byte) {
	nonce, first := position[:salsa20.NonceSize], binary.LittleEndian.Uint64(position[salsa20.NonceSize:])
	if first != 0 {
		n := len(in)
		if left := -first; left <= uint64(n/blockSize) {
			n = int(left) * blockSize
		}
		c, _ := salsa20.New(key[:], nonce) // the sizes are right
		c.SeekBlock(0, first)              // and every block is in range
		c.XORKeyStream(out, in[:n])
		out, in = out[n:], in[n:]
	}
	if len(in) > 0 {
		salsa20.XORKeyStream(out, in, nonce, key)
	}
}

// HSalsa20 derives a key into out, which may be key. It does nothing, and reports false,
// unless the constant is Salsa20's own.
//
//ct:public constant
func HSalsa20(out *[32]byte, in *[16]byte, key *[salsa20.KeySize]byte, constant *[16]byte) bool {
	if string(constant[:]) != "expand 32-byte k" {
		return false
	}
	ct.WithDIT(func() {
		derived, _ := salsa20.HSalsa20(key[:], in[:])
		copy(out[:], derived)
		clear(derived)
	})
	return true
}
