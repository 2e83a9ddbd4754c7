package ghash

import (
	"bytes"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/gf128"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestAgainstPortable(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		region := testutil.NewGuarded(t, 3*buffer.Chunk)
		var key Key // dirty after the first length
		for _, n := range append(testutil.Lengths(2100), buffer.Chunk, 2*buffer.Chunk+48) {
			input := rand.Bytes(2*blockSize + n)
			if n%7 == 0 {
				input = bytes.Repeat([]byte{0xff}, len(input))
			}
			h, start, data := [blockSize]byte(input), [blockSize]byte(input[blockSize:]), input[2*blockSize:]

			var portable gf128.Key
			portable.Init(&h)
			want := start
			portable.GHASH(&want, append(bytes.Clone(data), make([]byte, -n&(blockSize-1))...))

			key.Init(&h)
			for _, place := range testutil.Placements {
				got := start
				if key.Absorb(&got, place(region, data)); got != want {
					t.Fatalf("%d bytes: got %x, want %x", n, got, want)
				}
			}
		}
	}, backend.GHASH)
}

func BenchmarkGHASH(b *testing.B) {
	for name := range trial.Each(backend.GHASH) {
		b.Run(name, func(b *testing.B) {
			var key Key
			key.Init(&[blockSize]byte{1})
			var y [blockSize]byte
			data := make([]byte, 16384)
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				key.Absorb(&y, data)
			}
		})
	}
}
