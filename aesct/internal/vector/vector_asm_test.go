//go:build (386 || amd64 || arm || arm64) && !purego

package vector

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func needKernels(t testing.TB) {
	if has := cpu.Enabled().Contains; !has(backend.AES.Needs(backend.SSSE3)) && !has(backend.AES.Needs(backend.NEON)) {
		t.Skip("the processor has neither SSSE3 nor NEON")
	}
}

// TestAgainstGo covers each way to divide blocks between the two ciphers, in place and not,
// against both ends of guarded memory.
func TestAgainstGo(t *testing.T) {
	needKernels(t)
	rand := testutil.NewRand(t)
	in, out := testutil.NewGuarded(t, 4*sliceSize), testutil.NewGuarded(t, 4*sliceSize)
	for _, keySize := range []int{16, 24, 32} {
		for n := 0; n <= 3*sliceSize+blockSize; n += blockSize {
			key, iv, text, rounds := rand.Bytes(keySize), rand.Bytes(blockSize), rand.Bytes(n), keySize/4+6
			var w RoundKeys
			var k Key
			k.Expand(&w, key)

			oracle, err := aes.NewCipher(key)
			if err != nil {
				t.Fatal(err)
			}
			encrypted, decrypted, chained := make([]byte, n), make([]byte, n), make([]byte, n)
			for i := 0; i < n; i += blockSize {
				oracle.Encrypt(encrypted[i:], text[i:])
				oracle.Decrypt(decrypted[i:], text[i:])
			}
			cipher.NewCBCEncrypter(oracle, iv).CryptBlocks(chained, text)

			check := func(name string, want []byte, f func(rounds int, dst, src []byte)) {
				dst, src := out.AtEnd(make([]byte, n)), in.AtEnd(text)
				if f(rounds, dst, src); !bytes.Equal(dst, want) {
					t.Errorf("%s of %d bytes under a key of %d is wrong", name, n, keySize)
				}
				src = in.AtStart(text)
				if f(rounds, src, src); !bytes.Equal(src, want) {
					t.Errorf("%s of %d bytes in place under a key of %d is wrong", name, n, keySize)
				}
			}
			check("Encrypt", encrypted, k.Encrypt)
			check("Decrypt", decrypted, func(rounds int, dst, src []byte) { k.Decrypt(&w, rounds, dst, src) })
			check("EncryptCBC", chained, func(rounds int, dst, src []byte) {
				next := [blockSize]byte(iv)
				if k.EncryptCBC(rounds, &next, dst, src); !bytes.Equal(next[:], append(iv, chained...)[n:]) {
					t.Errorf("EncryptCBC of %d bytes leaves the wrong IV", n)
				}
			})
			if k.Wipe(); k.forward != (layout{}) || *k.inverse.Load() != (layout{}) {
				t.Error("Wipe leaves a key")
			}
		}
	}
}
