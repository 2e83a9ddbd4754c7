package salsa20

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"testing"

	xsalsa "golang.org/x/crypto/salsa20"

	//lint:ignore SA1019 Only this package takes a counter, so it is the oracle.
	"golang.org/x/crypto/salsa20/salsa"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var nonceSizes = []int{NonceSize, NonceSizeX}

func mustNew(t *testing.T, key, nonce []byte, rounds int) *Cipher {
	t.Helper()
	c, err := NewWithRounds(key, nonce, rounds)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestStream(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		key, nonce := rand.Bytes(KeySize), rand.Bytes(NonceSize)
		testutil.Stream(t, testutil.StreamSpec{
			BlockSize: blockSize, CounterBits: 64,
			New: func() testutil.SeekableStream { return mustNew(t, key, nonce, 20) },
			Block: func(out []byte, _, counter uint64) {
				var input [16]byte
				copy(input[:], nonce)
				binary.LittleEndian.PutUint64(input[8:], counter)
				clear(out)
				salsa.XORKeyStream(out, out, &input, (*[32]byte)(key))
			},
		})
	}, backend.Salsa20)
}

// Every variant meets the counter's carry in each lane, and its last block.
func TestVariants(t *testing.T) {
	const lanes = 16
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		for _, rounds := range []int{8, 12, 20} {
			for _, size := range nonceSizes {
				key, nonce := rand.Bytes(KeySize), rand.Bytes(size)
				c := mustNew(t, key, nonce, rounds)
				for first, blocks := range map[uint64]int{0: 2 * lanes, 1<<32 - lanes: 3 * lanes, 1<<64 - lanes: lanes} {
					var want []byte
					for i := range blocks {
						want = append(want, oracleBlock(key, nonce, first+uint64(i), rounds)...)
					}
					for skip := range lanes {
						if err := c.SeekBlock(0, first+uint64(skip)); err != nil {
							t.Fatal(err)
						}
						got := make([]byte, (blocks-skip)*blockSize)
						if c.XORKeyStream(got, got); !bytes.Equal(got, want[skip*blockSize:]) {
							t.Fatalf("%d rounds, %d-byte nonce: wrong from block %#x", rounds, size, first+uint64(skip))
						}
					}
				}
			}
		}
	}, backend.Salsa20)
}

func TestAgainstXCrypto(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		for _, n := range append(testutil.Lengths(600), buffer.Chunk, 2*buffer.Chunk+77) {
			for _, size := range nonceSizes {
				key, nonce, plain := [KeySize]byte(rand.Bytes(KeySize)), rand.Bytes(size), rand.Bytes(n)
				want, got := make([]byte, n+1), make([]byte, n+1)
				xsalsa.XORKeyStream(want, plain, nonce, &key)
				if XORKeyStream(got, plain, nonce, &key); !bytes.Equal(got, want) {
					t.Fatalf("XORKeyStream is wrong for %d bytes and a %d-byte nonce", n, size)
				}
				c, err := New(key[:], nonce)
				if err != nil {
					t.Fatal(err)
				}
				if c.XORKeyStream(plain, plain); !bytes.Equal(plain, want[:n]) {
					t.Fatalf("Cipher is wrong for %d bytes and a %d-byte nonce", n, size)
				}
			}
		}
	}, backend.Salsa20)
}

func TestHSalsa20(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		for _, nonce := range [][]byte{rand.Bytes(16), make([]byte, 16), bytes.Repeat([]byte{0xff}, 16)} {
			key := rand.Bytes(KeySize)
			var want [32]byte
			salsa.HSalsa20(&want, (*[16]byte)(nonce), (*[32]byte)(key), &salsa.Sigma)
			if got, err := HSalsa20(key, nonce); err != nil || !bytes.Equal(got, want[:]) {
				t.Errorf("got %x, %v, want %x", got, err, want)
			}
		}
	}, backend.Salsa20)
}

func TestBadArguments(t *testing.T) {
	b := make([]byte, 100)
	for _, test := range []struct {
		key, nonce, rounds int
		want               error
	}{
		{0, 8, 20, errKeySize}, {16, 8, 20, errKeySize}, {33, 24, 20, errKeySize},
		{32, 0, 20, errNonceSize}, {32, 12, 20, errNonceSize}, {32, 16, 8, errNonceSize}, {32, 25, 20, errNonceSize},
		{32, 8, 0, errRounds}, {32, 8, -8, errRounds}, {32, 24, 10, errRounds}, {32, 8, 21, errRounds},
	} {
		if c, err := NewWithRounds(b[:test.key], b[:test.nonce], test.rounds); c != nil || err != test.want {
			t.Errorf("%v: got %v, %v", test, c, err)
		}
	}
	if out, err := HSalsa20(b[:31], b[:16]); out != nil || err != errKeySize {
		t.Errorf("HSalsa20 with a short key: got %x, %v", out, err)
	}
	if out, err := HSalsa20(b[:32], b[:24]); out != nil || err != errInputSize {
		t.Errorf("HSalsa20 with a long nonce: got %x, %v", out, err)
	}

	key, nonce := new([KeySize]byte), make([]byte, NonceSize)
	testutil.MustPanic(t, "output smaller", func() { XORKeyStream(b[:9], b[50:60], nonce, key) })
	testutil.MustPanic(t, "overlap", func() { XORKeyStream(b[1:], b[:10], nonce, key) })
	testutil.MustPanic(t, "nonce must be", func() { XORKeyStream(b, b, nonce[:7], key) })
	testutil.MustPanic(t, "nonce must be", func() { XORKeyStream(nil, nil, nil, key) })
	testutil.MustPanic(t, "not made by", func() { new(Cipher).XORKeyStream(b, b) })
	if !bytes.Equal(b, make([]byte, len(b))) {
		t.Error("a refused call wrote to its output")
	}
}

func TestNoAllocs(t *testing.T) {
	for _, size := range nonceSizes {
		testutil.NoAllocs(t, fmt.Sprintf("a message with a %d-byte nonce", size), func() {
			var key [KeySize]byte
			var nonce [NonceSizeX]byte
			var text [700]byte
			XORKeyStream(text[:], text[:], nonce[:size], &key)
			subkey, _ := HSalsa20(key[:], nonce[:16])
			c, _ := New(subkey, nonce[:size])
			c.XORKeyStream(text[:], text[:])
		})
	}
}

func TestPrintsNoSecret(t *testing.T) {
	rand := testutil.NewRand(t)
	nonce := rand.Bytes(NonceSize)
	a, b := mustNew(t, rand.Bytes(KeySize), nonce, 20), mustNew(t, rand.Bytes(KeySize), nonce, 20)
	testutil.KeyPrintsNoSecret(t, a, b)
	testutil.KeyPrintsNoSecret(t, *a, *b)
}

func TestPreemptible(t *testing.T) {
	key, nonce := new([KeySize]byte), make([]byte, NonceSize)
	testutil.Preemptible(t, func(b []byte) { XORKeyStream(b, b, nonce, key) })
}

func TestCopiesAreSeparate(t *testing.T) {
	rand := testutil.NewRand(t)
	c, _ := New(rand.Bytes(KeySize), rand.Bytes(NonceSize))
	got, want := make([]byte, 700), make([]byte, 700)
	c.XORKeyStream(make([]byte, 5), want[:5])
	fork := *c
	c.XORKeyStream(want, want)
	fork.XORKeyStream(got, got)
	if string(got) != string(want) {
		t.Error("use of a Cipher changed its copy")
	}
}
