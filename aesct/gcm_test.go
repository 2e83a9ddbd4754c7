package aesct

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func goGCM(key []byte) (cipher.AEAD, error) { return cipher.NewGCM(must(aes.NewCipher(key))) }

// goSeal is the oracle. crypto/cipher cannot vary both sizes at once, so this
// cuts a full tag.
func goSeal(key, nonce, plain, aad []byte, tagSize int) []byte {
	g := must(cipher.NewGCMWithNonceSize(must(aes.NewCipher(key)), len(nonce)))
	return g.Seal(nil, nonce, plain, aad)[:len(plain)+tagSize]
}

// checkMessage seals and opens one message, against the standard library.
func checkMessage(t *testing.T, key, nonce, plain, aad []byte, tagSize int) {
	t.Helper()
	g, want := must(NewGCMWithSizes(key, len(nonce), tagSize)), goSeal(key, nonce, plain, aad, tagSize)
	got := g.Seal(nil, nonce, plain, aad)
	opened, err := g.Open(nil, nonce, want, aad)
	if !bytes.Equal(got, want) || err != nil || !bytes.Equal(opened, plain) {
		t.Fatalf("wrong for sizes: key %d, nonce %d, text %d, additional %d, tag %d (error: %v)",
			len(key), len(nonce), len(plain), len(aad), tagSize, err)
	}
}

func TestGCM(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		key := testutil.NewRand(t).Bytes(32)
		goBlock := func(n int) cipher.Block { return must(aes.NewCipher(key[:n])) }
		t.Run("AES-128", func(t *testing.T) {
			testutil.AEAD(t, must(NewGCM(key[:16])), must(goGCM(key[:16])))
		})
		if testing.Short() {
			return // TestGCMSizes has the other key sizes.
		}
		t.Run("AES-192, short tag", func(t *testing.T) {
			testutil.AEAD(t, must(NewGCMWithSizes(key[:24], 12, 12)), must(cipher.NewGCMWithTagSize(goBlock(24), 12)))
		})
		t.Run("AES-256, long nonce", func(t *testing.T) {
			testutil.AEAD(t, must(NewGCMWithSizes(key, 21, 16)), must(cipher.NewGCMWithNonceSize(goBlock(32), 21)))
		})
	}, backend.AESGCM)
}

// The kernels of AES and GHASH add the settings in which the reference mode runs
// over one of them.
func TestGCMSizes(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		for i, nonceSize := range append(testutil.Lengths(600)[1:], buffer.Chunk+1) {
			tagSize := gcmMinTagSize + i%5
			checkMessage(t, rand.Bytes(keySizes[i%3]), rand.Bytes(nonceSize), rand.Bytes(rand.IntN(1200)), rand.Bytes(rand.IntN(40)), tagSize)
		}
	}, backend.AESGCM, backend.AES, backend.GHASH)
}

// A short message is hashed in one run if the key has enough powers: 36 at most.
func TestGCMBlockCounts(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		key, nonce, data := rand.Bytes(16), rand.Bytes(12), rand.Bytes(40*BlockSize)
		blocks := func(n int) []byte { return data[:max(0, n*BlockSize-rand.IntN(2)*rand.IntN(BlockSize))] }
		checkMessage(t, key, nonce, data[:127], data[127:254], gcmTagSize) // arm64's longest run
		for total := range 40 {
			if testing.Short() && !slices.Contains([]int{15, 16, 31, 32, 35, 36}, total) {
				continue
			}
			for text := range total + 1 {
				checkMessage(t, key, nonce, blocks(text), blocks(total-text), gcmTagSize)
			}
		}
	}, backend.AESGCM)
}

func TestGCMEveryTagByteCounts(t *testing.T) {
	nonce := make([]byte, 12)
	for tagSize := gcmMinTagSize; tagSize <= gcmTagSize; tagSize++ {
		g := must(NewGCMWithSizes(make([]byte, 16), 12, tagSize))
		for i := range tagSize {
			tag := g.Seal(nil, nonce, nil, nil)
			tag[i] ^= 0x80
			if _, err := g.Open(nil, nonce, tag, nil); err == nil {
				t.Errorf("byte %d of a tag of %d is not checked", i, tagSize)
			}
		}
	}
}

// multiply is the product of two blocks (SP 800-38D, section 6.3).
func multiply(x, y [BlockSize]byte) (z [BlockSize]byte) {
	be := binary.BigEndian
	var zHi, zLo uint64
	hi, lo := be.Uint64(y[:]), be.Uint64(y[8:])
	for i := range 128 {
		if x[i/8]&(0x80>>(i%8)) != 0 {
			zHi, zLo = zHi^hi, zLo^lo
		}
		hi, lo = hi>>1^lo&1*(0xe1<<56), lo>>1|hi<<63
	}
	be.PutUint64(z[:], zHi)
	be.PutUint64(z[8:], zLo)
	return z
}

// nonceSolver returns a function that gives the 16-byte nonce N with a chosen
// J0 = (N*H + lengths)*H.
func nonceSolver(b cipher.Block) func(j0 [BlockSize]byte) []byte {
	var h [BlockSize]byte
	b.Encrypt(h[:], h[:])
	inverse := [BlockSize]byte{0x80} // becomes H^(2^128 - 2)
	for range 127 {
		h = multiply(h, h)
		inverse = multiply(inverse, h)
	}
	return func(j0 [BlockSize]byte) []byte {
		n := multiply(j0, inverse)
		n[15] ^= 128
		n = multiply(n, inverse)
		return n[:]
	}
}

func TestGCMCounterWraps(t *testing.T) {
	rand := testutil.NewRand(t)
	key := rand.Bytes(16)
	goBlock := must(aes.NewCipher(key))
	solve := nonceSolver(goBlock)

	// check makes the counter zero at the given block of the text.
	check := func(t *testing.T, block, size int) {
		j0 := [BlockSize]byte(bytes.Repeat([]byte{0xff}, BlockSize))
		binary.BigEndian.PutUint32(j0[12:], ^uint32(block))
		nonce, plain := solve(j0), make([]byte, size)

		clear(j0[12:])
		goBlock.Encrypt(j0[:], j0[:])
		if !bytes.HasPrefix(goSeal(key, nonce, plain, nil, 16)[block*BlockSize:], j0[:]) {
			t.Fatalf("the nonce does not wrap the counter at block %d", block)
		}
		checkMessage(t, key, nonce, plain, nil, gcmTagSize)
	}
	testutil.EachKernel(t, func(t *testing.T) {
		for block := range 3 * 32 { // two of the widest strides, and a tail
			check(t, block, max(3*512-1, (block+1)*BlockSize))
			check(t, block, (block+1)*BlockSize)
		}
		check(t, 5, buffer.Chunk+100)
		check(t, buffer.Chunk/BlockSize, buffer.Chunk+100)
	}, backend.AESGCM)
}

func TestGCMBadSizes(t *testing.T) {
	for _, c := range []struct {
		nonceSize, tagSize int
		want               string
	}{{0, 16, "nonce size 0"}, {-1, 16, "nonce size -1"}, {12, 11, "tag size 11"}, {12, 17, "tag size 17"}} {
		g, err := NewGCMWithSizes(make([]byte, 16), c.nonceSize, c.tagSize)
		if g != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, %v, want an error about %s", g, err, c.want)
		}
	}
}

func TestCryptoCipherReachesOurGCM(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		key, plain := rand.Bytes(32), rand.Bytes(100)
		b := must(NewCipher(key))
		for sizes, aead := range map[[2]int]cipher.AEAD{
			{12, 16}: must(cipher.NewGCM(b)),
			{20, 16}: must(cipher.NewGCMWithNonceSize(b, 20)),
			{12, 13}: must(cipher.NewGCMWithTagSize(b, 13)),
		} {
			g, ours := aead.(*gcm)
			if !ours {
				t.Fatalf("crypto/cipher returns its own %T", aead)
			}
			nonce := rand.Bytes(sizes[0])
			if !bytes.Equal(g.Seal(nil, nonce, plain, nil), goSeal(key, nonce, plain, nil, sizes[1])) {
				t.Errorf("wrong with nonce and tag sizes %v", sizes)
			}
		}
	}, backend.AESGCM)
}

func benchmarkAEAD(b *testing.B, name string, create func([]byte) (cipher.AEAD, error)) {
	for _, keySize := range []int{16, 32} {
		key, nonce, aad := make([]byte, keySize), make([]byte, 12), make([]byte, 13)
		prefix := fmt.Sprintf("%s/AES-%d/", name, 8*keySize)
		b.Run(prefix+"New", func(b *testing.B) {
			for b.Loop() {
				must(create(key))
			}
		})
		g := must(create(key))
		for _, n := range []int{64, 1350, 16384} {
			plain, out := make([]byte, n), make([]byte, 0, n+16)
			sealed := g.Seal(nil, nonce, plain, aad)
			b.Run(fmt.Sprint(prefix, "Seal", n), func(b *testing.B) {
				b.SetBytes(int64(n))
				for b.Loop() {
					g.Seal(out, nonce, plain, aad)
				}
			})
			b.Run(fmt.Sprint(prefix, "Open", n), func(b *testing.B) {
				b.SetBytes(int64(n))
				for b.Loop() {
					must(g.Open(out, nonce, sealed, aad))
				}
			})
		}
	}
}

func BenchmarkGCM(b *testing.B) {
	benchmarkAEAD(b, "Go", goGCM)
	for range trial.Each(backend.AESGCM) {
		benchmarkAEAD(b, backend.AESGCM.Selected().Tier(), NewGCM)
	}
}
