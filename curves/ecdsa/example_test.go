package ecdsa_test

import (
	"crypto"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"log"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/hash/sha256"
)

func Example() {
	priv, err := ecdsa.GenerateKey(ecdsa.P256(), rand.Reader)
	if err != nil {
		log.Fatal(err)
	}
	defer priv.Wipe()

	digest := sha256.Sum256([]byte("release 1.4.2"))
	sig, err := ecdsa.SignASN1(rand.Reader, priv, digest[:])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(priv, ecdsa.VerifyASN1(priv.PublicKey(), digest[:], sig))
	// Output: ecdsa.PrivateKey(P-256) true
}

// With no random source the signature is deterministic. This one is from
// RFC 6979, appendix A.2.5.
func ExamplePrivateKey_Sign() {
	scalar, _ := hex.DecodeString("c9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721")
	priv, err := ecdsa.ParseRawPrivateKey(ecdsa.P256(), scalar)
	if err != nil {
		log.Fatal(err)
	}
	digest := sha256.Sum256([]byte("sample"))
	sig, err := priv.Sign(nil, digest[:], crypto.SHA256)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%x...\n", sig[:16])
	// Output: 3046022100efd48b2aacb6a8fd1140dd...
}

// A compressed key and an r‖s signature take 33 and 64 bytes on P-256.
func ExampleVerifyP1363() {
	key, _ := hex.DecodeString("0360fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6")
	sig, _ := hex.DecodeString("efd48b2aacb6a8fd1140dd9cd45e81d69d2c877b56aaf991c34d0ea84eaf3716" +
		"f7cb1c942d657c41d436c7a1b6e29f65f3e900dbb9aff4064dc4ab2f843acda8")
	pub, err := ecdsa.ParseCompressedPublicKey(ecdsa.P256(), key)
	if err != nil {
		log.Fatal(err)
	}
	digest := sha256.Sum256([]byte("sample"))
	fmt.Println(ecdsa.VerifyP1363(pub, digest[:], sig))
	// Output: true
}

// A service that checks every token under one key makes its table once.
func ExamplePublicKey_Precompute() {
	priv, err := ecdsa.GenerateKey(ecdsa.P256(), rand.Reader)
	if err != nil {
		log.Fatal(err)
	}
	issuer := priv.PublicKey().Precompute()

	digest := sha256.Sum256([]byte("user=42"))
	sig, err := ecdsa.SignP1363(rand.Reader, priv, digest[:])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(issuer.Equal(priv.PublicKey()), ecdsa.VerifyP1363(issuer, digest[:], sig))
	// Output: true true
}
