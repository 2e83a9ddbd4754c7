package speed

import (
	"fmt"

	xsalsa "golang.org/x/crypto/salsa20"

	"github.com/ctcrypto/ctcrypto/estream/salsa20"
)

func init() { register(salsaRows) }

// OpenSSL has no Salsa20.
func salsaRows() []Row {
	row := func(name string, nonceSize, size int) Row {
		return Row{
			Name: fmt.Sprintf("%s/%d", name, size), Bytes: size,
			ours: salsaMessage(salsa20.XORKeyStream, nonceSize, size),
			std:  salsaMessage(xsalsa.XORKeyStream, nonceSize, size),
		}
	}
	return []Row{
		row("Salsa20", salsa20.NonceSize, 64),
		row("Salsa20", salsa20.NonceSize, 16384),
		row("XSalsa20", salsa20.NonceSizeX, 1350),
	}
}

// salsaMessage encrypts each message from the start of its keystream.
func salsaMessage(xor func(out, in, nonce []byte, key *[32]byte), nonceSize, size int) side {
	return func() loop {
		in, out := buffers(size)
		key, nonce := (*[32]byte)(filler(32)), filler(nonceSize)
		return func(n int) {
			for range n {
				xor(out, in, nonce, key)
			}
		}
	}
}
