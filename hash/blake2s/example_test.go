package blake2s_test

import (
	"fmt"
	"log"

	"github.com/ctcrypto/ctcrypto/hash/blake2s"
)

func Example() {
	fmt.Printf("%x\n", blake2s.Sum256([]byte("abc")))
	// Output: 508c5e8c327c14e2e1a72ba34eeb452f37458b209ed63a294d999b4c86675982
}

// With a key, the hash is a MAC.
func ExampleNew128() {
	key := []byte("use 32 bytes from crypto/rand...")
	mac, err := blake2s.New128(key)
	if err != nil {
		log.Fatal(err)
	}
	mac.Write([]byte("a message"))
	fmt.Printf("%x\n", mac.Sum(nil))
	// Output: f585c73188743030f21a6429a5d9ca10
}
