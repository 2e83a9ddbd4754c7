package ghashct

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"hash"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var _ hash.Hash = (*Hash)(nil)

func mustNew(t testing.TB, key []byte) *Hash {
	t.Helper()
	h, err := New(key)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func padding(n int) []byte { return make([]byte, -n&(BlockSize-1)) }

// TestAgainstGCM compares with the standard library's GCM, whose tag on
// additional data alone is the GHASH of that and a length block, plus a mask.
func TestAgainstGCM(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rng := testutil.NewRand(t)
		const longest = 2*buffer.Chunk + 17
		guarded := testutil.NewGuarded(t, longest)
		for _, n := range append(testutil.Lengths(2100), longest) {
			block, err := aes.NewCipher(rng.Bytes(16))
			if err != nil {
				t.Fatal(err)
			}
			gcm, err := cipher.NewGCM(block)
			if err != nil {
				t.Fatal(err)
			}
			var key [KeySize]byte
			mask := [Size]byte{15: 1}
			block.Encrypt(key[:], key[:])
			block.Encrypt(mask[:], mask[:])
			data := rng.Bytes(n)
			want := gcm.Seal(nil, make([]byte, 12), nil, data)
			subtle.XORBytes(want, want, mask[:])

			h := mustNew(t, key[:])
			for i, place := range testutil.Placements {
				h.Reset()
				h.Write(place(guarded, data))
				h.Write(padding(n))
				h.Write(binary.BigEndian.AppendUint64(nil, 8*uint64(n))) // Sum pads this.
				if got := h.Sum(nil); !bytes.Equal(got, want) {
					t.Fatalf("%d bytes, placement %d: got %x, want %x", n, i, got, want)
				}
			}
		}
	}, backend.GHASH)
}

// TestPieces writes in pieces of every size from a buffer that it overwrites,
// and checks Sum after each against one padded Write.
func TestPieces(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rng := testutil.NewRand(t)
		key, data := rng.Bytes(KeySize), rng.Bytes(300)
		h, whole := mustNew(t, key), mustNew(t, key)
		for size := 1; size <= len(data); size++ {
			h.Reset()
			for done := 0; done < len(data); {
				piece := bytes.Clone(data[done:min(done+size, len(data))])
				if n, err := h.Write(piece); n != len(piece) || err != nil {
					t.Fatalf("Write of %d bytes returned %d, %v", len(piece), n, err)
				}
				clear(piece)
				h.Write(nil)
				done += len(piece)

				whole.Reset()
				whole.Write(append(data[:done:done], padding(done)...))
				if got, want := h.Sum(nil), whole.Sum(nil); !bytes.Equal(got, want) {
					t.Fatalf("%d bytes in pieces of %d: got %x, want %x", done, size, got, want)
				}
			}
		}
	}, backend.GHASH)
}

func TestSumAppends(t *testing.T) {
	h := mustNew(t, bytes.Repeat([]byte{1}, KeySize))
	if got, want := h.Sum([]byte{7}), append([]byte{7}, make([]byte, h.Size())...); !bytes.Equal(got, want) {
		t.Errorf("the sum of nothing after 07 is %x, want %x", got, want)
	}
}

func TestBadKeySize(t *testing.T) {
	for _, n := range []int{0, 15, 17, 32} {
		h, err := New(make([]byte, n))
		if h != nil || err == nil || !strings.Contains(err.Error(), fmt.Sprint(n, " bytes")) {
			t.Errorf("a key of %d bytes gave %v, %v", n, h, err)
		}
	}
}

func TestZeroValueIsRefused(t *testing.T) {
	var h Hash
	testutil.MustPanic(t, "not made by New", func() { h.Write([]byte{1}) })
	testutil.MustPanic(t, "not made by New", func() { h.Sum(nil) })
}

func TestPrintsNoSecret(t *testing.T) {
	rng := testutil.NewRand(t)
	a, b := mustNew(t, rng.Bytes(KeySize)), mustNew(t, rng.Bytes(KeySize))
	testutil.KeyPrintsNoSecret(t, a, b)
	testutil.KeyPrintsNoSecret(t, *a, *b)
}

func TestNoAllocations(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		h := mustNew(t, make([]byte, KeySize))
		testutil.NoAllocs(t, "hashing", func() {
			var buf [1001]byte
			h.Write(buf[:])
			h.Sum(buf[:0])
		})
	}, backend.GHASH)
}

func TestLongWriteIsPreemptible(t *testing.T) {
	h := mustNew(t, make([]byte, KeySize))
	testutil.Preemptible(t, func(buf []byte) { h.Write(buf) })
}

func BenchmarkHash(b *testing.B) {
	for _, size := range []int{64, 1350, 16384} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			h := mustNew(b, bytes.Repeat([]byte{1}, KeySize))
			data := make([]byte, size)
			var sum [Size]byte
			b.SetBytes(int64(size))
			for b.Loop() {
				h.Reset()
				h.Write(data)
				h.Sum(sum[:0])
			}
		})
	}
}

func TestCopiesAreSeparate(t *testing.T) {
	rand := testutil.NewRand(t)
	h, _ := New(rand.Bytes(KeySize))
	h.Write(rand.Bytes(20))
	fork, want := *h, h.Sum(nil)
	h.Write(rand.Bytes(30))
	if !bytes.Equal(fork.Sum(nil), want) {
		t.Error("a write to a Hash changed its copy")
	}
}
