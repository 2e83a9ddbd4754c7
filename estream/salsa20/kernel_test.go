package salsa20

import (
	"bytes"
	"crypto/subtle"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A keystream is the oracle's output from one block on.
type keystream struct {
	key, nonce, want []byte
	counter          uint64
	rounds           int
}

func newKeystream(rand *testutil.Rand, rounds, n int) *keystream {
	s := &keystream{key: rand.Bytes(KeySize), nonce: rand.Bytes(NonceSize), rounds: rounds}
	s.counter = rand.Uint64() &^ (1 << 16) // far from a carry
	for counter := s.counter; len(s.want) < n; counter++ {
		s.want = append(s.want, oracleBlock(s.key, s.nonce, counter, rounds)...)
	}
	return s
}

func (s *keystream) check(t *testing.T, dst, src, key, nonce []byte) {
	t.Helper()
	want := make([]byte, len(src))
	subtle.XORBytes(want, src, s.want)
	xorChunk(backend.Salsa20.Select(), dst, src, (*[KeySize]byte)(key), (*[NonceSize]byte)(nonce), s.counter, s.rounds)
	if !bytes.Equal(dst[:len(src)], want) {
		t.Fatalf("%d bytes with %d rounds from block %d are wrong", len(src), s.rounds, s.counter)
	}
}

func TestKernelLengths(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		const limit = 2100
		rand := testutil.NewRand(t)
		var regions [4]testutil.Guarded
		for i := range regions {
			regions[i] = testutil.NewGuarded(t, limit)
		}
		for _, rounds := range []int{8, 12, 20} {
			s := newKeystream(rand, rounds, limit)
			for _, n := range testutil.Lengths(limit) {
				for _, at := range testutil.Placements {
					src, key, nonce := at(regions[0], rand.Bytes(n)), at(regions[1], s.key), at(regions[2], s.nonce)
					s.check(t, at(regions[3], make([]byte, n)), src, key, nonce)
					s.check(t, src, src, key, nonce)
				}
			}
		}
	}, backend.Salsa20)
}

func TestKernelAlignment(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		s := newKeystream(rand, 20, 1400)
		for offset := 1; offset < 64; offset++ {
			shifted := func(b []byte) []byte { return append(make([]byte, 64-offset, 2048), b...)[64-offset:] }
			out, n := make([]byte, 2048), rand.IntN(1400)
			s.check(t, out[offset:], shifted(rand.Bytes(n)), shifted(s.key), shifted(s.nonce))
			if clear(out[offset:][:n]); !bytes.Equal(out, make([]byte, len(out))) {
				t.Fatalf("offset %d: a byte outside the output changed", offset)
			}
		}
	}, backend.Salsa20)
}
