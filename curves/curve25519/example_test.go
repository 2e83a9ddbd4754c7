package curve25519_test

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"log"

	"github.com/ctcrypto/ctcrypto/curves/curve25519"
)

func Example() {
	x25519 := func(scalar, point []byte) []byte {
		product, err := curve25519.X25519(scalar, point)
		if err != nil {
			log.Fatal(err) // a wrong length, or a point of low order
		}
		return product
	}

	// Each side draws a private key, and sends its public key.
	alice, bob := make([]byte, curve25519.ScalarSize), make([]byte, curve25519.ScalarSize)
	rand.Read(alice)
	rand.Read(bob)
	alicePublic, bobPublic := x25519(alice, curve25519.Basepoint), x25519(bob, curve25519.Basepoint)

	// Both get the same secret, from which to derive keys.
	fmt.Println(bytes.Equal(x25519(alice, bobPublic), x25519(bob, alicePublic)))
	// Output: true
}
