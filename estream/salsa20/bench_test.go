package salsa20

import (
	"fmt"
	"testing"

	xsalsa "golang.org/x/crypto/salsa20"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/backend/trial"
)

func BenchmarkXORKeyStream(b *testing.B) {
	run := func(name string, xor func(out, in, nonce []byte, key *[KeySize]byte)) {
		for _, size := range nonceSizes {
			for _, n := range []int{16, 64, 128, 256, 1350, 16384} {
				key, nonce, text := new([KeySize]byte), make([]byte, size), make([]byte, n)
				b.Run(fmt.Sprintf("%s/nonce%d/%d", name, size, n), func(b *testing.B) {
					b.SetBytes(int64(n))
					for b.Loop() {
						xor(text, text, nonce, key)
					}
				})
			}
		}
	}
	run("x-crypto", xsalsa.XORKeyStream)
	for kernel := range trial.Each(backend.Salsa20) {
		run(kernel, XORKeyStream)
	}
}
