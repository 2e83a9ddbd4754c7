package chacha

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A message carries its encryption by the block function of RFC 8439, written
// here a second time with no shortcut, for any number of rounds.
type message struct {
	key         [KeySize]byte
	nonce       [NonceSize]byte
	counter     uint32
	rounds      int
	plain, want []byte
}

func newMessage(rand *testutil.Rand, counter uint32, rounds, n int) *message {
	m := &message{counter: counter, rounds: rounds, plain: rand.Bytes(n)}
	rand.Read(m.key[:])
	rand.Read(m.nonce[:])

	input := append([]byte("expand 32-byte k"), m.key[:]...)
	input = append(binary.LittleEndian.AppendUint32(input, counter), m.nonce[:]...)
	var state [16]uint32
	for i := range state {
		state[i] = binary.LittleEndian.Uint32(input[4*i:])
	}
	for ; len(m.want) < n; state[12]++ {
		x := state
		for round := range rounds {
			for i := range 4 {
				slant := round % 2
				a, b, c, d := &x[i], &x[4+(i+slant)%4], &x[8+(i+2*slant)%4], &x[12+(i+3*slant)%4]
				for _, by := range [...]int{16, 12, 8, 7} {
					*a += *b
					*d = bits.RotateLeft32(*d^*a, by)
					a, b, c, d = c, d, a, b
				}
			}
		}
		for i := range x {
			m.want = binary.LittleEndian.AppendUint32(m.want, x[i]+state[i])
		}
	}
	m.want = m.want[:n]
	for i, p := range m.plain {
		m.want[i] ^= p
	}
	return m
}

func (m *message) check(t *testing.T, dst, src []byte, key, nonce []byte) {
	t.Helper()
	XOR(backend.ChaCha20.Select(), dst, src, (*[KeySize]byte)(key), (*[NonceSize]byte)(nonce), m.counter, m.rounds)
	if !bytes.Equal(dst[:len(src)], m.want) {
		t.Fatalf("%d bytes with %d rounds from block %d are wrong", len(src), m.rounds, m.counter)
	}
}

func TestLengths(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		const limit = 2100
		rand := testutil.NewRand(t)
		var regions [4]testutil.Guarded
		for i := range regions {
			regions[i] = testutil.NewGuarded(t, limit)
		}
		for _, n := range testutil.Lengths(limit) {
			m := newMessage(rand, rand.Uint32(), []int{8, 12, Rounds}[rand.IntN(3)], n)
			for _, at := range testutil.Placements {
				src, key, nonce := at(regions[0], m.plain), at(regions[1], m.key[:]), at(regions[2], m.nonce[:])
				m.check(t, at(regions[3], make([]byte, n)), src, key, nonce)
				m.check(t, src, src, key, nonce)
			}
		}
	}, backend.ChaCha20)
}

func TestAlignment(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		for offset := 1; offset < 64; offset++ {
			m := newMessage(rand, 0, Rounds, rand.IntN(1400))
			shifted := func(b []byte) []byte { return append(make([]byte, 64-offset, 2048), b...)[64-offset:] }
			out := make([]byte, 2048)
			m.check(t, out[offset:], shifted(m.plain), shifted(m.key[:]), shifted(m.nonce[:]))
			if clear(out[offset:][:len(m.plain)]); !bytes.Equal(out, make([]byte, len(out))) {
				t.Fatalf("offset %d: a byte outside the output changed", offset)
			}
		}
	}, backend.ChaCha20)
}

// The counter wraps in each lane in turn, and must leave the nonce alone.
func TestCounterWraps(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		for before := range uint32(33) {
			for _, blocks := range []int{int(before) + 1, 33, 81} {
				m := newMessage(rand, -before, Rounds, blocks*BlockSize)
				m.check(t, m.plain, m.plain, m.key[:], m.nonce[:])
			}
		}
	}, backend.ChaCha20)
}
