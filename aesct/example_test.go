package aesct_test

import (
	"crypto/cipher"
	"crypto/rand"
	"fmt"
	"log"

	"github.com/ctcrypto/ctcrypto/aesct"
)

func Example() {
	key := make([]byte, 32)
	rand.Read(key)
	aead, err := aesct.NewGCM(key)
	if err != nil {
		log.Fatal(err)
	}

	// Every message needs a new nonce, which travels with it.
	nonce := make([]byte, aead.NonceSize())
	rand.Read(nonce)
	header := []byte("sent in the clear, but authenticated")
	sealed := aead.Seal(nil, nonce, []byte("meet at noon"), header)

	message, err := aead.Open(nil, nonce, sealed, header)
	fmt.Printf("%q %v\n", message, err)

	sealed[0] ^= 1
	message, err = aead.Open(nil, nonce, sealed, header)
	fmt.Printf("%q %v\n", message, err)
	// Output:
	// "meet at noon" <nil>
	// "" aesct: message authentication failed
}

// Code written for crypto/aes needs only another import.
func ExampleNewCipher() {
	key := make([]byte, 16)
	rand.Read(key)
	block, err := aesct.NewCipher(key)
	if err != nil {
		log.Fatal(err)
	}
	aead, err := cipher.NewGCM(block)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(block, aead)
	// Output: AES-128 AES-GCM
}

// The AEAD chooses each nonce, and puts it at the start of the message.
func ExampleNewGCMWithRandomNonce() {
	key := make([]byte, 32)
	rand.Read(key)
	aead, err := aesct.NewGCMWithRandomNonce(key)
	if err != nil {
		log.Fatal(err)
	}
	sealed := aead.Seal(nil, nil, []byte("meet at noon"), nil)
	message, err := aead.Open(nil, nil, sealed, nil)
	fmt.Printf("%d bytes: %q %v\n", len(sealed), message, err)
	// Output: 40 bytes: "meet at noon" <nil>
}
