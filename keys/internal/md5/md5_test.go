package md5

import (
	"crypto/md5"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func TestAgreesWithGo(t *testing.T) {
	data := testutil.NewRand(t).Bytes(4 * blockSize)
	for n := range data {
		var got [Size]byte
		if Sum(got[:], data[:n]); got != md5.Sum(data[:n]) {
			t.Fatalf("%d bytes: got %x, want %x", n, got, md5.Sum(data[:n]))
		}
	}
}
