//go:build ctgo_glue

package main

// This file is never built, but go mod tidy and go mod vendor read it.
import (
	// The edited source imports these.
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/aes"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/blake2"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/chacha20"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/chacha20poly1305"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/ecdh"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/ecdsa"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/ed25519"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/entropy"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/hkdf"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/hmac"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/mldsa"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/mlkem"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/modes"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/nistec"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/pbkdf2"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/poly1305"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/rsa"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/salsa"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/sha3"
	_ "github.com/ctcrypto/ctcrypto/hash/sha1"
	_ "github.com/ctcrypto/ctcrypto/hash/sha256"
	_ "github.com/ctcrypto/ctcrypto/hash/sha3"
	_ "github.com/ctcrypto/ctcrypto/hash/sha512"

	// With x/crypto in go.mod, ctgo can ask where it is even if the program has no use for it.
	_ "golang.org/x/crypto/cryptobyte/asn1"
)
