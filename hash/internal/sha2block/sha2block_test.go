package sha2block

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding"
	"encoding/binary"
	"fmt"
	"hash"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A function is one compression function, with what it is compared to.
type function[W word] struct {
	primitive *backend.Primitive
	blocks    func(*[8]W, []byte)
	blockSize int
	k         []W
	standard  func() hash.Hash
}

var (
	f256 = function[uint32]{backend.SHA256, Blocks256, BlockSize256, k256[:], sha256.New}
	f512 = function[uint64]{backend.SHA512, Blocks512, BlockSize512, k512[:], sha512.New}
)

// oracle returns the standard library's hash value after p, starting from h.
// Its saved state has the value after four bytes that name the hash.
func (f function[W]) oracle(t *testing.T, h [8]W, p []byte) [8]W {
	t.Helper()
	must := func(_ int, err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	d := f.standard()
	save := func() []byte {
		state, err := d.(encoding.BinaryMarshaler).MarshalBinary()
		must(0, err)
		return state
	}
	state := save()
	must(binary.Encode(state[4:], binary.BigEndian, h[:]))
	must(0, d.(encoding.BinaryUnmarshaler).UnmarshalBinary(state))
	must(d.Write(p))
	must(binary.Decode(save()[4:], binary.BigEndian, h[:]))
	return h
}

// check compares the kernel in use with the portable code and the oracle, from
// a random hash value.
func (f function[W]) check(t *testing.T, rng *testutil.Rand, p []byte) {
	t.Helper()
	var around [3][8]W // the value, between two that must stay zero
	for i := range around[1] {
		around[1][i] = W(rng.Uint64())
	}
	want, portable := f.oracle(t, around[1], p), around[1]
	blocksGeneric(&portable, p, f.k)
	f.blocks(&around[1], p)
	if around != [3][8]W{1: want} || portable != want {
		t.Fatalf("%d bytes at %p:\nkernel   %x\nportable %x\nwant     %x", len(p), p, around, portable, want)
	}
}

func (f function[W]) test(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rng := testutil.NewRand(t)
		guarded := testutil.NewGuarded(t, 10*f.blockSize)
		for blocks := range 10 {
			for _, extra := range []int{0, 1, f.blockSize - 1} {
				for _, place := range testutil.Placements {
					f.check(t, rng, place(guarded, rng.Bytes(blocks*f.blockSize+extra)))
				}
			}
		}
		for offset := range 64 {
			for blocks := 1; blocks <= 3; blocks++ {
				f.check(t, rng, guarded.AtStart(rng.Bytes(offset + blocks*f.blockSize))[offset:])
			}
		}
		for _, n := range []int{buffer.Chunk, buffer.Chunk + f.blockSize, 2*buffer.Chunk + 1} {
			f.check(t, rng, rng.Bytes(n))
		}
	}, f.primitive)
}

func TestBlocks256(t *testing.T) { f256.test(t) }
func TestBlocks512(t *testing.T) { f512.test(t) }

func TestNothingEscapes(t *testing.T) {
	testutil.NoAllocs(t, "Blocks256 and Blocks512", func() {
		var p [BlockSize512]byte
		Blocks256(new([8]uint32), p[:])
		Blocks512(new([8]uint64), p[:])
	})
}

func (f function[W]) preemptible(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		testutil.Preemptible(t, func(p []byte) { f.blocks(new([8]W), p) })
	}, f.primitive)
}

func TestPreemptible256(t *testing.T) { f256.preemptible(t) }
func TestPreemptible512(t *testing.T) { f512.preemptible(t) }

func (f function[W]) benchmark(b *testing.B) {
	for _, n := range []int{f.blockSize, 2 * f.blockSize, 16 << 10} {
		p, h, standard := make([]byte, n), new([8]W), f.standard()
		b.Run(fmt.Sprint(n, "/ctcrypto"), func(b *testing.B) {
			b.SetBytes(int64(n))
			for b.Loop() {
				f.blocks(h, p)
			}
		})
		b.Run(fmt.Sprint(n, "/go"), func(b *testing.B) {
			b.SetBytes(int64(n))
			for b.Loop() {
				standard.Write(p)
			}
		})
	}
}

func BenchmarkBlocks256(b *testing.B) { f256.benchmark(b) }
func BenchmarkBlocks512(b *testing.B) { f512.benchmark(b) }
