package des

import (
	"bytes"
	"crypto/cipher"
	"crypto/des"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestAgreesWithGo(t *testing.T) {
	random := testutil.NewRand(t)
	for i := range 90 {
		key, iv, plain := random.Bytes(8+i%3*8), random.Bytes(8), random.Bytes(i/3*8)
		block, err := des.NewTripleDESCipher(bytes.Repeat(key, 3)[:24])
		if err != nil {
			t.Fatal(err)
		}
		text := make([]byte, len(plain))
		cipher.NewCBCEncrypter(block, iv).CryptBlocks(text, plain)
		if DecryptCBC(text, text, key, iv); !bytes.Equal(text, plain) {
			t.Fatalf("key %x: got %x, want %x", key, text, plain)
		}
	}
}
