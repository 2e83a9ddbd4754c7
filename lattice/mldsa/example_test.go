package mldsa_test

import (
	"fmt"
	"log"

	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

func Example() {
	// The signer makes a key, stores key.Bytes() and publishes the public half.
	key, err := mldsa.GenerateKey(mldsa.MLDSA65())
	if err != nil {
		log.Fatal(err)
	}
	defer key.Wipe()
	published := key.PublicKey().Bytes()

	message := []byte("version 1.2 is out")
	opts := &mldsa.Options{Context: "release notes"}
	signature, err := key.Sign(nil, message, opts)
	if err != nil {
		log.Fatal(err)
	}

	// The verifier needs the same context.
	public, err := mldsa.NewPublicKey(mldsa.MLDSA65(), published)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(mldsa.Verify(public, message, signature, opts))
	fmt.Println(mldsa.Verify(public, message, signature, nil))
	// Output:
	// <nil>
	// mldsa: invalid signature
}
