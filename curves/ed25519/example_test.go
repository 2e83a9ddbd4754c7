package ed25519_test

import (
	"fmt"
	"log"

	"github.com/ctcrypto/ctcrypto/curves/ed25519"
)

func Example() {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		log.Fatal(err)
	}
	defer private.Wipe()
	sig := ed25519.Sign(private, []byte("release 1.0"))

	// The verifier decodes the key once, and can then keep it.
	key, err := ed25519.NewPublicKey(public.Bytes())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ed25519.Verify(key, []byte("release 1.0"), sig))
	fmt.Println(ed25519.Verify(key, []byte("release 1.1"), sig))
	// Output:
	// true
	// false
}

// A context keeps a signature made for one purpose from serving another.
func ExampleOptions() {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		log.Fatal(err)
	}
	message := []byte("42")
	sig, err := private.Sign(nil, message, &ed25519.Options{Context: "invoice"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ed25519.VerifyWithOptions(public, message, sig, &ed25519.Options{Context: "invoice"}))
	fmt.Println(ed25519.VerifyWithOptions(public, message, sig, &ed25519.Options{Context: "refund"}))
	// Output:
	// <nil>
	// ed25519: invalid signature
}

// A service that checks every token under one key makes its table once.
func ExamplePublicKey_Precompute() {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		log.Fatal(err)
	}
	issuer := public.Precompute()

	token := []byte("user=42")
	fmt.Println(issuer.Equal(public), ed25519.Verify(issuer, token, ed25519.Sign(private, token)))
	// Output: true true
}
