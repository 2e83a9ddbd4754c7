package aesct

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var keySizes = []int{16, 24, 32}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestBlock(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		in, out := testutil.NewGuarded(t, 32), testutil.NewGuarded(t, 32)
		for i := range 300 {
			place := testutil.Placements[i%2]
			key, plain := rand.Bytes(keySizes[i%3]), rand.Bytes(BlockSize)
			want := make([]byte, BlockSize)
			must(aes.NewCipher(key)).Encrypt(want, plain)

			b := must(NewCipher(place(in, key)))
			got := place(out, make([]byte, BlockSize))
			if b.Encrypt(got, place(in, plain)); !bytes.Equal(got, want) {
				t.Fatalf("key %x: Encrypt gives %x, want %x", key, got, want)
			}
			if b.Decrypt(got, got); !bytes.Equal(got, plain) {
				t.Fatalf("key %x: Decrypt gives %x, want %x", key, got, plain)
			}
		}
	}, backend.AES)
}

func TestBlockConventions(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		b := must(NewCipher(make([]byte, 16)))
		if b.BlockSize() != aes.BlockSize {
			t.Errorf("BlockSize is %d", b.BlockSize())
		}
		for _, crypt := range []func(dst, src []byte){b.Encrypt, b.Decrypt} {
			buf := make([]byte, 64)
			testutil.MustPanic(t, "input not full block", func() { crypt(buf, buf[:15]) })
			testutil.MustPanic(t, "output not full block", func() { crypt(buf[:15], buf) })
			testutil.MustPanic(t, "overlap", func() { crypt(buf[15:], buf) })
			testutil.NoAllocs(t, "a block", func() { crypt(buf, buf[16:]) })
			if !bytes.Equal(buf[16:], make([]byte, 48)) {
				t.Error("more than the first block was written")
			}
		}
	}, backend.AES)
}

func TestKeySize(t *testing.T) {
	for _, n := range []int{0, 15, 17, 20, 31, 33, 64} {
		if b, err := NewCipher(make([]byte, n)); b != nil || !errors.Is(err, KeySizeError(n)) {
			t.Errorf("NewCipher with %d bytes gives %v, %v", n, b, err)
		}
		if g, err := NewGCM(make([]byte, n)); g != nil || !errors.Is(err, KeySizeError(n)) {
			t.Errorf("NewGCM with %d bytes gives %v, %v", n, g, err)
		}
	}
}

func TestPrintsNoSecret(t *testing.T) {
	testutil.EachKernel(t, func(t *testing.T) {
		rand := testutil.NewRand(t)
		a, b := rand.Bytes(16), rand.Bytes(16)
		testutil.KeyPrintsNoSecret(t, must(NewCipher(a)), must(NewCipher(b)))
		testutil.KeyPrintsNoSecret(t, must(NewGCM(a)), must(NewGCM(b)))

		// fmt calls no method of an unexported field, and follows the pointer
		// in it when the verb does not suit.
		type holder struct {
			block cipher.Block
			aead  cipher.AEAD
		}
		key := bytes.Repeat([]byte{'k'}, 16)
		printed := fmt.Sprintf("%s", holder{must(NewCipher(key)), must(NewGCM(key))})
		if bytes.Contains([]byte(printed), key) || bytes.Contains([]byte(printed), []byte("107 107")) {
			t.Errorf("a struct that holds a cipher prints its key: %.200s", printed)
		}
	}, backend.AESGCM)
}

// The first Decrypt derives its keys, and may have rivals.
func TestFirstDecryptsAtOnce(t *testing.T) {
	rand := testutil.NewRand(t)
	for range 50 {
		b, plain, sealed := must(NewCipher(rand.Bytes(32))), rand.Bytes(BlockSize), make([]byte, BlockSize)
		b.Encrypt(sealed, plain)
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				got := make([]byte, BlockSize)
				if b.Decrypt(got, sealed); !bytes.Equal(got, plain) {
					t.Error("wrong result beside other goroutines")
				}
			})
		}
		group.Wait()
	}
}

func TestZeroValuesNameTheirFault(t *testing.T) {
	block := make([]byte, BlockSize)
	testutil.MustPanic(t, "not made by", func() { new(CTR).XORKeyStream(block, block) })
	testutil.MustPanic(t, "not made by", func() { new(CBC).CryptBlocks(block, block) })
}
