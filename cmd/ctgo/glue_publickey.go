//go:build ctgo_glue

package main

// The edited source imports these. Naming them here makes go mod vendor keep them.
import (
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/ecdh"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/ecdsa"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/ed25519"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/entropy"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/mldsa"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/mlkem"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/nistec"
	_ "github.com/ctcrypto/ctcrypto/cmd/ctgo/glue/rsa"
)
