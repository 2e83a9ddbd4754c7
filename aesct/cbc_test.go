package aesct

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A cbcDirection pairs one of our constructors with crypto/cipher's.
type cbcDirection struct {
	name string
	ours func(key, iv []byte) (*CBC, error)
	std  func(cipher.Block, []byte) cipher.BlockMode
}

var cbcDirections = []cbcDirection{
	{"encrypt", NewCBCEncrypter, cipher.NewCBCEncrypter},
	{"decrypt", NewCBCDecrypter, cipher.NewCBCDecrypter},
}

func (d cbcDirection) oracle(key, iv, input []byte) []byte {
	out := make([]byte, len(input))
	d.std(must(aes.NewCipher(key)), iv).CryptBlocks(out, input)
	return out
}

func eachCBC(t *testing.T, test func(*testing.T, cbcDirection)) {
	testutil.EachKernel(t, func(t *testing.T) {
		for _, d := range cbcDirections {
			t.Run(d.name, func(t *testing.T) { test(t, d) })
		}
	}, backend.AESCBC)
}

// widestStride is the number of blocks in a turn of the 512-bit loops.
const widestStride = 32

// Every count of blocks, in place and not, against a guard page on each side.
// One more block shows that the chain was left right.
func TestCBCLengths(t *testing.T) {
	const most = (2*widestStride + 3) * BlockSize
	eachCBC(t, func(t *testing.T, d cbcDirection) {
		rand := testutil.NewRand(t)
		in, out := testutil.NewGuarded(t, most), testutil.NewGuarded(t, most)
		for _, keySize := range keySizes {
			key, iv, input := rand.Bytes(keySize), rand.Bytes(BlockSize), rand.Bytes(most+BlockSize)
			want, mode := d.oracle(key, iv, input), must(d.ours(key, iv))
			for n := 0; n <= most; n += BlockSize {
				for _, place := range testutil.Placements {
					src := place(in, input[:n])
					for _, dst := range [][]byte{place(out, make([]byte, n)), src} {
						var next [BlockSize]byte
						mode.SetIV(iv)
						mode.CryptBlocks(dst, src)
						mode.CryptBlocks(next[:], input[n:n+BlockSize])
						if !bytes.Equal(dst, want[:n]) || !bytes.Equal(next[:], want[n:n+BlockSize]) {
							t.Fatalf("%d-byte key, %d bytes, in place %v: wrong output", keySize, n, buffer.Overlap(dst, src))
						}
					}
				}
			}
		}
	})
}

// Every split, with the buffers at every alignment, and overwritten between calls.
func TestCBCSplits(t *testing.T) {
	const size = 2 * widestStride * BlockSize
	eachCBC(t, func(t *testing.T, d cbcDirection) {
		rand := testutil.NewRand(t)
		key, iv, input := rand.Bytes(16), rand.Bytes(BlockSize), rand.Bytes(size)
		want := d.oracle(key, iv, input)
		for i := range size/BlockSize + 1 {
			keyCopy, ivCopy := bytes.Clone(key), bytes.Clone(iv)
			mode := must(d.ours(keyCopy, ivCopy))
			clear(keyCopy)
			clear(ivCopy)
			src, dst := make([]byte, size+64)[i:], make([]byte, size+65)[64-i:]
			var got []byte
			for _, part := range [][]byte{input[:i*BlockSize], nil, input[i*BlockSize:]} {
				n := copy(src, part)
				mode.CryptBlocks(dst, src[:n])
				if !bytes.Equal(src[:n], part) || !bytes.Equal(dst[n:], make([]byte, len(dst)-n)) {
					t.Fatalf("split after %d blocks: wrote outside the output", i)
				}
				got = append(got, dst[:n]...)
				clear(src)
				clear(dst)
			}
			if !bytes.Equal(got, want) {
				t.Fatalf("split after %d blocks: wrong output", i)
			}
		}
	})
}

func TestCBCLong(t *testing.T) {
	eachCBC(t, func(t *testing.T, d cbcDirection) {
		rand := testutil.NewRand(t)
		key, iv, text := rand.Bytes(32), rand.Bytes(BlockSize), rand.Bytes(2*buffer.Chunk+3*BlockSize)
		want := d.oracle(key, iv, text)
		if must(d.ours(key, iv)).CryptBlocks(text, text); !bytes.Equal(text, want) {
			t.Error("wrong output across chunks")
		}
	})
}

func TestCBCConventions(t *testing.T) {
	eachCBC(t, func(t *testing.T, d cbcDirection) {
		rand := testutil.NewRand(t)
		key, iv, buf := rand.Bytes(16), rand.Bytes(BlockSize), make([]byte, 64)
		mode := must(d.ours(key, iv))
		if mode.BlockSize() != aes.BlockSize {
			t.Errorf("BlockSize is %d", mode.BlockSize())
		}
		testutil.MustPanic(t, "input not full blocks", func() { mode.CryptBlocks(buf, buf[:17]) })
		testutil.MustPanic(t, "output smaller than input", func() { mode.CryptBlocks(buf[:31], buf[:32]) })
		testutil.MustPanic(t, "overlap", func() { mode.CryptBlocks(buf[16:], buf[:32]) })
		testutil.MustPanic(t, "overlap", func() { mode.CryptBlocks(buf, buf[31:63]) })
		testutil.MustPanic(t, "IV length", func() { mode.SetIV(buf[:15]) })
		testutil.MustPanic(t, "IV length", func() { mode.SetIV(buf[:17]) })
		mode.CryptBlocks(nil, nil)
		if mode.CryptBlocks(buf, buf); !bytes.Equal(buf, d.oracle(key, iv, make([]byte, 64))) {
			t.Error("a refused call changed the buffer or the chain")
		}
		testutil.NoAllocs(t, "CryptBlocks", func() {
			var onStack [64]byte
			mode.SetIV(iv)
			mode.CryptBlocks(onStack[:], onStack[:])
		})
		other := must(d.ours(rand.Bytes(16), rand.Bytes(BlockSize)))
		testutil.KeyPrintsNoSecret(t, mode, other)
		testutil.KeyPrintsNoSecret(t, *mode, *other)
	})
}

func TestCBCPreemptible(t *testing.T) {
	eachCBC(t, func(t *testing.T, d cbcDirection) {
		mode := must(d.ours(make([]byte, 16), make([]byte, BlockSize)))
		if (*mode.state).kernel == backend.Reference {
			return // the runtime can interrupt Go anywhere
		}
		testutil.Preemptible(t, func(buf []byte) { mode.CryptBlocks(buf, buf) })
	})
}
