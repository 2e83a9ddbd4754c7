// Small uses one primitive of the standard library's, and one of x/crypto's.
package main

import (
	"crypto/sha256"
	"fmt"
	"os"

	"golang.org/x/crypto/chacha20"
)

func main() {
	key, stream := sha256.Sum256([]byte("abc")), make([]byte, 4)
	c, _ := chacha20.NewUnauthenticatedCipher(make([]byte, 32), make([]byte, 12))
	c.XORKeyStream(stream, stream)
	fmt.Printf("%x %x %q\n", key[:4], stream, os.Args[1:])
}
