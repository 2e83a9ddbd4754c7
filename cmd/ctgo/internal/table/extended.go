package table

import "github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/edit"

var extended = edit.Set{}
