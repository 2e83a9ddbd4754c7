//go:build ctgo_glue

package main

// The edited source imports these. Naming them here makes go mod vendor keep them.
import (
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/aes"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/blake2"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/chacha20"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/chacha20poly1305"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/hkdf"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/hmac"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/modes"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/pbkdf2"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/poly1305"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/salsa"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/sha3"
	_ "github.com/ctcrypto/ctcrypto/hash/sha1"
	_ "github.com/ctcrypto/ctcrypto/hash/sha256"
	_ "github.com/ctcrypto/ctcrypto/hash/sha3"
	_ "github.com/ctcrypto/ctcrypto/hash/sha512"
)
