package table

import "github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/edit"

var publicKey = edit.Set{}
