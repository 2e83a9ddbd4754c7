package ghashct

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// reversed pads b to whole blocks and reverses the bytes of each.
func reversed(b []byte) []byte {
	b = slices.Concat(b, padding(len(b)))
	for block := range slices.Chunk(b, BlockSize) {
		slices.Reverse(block)
	}
	return b
}

// ghashKey is mulX_GHASH(ByteReverse(h)), from RFC 8452, appendix A.
func ghashKey(h []byte) []byte {
	key, carry := reversed(h), byte(0)
	for i, b := range key {
		key[i], carry = b>>1|carry<<7, b&1
	}
	key[0] ^= carry * 0xe1
	return key
}

// TestPOLYVAL compares with GHASH, which TestAgainstGCM checks.
func TestPOLYVAL(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rng := testutil.NewRand(t)
		const longest = 2*buffer.Chunk + 17
		guarded := testutil.NewGuarded(t, longest)
		for _, n := range append(testutil.Lengths(2100), longest) {
			key, data := rng.Bytes(KeySize), rng.Bytes(n)
			oracle := mustNew(t, ghashKey(key))
			oracle.Write(reversed(data))
			want := reversed(oracle.Sum(nil))

			h, err := NewPOLYVAL(key)
			if err != nil {
				t.Fatal(err)
			}
			for _, place := range testutil.Placements {
				for _, cut := range []int{0, rng.IntN(n + 1)} {
					h.Reset()
					h.Write(place(guarded, data[:cut]))
					h.Write(place(guarded, data[cut:]))
					if got := h.Sum(nil); !bytes.Equal(got, want) {
						t.Fatalf("%d bytes, cut at %d: got %x, want %x", n, cut, got, want)
					}
				}
			}
		}
	}, backend.POLYVAL)
}

func TestPOLYVALBadKeySize(t *testing.T) {
	if h, err := NewPOLYVAL(make([]byte, 32)); h != nil || err == nil || !strings.Contains(err.Error(), "32 bytes") {
		t.Errorf("a key of 32 bytes gave %v, %v", h, err)
	}
}
