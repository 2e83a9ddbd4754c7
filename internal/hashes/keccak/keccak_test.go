package keccak

import (
	"bytes"
	"crypto/sha3"
	"encoding/binary"
	"fmt"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var rates = []int{72, 104, 136, 144, 168}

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
				want := s
				permuteReference(&want)
				if s.permute(backend.SHA3.Select()); s != want {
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
						absorbGo(ct.NoDump{}, backend.Reference, &want, p, rate)
					}
					for _, place := range testutil.Placements {
						s := (*State)(unsafe.Pointer(&place(states, make([]byte, 200))[0]))
						*s = start
						if s.absorbBlocks(backend.SHA3.Select(), place(messages, p), rate); *s != want {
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
				s.absorbBlocks(backend.SHA3.Select(), append(m, padding), rate)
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
		testutil.MustPanic(t, "unsupported rate", func() { new(State).absorbBlocks(backend.SHA3.Select(), make([]byte, 400), rate) })
	}
}

func TestNoAllocs(t *testing.T) {
	testutil.NoAllocs(t, "absorbing on the stack", func() {
		var s State
		var p [136]byte
		s.absorbBlocks(backend.SHA3.Select(), p[:], len(p))
		s.permute(backend.SHA3.Select())
	})
}

func TestPreemptible(t *testing.T) {
	testutil.Preemptible(t, func(p []byte) { new(State).absorbBlocks(backend.SHA3.Select(), p, 168) })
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
		kernel := backend.SHA3.Select()
		run(name, func() { s.absorbBlocks(kernel, p, 136) })
	}
	run("standard library", func() { sha3.Sum256(p[1:]) })
}

// The messages are those that ML-KEM and ML-DSA hash, in the same pieces.
func BenchmarkSponge(b *testing.B) {
	p, out := make([]byte, 1952), make([]byte, Rate256)
	for _, c := range []struct{ first, second, out int }{{32, 32, 64}, {0, 1184, 32}, {32, 1088, 32}, {64, 768, 48}, {0, 1952, 64}, {66, 59, 64}, {0, 48, Rate256}} {
		b.Run(fmt.Sprintf("%d+%d/%d", c.first, c.second, c.out), func(b *testing.B) {
			for b.Loop() {
				s := Sponge{Position: Position{Rate: Rate256, Domain: DomainSHAKE}}
				s.Absorb(p[:c.first])
				s.Absorb(p[:c.second])
				s.Squeeze(out[:c.out])
			}
		})
	}
}
