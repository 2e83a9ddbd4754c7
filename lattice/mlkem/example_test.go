package mlkem_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
)

func Example() {
	// The receiver makes a key, and publishes its public half.
	dk, err := mlkem.GenerateKey768()
	if err != nil {
		log.Fatal(err)
	}
	defer dk.Wipe()
	published := dk.EncapsulationKey().Bytes()

	// The sender keeps the shared key, and sends the ciphertext.
	ek, err := mlkem.NewEncapsulationKey768(published)
	if err != nil {
		log.Fatal(err)
	}
	sent, ciphertext := ek.Encapsulate()

	received, err := dk.Decapsulate(ciphertext)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(received), bytes.Equal(sent, received))
	// Output: 32 true
}
