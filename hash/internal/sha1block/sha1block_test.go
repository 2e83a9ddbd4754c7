package sha1block

import (
	"bytes"
	"crypto/sha1"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// initial is the hash value of section 5.3.1.
var initial = [5]uint32{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}

// pad is section 5.1.1.
func pad(message []byte) []byte {
	padded := slices.Concat(message, []byte{0x80}, make([]byte, (55-len(message))&(BlockSize-1)))
	return binary.BigEndian.AppendUint64(padded, 8*uint64(len(message)))
}

func TestAgainstStandardLibrary(t *testing.T) {
	lengths := testutil.Lengths(1100)
	if !testing.Short() {
		for _, n := range []int{buffer.Chunk, 2 * buffer.Chunk} {
			lengths = append(lengths, n-2*BlockSize, n-BlockSize, n, n+BlockSize)
		}
	}
	testutil.EachKernel(t, func(t *testing.T) {
		random := testutil.NewRand(t)
		guarded := testutil.NewGuarded(t, slices.Max(lengths)+2*BlockSize)
		for _, n := range lengths {
			message := random.Bytes(n)
			want := sha1.Sum(message)
			for _, place := range testutil.Placements {
				h := initial
				Blocks(&h, place(guarded, pad(message)))
				var got []byte
				for _, word := range h {
					got = binary.BigEndian.AppendUint32(got, word)
				}
				if !bytes.Equal(got, want[:]) {
					t.Fatalf("%d bytes: got %x, want %x", n, got, want)
				}
			}
		}
	}, backend.SHA1)
}

// Input that ends at a guard page takes every alignment as its partial block,
// which Blocks must ignore, grows. The hash value takes each of its own.
func TestAgainstPortable(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		random := testutil.NewRand(t)
		guarded := testutil.NewGuarded(t, 8*BlockSize)
		for _, n := range testutil.Lengths(8 * BlockSize) {
			for _, p := range [][]byte{random.Bytes(n), make([]byte, n), bytes.Repeat([]byte{0xff}, n)} {
				var got [16]uint32
				for i := range got {
					got[i] = random.Uint32()
				}
				want, at := got, 1+n%8
				blocksGeneric((*[5]uint32)(want[at:]), p[:n-n%BlockSize])
				Blocks((*[5]uint32)(got[at:]), guarded.AtEnd(p))
				if got != want {
					t.Fatalf("%d bytes, hash value at word %d: got %08x, want %08x", n, at, got, want)
				}
			}
		}
	}, backend.SHA1)
}

func TestNothingEscapes(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		testutil.NoAllocs(t, "Blocks", func() {
			var h [5]uint32
			var p [3 * BlockSize]byte
			Blocks(&h, p[:])
		})
	}, backend.SHA1)
}

func TestPreemptible(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		testutil.Preemptible(t, func(buf []byte) { Blocks(new([5]uint32), buf) })
	}, backend.SHA1)
}

// GODEBUG=cpu.sha=off and the purego tag step both sides down.
func BenchmarkBlocks(b *testing.B) {
	for _, n := range []int{BlockSize, 2 * BlockSize, 16384} {
		p := make([]byte, n)
		b.Run(fmt.Sprintf("%d/ctcrypto", n), func(b *testing.B) {
			b.SetBytes(int64(n))
			h := initial
			for b.Loop() {
				Blocks(&h, p)
			}
		})
		b.Run(fmt.Sprintf("%d/go", n), func(b *testing.B) {
			b.SetBytes(int64(n))
			h := sha1.New()
			for b.Loop() {
				h.Write(p)
			}
		})
	}
}
