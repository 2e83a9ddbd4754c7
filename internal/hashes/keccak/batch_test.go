package keccak

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A batchCase is the arguments of Start.
type batchCase struct {
	rate     int
	seed     []byte
	tails    []uint16
	tailSize int
}

func randomTails(r *testutil.Rand, n int) (tails []uint16) {
	for range n {
		tails = append(tails, uint16(r.Uint64()))
	}
	return tails
}

// check starts b, and squeezes so many blocks in turn, each time into a buffer from place
// with gap bytes after each stream. The streams must be the sponge's, and the gaps untouched.
func (c batchCase) check(t *testing.T, b *Batch, place func([]byte) []byte, gap int, blocks ...int) {
	t.Helper()
	sponges := make([]Sponge, len(c.tails))
	for i, tail := range c.tails {
		sponges[i].Rate, sponges[i].Domain = c.rate, DomainSHAKE
		sponges[i].Absorb(c.seed)
		sponges[i].Absorb(binary.LittleEndian.AppendUint16(nil, tail)[:c.tailSize])
	}
	b.Start(c.rate, place(c.seed), c.tails, c.tailSize)
	for call, n := range blocks {
		stride := n*c.rate + gap
		out := place(bytes.Repeat([]byte{0xa5}, MaxStreams*stride))
		b.Squeeze(out, stride, n)
		for i := range sponges {
			want := bytes.Repeat([]byte{0xa5}, stride)
			sponges[i].Squeeze(want[:n*c.rate])
			if got := out[i*stride:][:stride]; !bytes.Equal(got, want) {
				t.Fatalf("%+v, call %d, stream %d: got %x, want %x", c, call, i, got, want)
			}
		}
	}
}

// Every shape in turn uses the same Batch. It, the seed and the output lie against guard pages.
func TestBatch(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		const size = int(unsafe.Sizeof(Batch{}))
		buffers, batches := testutil.NewGuarded(t, MaxStreams*3*Size), testutil.NewGuarded(t, size)
		for side, place := range testutil.Placements {
			b := (*Batch)(unsafe.Pointer(&place(batches, make([]byte, size))[0]))
			guard := func(p []byte) []byte { return place(buffers, p) }
			for streams := 1; streams <= MaxStreams; streams++ {
				for _, rate := range []int{Rate128, Rate256} {
					for _, seedSize := range []int{32, 64} {
						for _, tailSize := range []int{1, 2} {
							c := batchCase{rate, r.Bytes(seedSize), randomTails(r, streams), tailSize}
							c.check(t, b, guard, 3*((side+tailSize)%2), 0, tailSize, 3-tailSize)
						}
					}
				}
			}
		}
	}, backend.SHAKEBatch, backend.SHA3)
}

func TestBatchChunks(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		r := testutil.NewRand(t)
		for _, streams := range []int{4, 5, MaxStreams} {
			c := batchCase{Rate128, r.Bytes(32), randomTails(r, streams), 2}
			c.check(t, new(Batch), bytes.Clone, 0, chunkBlocks/MaxStreams+1, 1)
		}
	}, backend.SHAKEBatch)
}

func TestBatchMisuse(t *testing.T) {
	seed, tails := make([]byte, 64), make([]uint16, MaxStreams+1)
	var b Batch
	for _, c := range []batchCase{
		{Rate224, seed, tails[:1], 1}, {Rate128, seed[:48], tails[:1], 1}, {Rate128, nil, tails[:1], 1},
		{Rate128, seed, nil, 1}, {Rate128, seed, tails, 1}, {Rate128, seed, tails[:1], 0}, {Rate128, seed, tails[:1], 3},
	} {
		testutil.MustPanic(t, "unsupported batch", func() { b.Start(c.rate, c.seed, c.tails, c.tailSize) })
	}
	out := make([]byte, MaxStreams*Rate128)
	testutil.MustPanic(t, "not started", func() { b.Squeeze(out, Rate128, 1) })
	b.Start(Rate128, seed, tails[:1], 1)
	testutil.MustPanic(t, "no room", func() { b.Squeeze(out[1:], Rate128, 1) })
	for _, c := range [][2]int{
		{Rate128 - 1, 1}, {Rate128, 2}, {Rate128, -1}, {-Rate128, 1}, {0, 1}, {math.MaxInt/4 + 1, 1}, {Rate128, math.MaxInt/4 + 1},
	} {
		testutil.MustPanic(t, "no room", func() { b.Squeeze(out, c[0], c[1]) })
	}
}

func TestBatchOnTheStack(t *testing.T) {
	seed := testutil.NewRand(t).Bytes(32)
	run := func() {
		var b Batch
		var out [MaxStreams * Rate256]byte
		b.Start(Rate256, seed, []uint16{0, 1, 2, 3, 4}, 1)
		b.Squeeze(out[:], Rate256, 1)
	}
	testutil.NoAllocs(t, "a batch", run)
	stream := make([]byte, Rate256)
	Sum(stream, append(seed[:32:32], 0), Rate256, DomainSHAKE)
	testutil.NoKeyInDumps(t, [][]byte{seed, stream}, map[string]func(){
		"batch": func() { ct.Do[ct.Huge](run) },
	}, backend.SHAKEBatch)
}

func BenchmarkBatch(b *testing.B) {
	seed, tails, out := make([]byte, 32), make([]uint16, MaxStreams), make([]byte, MaxStreams*5*Rate128)
	var batch Batch
	for name := range testutil.Kernels(backend.SHAKEBatch, backend.SHA3) {
		for _, c := range []struct{ streams, blocks, rate int }{
			{1, 1, Rate256}, {4, 1, Rate256}, {8, 1, Rate256}, {5, 5, Rate256}, {1, 5, Rate128}, {4, 5, Rate128}, {8, 5, Rate128},
		} {
			b.Run(fmt.Sprintf("%s/%dx%dx%d", name, c.streams, c.blocks, c.rate), func(b *testing.B) {
				for b.Loop() {
					batch.Start(c.rate, seed, tails[:c.streams], 1)
					batch.Squeeze(out, c.blocks*c.rate, c.blocks)
				}
			})
		}
	}
}
