package chacha20

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math/bits"
	"slices"
	"testing"

	xcrypto "golang.org/x/crypto/chacha20"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// permute returns the state for a key and a last row, before and after the rounds.
func permute(key, lastRow []byte, rounds int) (before, after [16]uint32) {
	input := slices.Concat([]byte("expand 32-byte k"), key, lastRow)
	for i := range before {
		before[i] = binary.LittleEndian.Uint32(input[4*i:])
	}
	x := before
	for round := range rounds {
		slant := round % 2
		for a := range 4 {
			b, c, d := 4+(a+slant)%4, 8+(a+2*slant)%4, 12+(a+3*slant)%4
			for _, by := range [][2]int{{16, 12}, {8, 7}} {
				x[a] += x[b]
				x[d] = bits.RotateLeft32(x[d]^x[a], by[0])
				x[c] += x[d]
				x[b] = bits.RotateLeft32(x[b]^x[c], by[1])
			}
		}
	}
	return before, x
}

// spec pairs a variant with its definition, a block at a time.
func spec(key, nonce []byte, rounds int) testutil.StreamSpec {
	s := testutil.StreamSpec{BlockSize: 64, CounterBits: 32}
	s.New = func() testutil.SeekableStream { return must(NewWithRounds(key, nonce, rounds)) }

	subkey, subnonce := key, nonce
	switch len(nonce) {
	case 8:
		s.CounterBits = 64
	case 24:
		_, x := permute(key, nonce[:16], rounds)
		subkey = must(binary.Append(nil, binary.LittleEndian, slices.Concat(x[:4], x[12:])))
		subnonce = append(make([]byte, 4), nonce[16:]...)
	}
	s.Block = func(out []byte, _, lo uint64) {
		counter := binary.LittleEndian.AppendUint64(nil, lo)[:s.CounterBits/8]
		before, after := permute(subkey, append(counter, subnonce...), rounds)
		for i := range before {
			binary.LittleEndian.PutUint32(out[4*i:], before[i]+after[i])
		}
	}
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Each round count and each nonce size gets the whole test once.
func TestConformance(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		for _, v := range []struct{ rounds, nonce int }{{20, 8}, {12, 12}, {8, 24}} {
			t.Run(fmt.Sprintf("ChaCha%d-%d", v.rounds, v.nonce), func(t *testing.T) {
				rand := testutil.NewRand(t)
				testutil.Stream(t, spec(rand.Bytes(KeySize), rand.Bytes(v.nonce), v.rounds))
			})
		}
	}, backend.ChaCha20)
}

func TestVariants(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		for _, nonceSize := range []int{8, 12, 24} {
			for _, rounds := range []int{8, 12, 20} {
				key, nonce := rand.Bytes(KeySize), rand.Bytes(nonceSize)
				s, want := spec(key, nonce, rounds), make([]byte, 23*64)
				for i := range 23 {
					s.Block(want[64*i:], 0, uint64(i))
				}
				c := s.New()
				if rounds == 20 {
					c = must(New(key, nonce))
				}
				got := make([]byte, len(want))
				if c.XORKeyStream(got, got); !bytes.Equal(got, want) {
					t.Errorf("%d rounds with a %d-byte nonce are wrong", rounds, nonceSize)
				}
			}
		}
	}, backend.ChaCha20)
}

func TestSetCounterAfterSeek(t *testing.T) {
	c := must(New(make([]byte, KeySize), make([]byte, 8)))
	for _, block := range [][2]uint64{{0, 6}, {0, 1 << 32}, {1, 0}} {
		c.SeekBlock(block[0], block[1])
		testutil.MustPanic(t, "rollback", func() { c.SetCounter(5) })
	}
	c.Seek(65, io.SeekStart)
	testutil.MustPanic(t, "rollback", func() { c.SetCounter(1) })
	c.SetCounter(2)
	if at, err := c.Seek(0, io.SeekCurrent); at != 128 || err != nil {
		t.Errorf("the position is %d, %v, want 128", at, err)
	}
}

func TestHChaCha20(t *testing.T) {
	rand := testutil.NewRand(t)
	for range 20 {
		key, nonce := rand.Bytes(KeySize), rand.Bytes(16)
		want, _ := xcrypto.HChaCha20(key, nonce)
		if got, err := HChaCha20(key, nonce); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("got %x, %v, want %x", got, err, want)
		}
	}
}

func TestMisuse(t *testing.T) {
	buf := make([]byte, 100)
	for _, bad := range []struct {
		key, nonce int
		err, hErr  error
	}{
		{0, 12, errKeySize, errKeySize},
		{16, 16, errKeySize, errKeySize},
		{33, 24, errKeySize, errKeySize},
		{32, 0, errNonceSize, errInputSize},
		{32, 15, errNonceSize, errInputSize},
		{32, 25, errNonceSize, errInputSize},
	} {
		if c, err := New(buf[:bad.key], buf[:bad.nonce]); c != nil || err != bad.err {
			t.Errorf("New with sizes %d and %d gives %v, %v", bad.key, bad.nonce, c, err)
		}
		if out, err := HChaCha20(buf[:bad.key], buf[:bad.nonce]); out != nil || err != bad.hErr {
			t.Errorf("HChaCha20 with sizes %d and %d gives %x, %v", bad.key, bad.nonce, out, err)
		}
	}
	for _, rounds := range []int{-8, 0, 7, 10, 21, 24} {
		if c, err := NewWithRounds(buf[:KeySize], buf[:NonceSize], rounds); c != nil || err != errRounds {
			t.Errorf("%d rounds give %v, %v", rounds, c, err)
		}
	}
	testutil.MustPanic(t, "New", func() { new(Cipher).XORKeyStream(buf, buf) })
	testutil.MustPanic(t, "New", func() { new(Cipher).SetCounter(1) })
}

func TestNothingEscapes(t *testing.T) {
	testutil.NoAllocs(t, "a Cipher and a buffer on the stack", func() {
		var buf [1350]byte
		a, _ := New(buf[:KeySize], buf[:NonceSizeX])
		a.XORKeyStream(buf[:], buf[:])
		b, _ := NewWithRounds(buf[:KeySize], buf[:8], 12)
		b.Seek(5, io.SeekStart)
		b.XORKeyStream(buf[:], buf[:])
		c, _ := NewUnauthenticatedCipher(buf[:KeySize], buf[:NonceSize])
		c.SetCounter(1)
		c.XORKeyStream(buf[:], buf[:])
	})
}

func TestPrintsNoSecret(t *testing.T) {
	rand := testutil.NewRand(t)
	nonce, text := rand.Bytes(8), make([]byte, 5)
	x, y := must(New(rand.Bytes(KeySize), nonce)), must(New(rand.Bytes(KeySize), nonce))
	x.XORKeyStream(text, text)
	y.XORKeyStream(text, text)
	testutil.KeyPrintsNoSecret(t, x, y)
	testutil.KeyPrintsNoSecret(t, *x, *y)
}

func BenchmarkXORKeyStream(b *testing.B) {
	key, nonce := make([]byte, KeySize), make([]byte, NonceSize)
	for _, n := range []int{64, 1350, 16384} {
		buf := make([]byte, n)
		b.Run(fmt.Sprintf("%d/ours", n), func(b *testing.B) {
			b.SetBytes(int64(n))
			for range b.N {
				c, _ := New(key, nonce)
				c.XORKeyStream(buf, buf)
			}
		})
		b.Run(fmt.Sprintf("%d/Go", n), func(b *testing.B) {
			b.SetBytes(int64(n))
			for range b.N {
				c, _ := xcrypto.NewUnauthenticatedCipher(key, nonce)
				c.XORKeyStream(buf, buf)
			}
		})
	}
}

func BenchmarkSmallWrites(b *testing.B) {
	key, nonce := make([]byte, KeySize), make([]byte, NonceSize)
	for _, n := range []int{1, 16, 64, 100} {
		buf := make([]byte, n)
		b.Run(fmt.Sprintf("%d/ours", n), func(b *testing.B) {
			c := must(New(key, nonce))
			for range b.N {
				c.XORKeyStream(buf, buf)
			}
		})
		b.Run(fmt.Sprintf("%d/Go", n), func(b *testing.B) {
			c := must(xcrypto.NewUnauthenticatedCipher(key, nonce))
			for range b.N {
				c.XORKeyStream(buf, buf)
			}
		})
	}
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
