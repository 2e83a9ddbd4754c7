package ghash

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// TestKnownAnswer is test case 2 of McGrew and Viega's GCM specification.
func TestKnownAnswer(t *testing.T) {
	h, _ := hex.DecodeString("66e94bd4ef8a2c3b884cfa59ca342b2e")
	blocks, _ := hex.DecodeString("0388dace60b6a392f328c2b971b2fe78" + "00000000000000000000000000000080")
	var y [blockSize]byte
	ghashReference(&y, (*[blockSize]byte)(h), blocks)
	if got, want := hex.EncodeToString(y[:]), "f38cbb1ad69223dcc3457ae5b6b0f885"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAgainstReference(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		region := testutil.NewGuarded(t, 3*buffer.Chunk)
		var key Key // dirty after the first length
		for _, n := range append(testutil.Lengths(2100), buffer.Chunk, 2*buffer.Chunk+48) {
			var input []byte
			for len(input) < 2*blockSize+n {
				input = binary.BigEndian.AppendUint64(input, edgeWord(rng))
			}
			if n%7 == 0 {
				input = bytes.Repeat([]byte{0xff}, len(input))
			}
			h, start, data := [blockSize]byte(input), [blockSize]byte(input[blockSize:]), input[2*blockSize:][:n]
			check := func(reference func(y, key *[blockSize]byte, blocks []byte)) {
				want := start
				reference(&want, &h, append(bytes.Clone(data), make([]byte, -n&(blockSize-1))...))
				for _, place := range testutil.Placements {
					got := start
					if key.Absorb(&got, place(region, data)); got != want {
						t.Fatalf("function %d, %d bytes: got %x, want %x", key.function, n, got, want)
					}
				}
			}
			key.Init(&h)
			check(ghashReference)
			key.InitPOLYVAL(&h, n/blockSize+1)
			check(polyvalReference)
		}
		var y [blockSize]byte
		data := make([]byte, 170)
		testutil.NoAllocs(t, "GHASH", func() {
			key.Init(&y)
			key.Absorb(&y, data)
		})
	}, backend.GHASH, backend.POLYVAL)
}

func BenchmarkGHASH(b *testing.B) {
	for name := range trial.Each(backend.GHASH) {
		var key Key
		y := [blockSize]byte{1}
		key.Init(&y)
		b.Run(name+"/key", func(b *testing.B) {
			for b.Loop() {
				key.Init(&y)
			}
		})
		for _, n := range []int{16, 64, 16384} {
			b.Run(name+"/"+strconv.Itoa(n), func(b *testing.B) {
				data := make([]byte, n)
				b.SetBytes(int64(n))
				for b.Loop() {
					key.Absorb(&y, data)
				}
			})
		}
	}
}
