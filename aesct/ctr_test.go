package aesct

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"fmt"
	"math/big"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func ctrOracle(key, iv, input []byte) []byte {
	out := make([]byte, len(input))
	cipher.NewCTR(must(aes.NewCipher(key)), iv).XORKeyStream(out, input)
	return out
}

// carryWidths are the sizes in bytes at which other code stops a carry.
var carryWidths = []int{4, 8, 16}

// ivThatCarries returns an IV whose last width bytes become zero at the given
// block, from 1 to 256.
func ivThatCarries(rand *testutil.Rand, width, block int) []byte {
	iv := append(rand.Bytes(BlockSize-width), bytes.Repeat([]byte{0xff}, width)...)
	iv[BlockSize-1] = byte(-block)
	return iv
}

func TestCTRStream(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		key, iv := rand.Bytes(16), rand.Bytes(BlockSize)
		hi, lo := binary.BigEndian.Uint64(iv), binary.BigEndian.Uint64(iv[8:])
		oracle := must(aes.NewCipher(key))
		testutil.Stream(t, testutil.StreamSpec{
			BlockSize: BlockSize, CounterBits: 128,
			New: func() testutil.SeekableStream { return must(NewCTR(key, iv)) },
			Block: func(out []byte, hi, lo uint64) {
				n := new(big.Int).SetBytes(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, hi), lo))
				sum := n.Add(n, new(big.Int).SetBytes(iv)).FillBytes(make([]byte, 1+BlockSize))
				oracle.Encrypt(out, sum[1:])
			},
			Carries: [][2]uint64{{0, -lo % (1 << 32)}, {0, -lo}, {^hi, -lo}},
		})
	}, backend.AESCTR)
}

// The carry falls on each block of two turns of the widest loop, and of the
// shorter batches after them.
func TestCTRCarry(t *testing.T) {
	const blocks = 3*widestStride - 1
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		input, got := rand.Bytes(blocks*BlockSize), make([]byte, blocks*BlockSize)
		for _, width := range carryWidths {
			for block := 1; block <= blocks; block++ {
				key, iv := rand.Bytes(keySizes[block%3]), ivThatCarries(rand, width, block)
				if must(NewCTR(key, iv)).XORKeyStream(got, input); !bytes.Equal(got, ctrOracle(key, iv, input)) {
					t.Fatalf("%d-byte key, IV %x: wrong output", len(key), iv)
				}
			}
		}
	}, backend.AESCTR)
}

// Every count of blocks goes straight to a kernel, with every size of key and
// against a guard page on each side.
func TestCTRLengths(t *testing.T) {
	const most = (2*widestStride + 3) * BlockSize
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		in, out := testutil.NewGuarded(t, most), testutil.NewGuarded(t, most)
		for _, keySize := range keySizes {
			for n := 0; n <= most; n += BlockSize {
				key, iv, input := rand.Bytes(keySize), rand.Bytes(BlockSize), rand.Bytes(n)
				want := ctrOracle(key, iv, input)
				for _, place := range testutil.Placements {
					dst := place(out, make([]byte, n))
					if must(NewCTR(key, iv)).XORKeyStream(dst, place(in, input)); !bytes.Equal(dst, want) {
						t.Fatalf("%d-byte key, IV %x, %d bytes: wrong output", keySize, iv, n)
					}
				}
			}
		}
	}, backend.AESCTR)
}

// Whole blocks take a short cut, which must not skip the checks.
func TestCTRChecksWholeBlocks(t *testing.T) {
	buf := make([]byte, 200)
	c := must(NewCTR(buf[:16], buf[:BlockSize]))
	testutil.MustPanic(t, "output smaller than input", func() { c.XORKeyStream(buf[:63], buf[100:164]) })
	testutil.MustPanic(t, "overlap", func() { c.XORKeyStream(buf[63:], buf[:64]) })
	if _, lo, _ := c.Block(); lo != 0 || !bytes.Equal(buf, make([]byte, len(buf))) {
		t.Error("a refused call moved the position, or wrote to its output")
	}
}

func TestCTRPrintsNoSecret(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		used := func() *CTR {
			c := must(NewCTR(rand.Bytes(16), rand.Bytes(BlockSize)))
			c.XORKeyStream(make([]byte, 5), make([]byte, 5)) // leaves keystream in the buffer
			return c
		}
		testutil.KeyPrintsNoSecret(t, used(), used())
		testutil.KeyPrintsNoSecret(t, *used(), *used())
		if got := fmt.Sprint(used()); got != "AES-CTR" {
			t.Errorf("a CTR prints as %q", got)
		}
	}, backend.AESCTR)
}
