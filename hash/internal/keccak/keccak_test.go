package keccak

import (
	"bytes"
	"crypto/sha3"
	"encoding/binary"
	"math/bits"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var rates = []int{72, 104, 136, 144, 168}

// stepByStep is the permutation as FIPS 202 spells it in section 3.2. It shares
// no table with the generated code.
func stepByStep(a State) State {
	at := func(x, y int) int { return x%5 + 5*(y%5) }
	r := []uint64{1, 0, 0, 0, 0, 0, 0, 0} // algorithm 5's register
	for range 24 {
		var c [5]uint64 // θ
		for i, lane := range a {
			c[i%5] ^= lane
		}
		for i := range a {
			a[i] ^= c[(i+4)%5] ^ bits.RotateLeft64(c[(i+1)%5], 1)
		}

		for t, x, y := 0, 1, 0; t < 24; t, x, y = t+1, y, (2*x+3*y)%5 { // ρ
			a[at(x, y)] = bits.RotateLeft64(a[at(x, y)], (t+1)*(t+2)/2)
		}

		var b State // π
		for i := range b {
			x, y := i%5, i/5
			b[i] = a[at(x+3*y, x)]
		}

		for i := range a { // χ
			x, y := i%5, i/5
			a[i] = b[i] ^ ^b[at(x+1, y)]&b[at(x+2, y)]
		}

		for j := range 7 { // ι
			a[0] ^= r[0] << (1<<j - 1)
			r = []uint64{r[7], r[0], r[1], r[2], r[3] ^ r[7], r[4] ^ r[7], r[5] ^ r[7], r[6]}
		}
	}
	return a
}

func randomState(r *testutil.Rand) (s State) {
	for i := range s {
		s[i] = r.Uint64()
	}
	return s
}

func TestPermute(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		var ones State
		for i := range ones {
			ones[i] = ^uint64(0)
		}
		for _, s := range []State{{}, ones, randomState(testutil.NewRand(t))} {
			for range 4 {
				want := stepByStep(s)
				if s.Permute(); s != want {
					t.Fatalf("got %x, want %x", s, want)
				}
			}
		}
	}, backend.SHA3)
}

// Both the message and the state lie against a guard page.
func TestAbsorb(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		messages, states := testutil.NewGuarded(t, 4*168), testutil.NewGuarded(t, 200)
		for _, rate := range rates {
			for _, n := range testutil.Lengths(4 * rate) {
				p, start := r.Bytes(n), randomState(r)
				for _, p := range [][]byte{p, p[:n-n%rate]} {
					want := start
					if n >= rate {
						absorbPortable(&want, p, rate)
					}
					for _, place := range testutil.Placements {
						s := (*State)(unsafe.Pointer(&place(states, make([]byte, 200))[0]))
						*s = start
						if s.Absorb(place(messages, p), rate); *s != want {
							t.Fatalf("rate %d, %d bytes: got %x, want %x", rate, len(p), *s, want)
						}
					}
				}
			}
		}
	}, backend.SHA3)
}

// Padded by hand, messages around the chunk size hash as in crypto/sha3.
func TestChunks(t *testing.T) {
	oracles := map[int]func([]byte) []byte{
		72:  func(m []byte) []byte { sum := sha3.Sum512(m); return sum[:] },
		104: func(m []byte) []byte { sum := sha3.Sum384(m); return sum[:] },
		136: func(m []byte) []byte { sum := sha3.Sum256(m); return sum[:] },
		144: func(m []byte) []byte { sum := sha3.Sum224(m); return sum[:] },
		168: func(m []byte) []byte { return sha3.SumSHAKE128(m, 168) },
	}
	counts := []int{1, chunkBlocks + 1, chunkBlocks, 2*chunkBlocks + 3}
	if testing.Short() {
		counts = counts[:2]
	}
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		for _, rate := range rates {
			padding := byte(0x86)
			if rate == 168 {
				padding = 0x9f
			}
			for _, blocks := range counts {
				m := r.Bytes(blocks*rate - 1)
				var s State
				s.Absorb(append(m, padding), rate)
				got, err := binary.Append(nil, binary.LittleEndian, s)
				if want := oracles[rate](m); err != nil || !bytes.HasPrefix(got, want) {
					t.Errorf("rate %d, %d blocks: got %x, %v, want %x", rate, blocks, got, err, want)
				}
			}
		}
	}, backend.SHA3)
}

func TestUnsupportedRate(t *testing.T) {
	for _, rate := range []int{-72, 0, 8, 73, 128, 200} {
		testutil.MustPanic(t, "unsupported rate", func() { new(State).Absorb(make([]byte, 400), rate) })
	}
}

func TestNoAllocs(t *testing.T) {
	testutil.NoAllocs(t, "absorbing on the stack", func() {
		var s State
		var p [136]byte
		s.Absorb(p[:], len(p))
		s.Permute()
	})
}

func TestPreemptible(t *testing.T) {
	testutil.Preemptible(t, func(p []byte) { new(State).Absorb(p, 168) })
}

func BenchmarkAbsorb(b *testing.B) {
	p := make([]byte, 120*136)
	run := func(name string, f func()) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(p)))
			for b.Loop() {
				f()
			}
		})
	}
	var s State
	for name := range testutil.Kernels(backend.SHA3) {
		run(name, func() { s.Absorb(p, 136) })
	}
	run("standard library", func() { sha3.Sum256(p[1:]) })
}
