package ecdh_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/hash/hkdf"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
)

func Example() {
	curve := ecdh.X25519()
	alice, err := curve.GenerateKey(nil)
	if err != nil {
		log.Fatal(err)
	}
	defer alice.Wipe()
	bob, err := curve.GenerateKey(nil)
	if err != nil {
		log.Fatal(err)
	}
	defer bob.Wipe()

	// Each side combines its own key with the bytes that the other sent.
	sessionKey := func(own *ecdh.PrivateKey, received []byte) []byte {
		peer, err := curve.NewPublicKey(received)
		if err != nil {
			log.Fatal(err)
		}
		shared, err := own.ECDH(peer)
		if err != nil {
			log.Fatal(err)
		}
		key, err := hkdf.Key(sha256.New, shared, nil, "example session key", 32)
		if err != nil {
			log.Fatal(err)
		}
		return key
	}
	fmt.Println(bytes.Equal(sessionKey(alice, bob.PublicKey().Bytes()), sessionKey(bob, alice.PublicKey().Bytes())))
	// Output: true
}

func ExampleParseCompressedPublicKey() {
	key, err := ecdh.P256().GenerateKey(nil)
	if err != nil {
		log.Fatal(err)
	}
	compressed := key.PublicKey().BytesCompressed()
	parsed, err := ecdh.ParseCompressedPublicKey(ecdh.P256(), compressed)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(compressed), len(parsed.Bytes()), parsed.Equal(key.Public()))
	// Output: 33 65 true
}
