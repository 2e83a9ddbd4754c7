// Command entered runs the named operation, and writes the coverage of that alone
// to a directory. See .ci/entered.
package main

import (
	"crypto"
	"crypto/rand"
	"os"
	"runtime/coverage"

	"github.com/ctcrypto/ctcrypto/aesct"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/rsa"
)

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// prepare makes a key, and returns the operation on it.
func prepare(name string) func() {
	digest := make([]byte, 32)
	switch name {
	case "seal":
		aead := must(aesct.NewGCM(digest))
		return func() { aead.Seal(nil, digest[:12], make([]byte, 1350), digest[:13]) }
	case "p256":
		key := must(ecdsa.GenerateKey(ecdsa.P256(), nil))
		return func() { must(ecdsa.SignASN1(rand.Reader, key, digest)) }
	case "ed25519":
		key := ed25519.NewKeyFromSeed(digest)
		sig := ed25519.Sign(key, digest)
		return func() { check(ed25519.VerifyWithOptions(key.PublicKey(), digest, sig, nil)) }
	case "rsa":
		key := must(rsa.GenerateKey(nil, 2048))
		return func() { must(rsa.SignPKCS1v15(nil, key, crypto.SHA256, digest)) }
	}
	panic("no operation is named " + name)
}

func main() {
	operation, dir := prepare(os.Args[1]), os.Args[2]
	check(coverage.ClearCounters())
	operation()
	check(coverage.WriteCountersDir(dir))
	check(coverage.WriteMetaDir(dir))
}
