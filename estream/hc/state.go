package hc

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// batchWords is how many steps are taken together. It divides both table sizes.
const batchWords = 128

// A state is that of either cipher. Both have two tables, P and Q, and update
// all of one and then all of the other, a word a step. Meanwhile they look
// words up only in the table that rests, so look-ups can be made in batches.
//
// Each build has the methods setUp and refill, twins of those in reference.go.
type state struct {
	kernel backend.Kernel
	tables []uint32 //ct:secret
	// The next word of tables, which is P and then Q, to update.
	step uint //ct:public

	stream [4 * batchWords]byte //ct:secret
	// How many bytes at the end of stream come next.
	unused int //ct:public
}

// The number of words in each table.
const (
	size128 = 512
	size256 = 1024
)

func newState(key, nonce []byte, size int) *state {
	s := &state{kernel: backend.HC.Select(), tables: expand(key, nonce, size)}
	ct.ScrubSmall()
	s.setUp()
	ct.ScrubLarge()
	return s
}

// next moves on by some steps, and returns the table that they update, the one that
// rests, and the first word to update.
func (s *state) next(steps uint) (t, other []uint32, j uint) {
	size := uint(len(s.tables) / 2)
	t, other, j = s.tables[:size], s.tables[size:], s.step
	if j >= size {
		t, other, j = other, t, j-size
	}
	s.step = (s.step + steps) & (2*size - 1)
	return t, other, j
}

// lag is how many steps old the argument of h is.
const lag = 12

// expand returns P and Q, of size words each, as the key and the nonce first
// fill them. They are the end of the papers' array W, which starts with 32
// bytes of each: HC-128 repeats its 16.
func expand(key, nonce []byte, size int) []uint32 {
	w := make([]uint32, size/2+2*size)
	for i := range 8 {
		w[i] = binary.LittleEndian.Uint32(key[4*i%len(key):])
		w[8+i] = binary.LittleEndian.Uint32(nonce[4*i%len(nonce):])
	}
	for i := 16; i < len(w); i++ {
		w[i] = f2(w[i-2]) + w[i-7] + f1(w[i-15]) + w[i-16] + uint32(i)
	}
	clear(w[:size/2]) // it holds the key
	return w[size/2:]
}

func f1(x uint32) uint32 { return bits.RotateLeft32(x, -7) ^ bits.RotateLeft32(x, -18) ^ x>>3 }
func f2(x uint32) uint32 { return bits.RotateLeft32(x, -17) ^ bits.RotateLeft32(x, -19) ^ x>>10 }
