package blake2b_test

import (
	"fmt"
	"log"

	"github.com/ctcrypto/ctcrypto/hash/blake2b"
)

func Example() {
	fmt.Printf("%x\n", blake2b.Sum256([]byte("abc")))
	// Output: bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319
}

// With a key, the hash is a MAC.
func ExampleNew256() {
	key := []byte("use 32 bytes from crypto/rand...")
	mac, err := blake2b.New256(key)
	if err != nil {
		log.Fatal(err)
	}
	mac.Write([]byte("a message"))
	fmt.Printf("%x\n", mac.Sum(nil))
	// Output: 5a9682d851da215750c375f0cc8fb08d672a21067587fa85554980f3c9a08268
}
