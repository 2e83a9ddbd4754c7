// Package table lists every edit that ctgo makes to Go's source and to x/crypto's.
//
// Go's public packages check arguments, choose errors, treat rand and cache keys, and
// then call a package under crypto/internal/fips140. Most edits put a package of glue in
// the place of that one, so the rest stays Go's.
package table

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/cmd/ctgo/internal/edit"
)

// Module is ours, and XCrypto the other that is edited.
const (
	Module  = "github.com/ctcrypto/ctcrypto"
	XCrypto = "golang.org/x/crypto"
)

const (
	glue = Module + "/cmd/ctgo/glue/"
	fips = "crypto/internal/fips140/"
)

// Releases are the versions of Go that the edits are known to cover.
var Releases = []string{"go1.26", "go1.27"}

// OldestXCrypto is the first version of x/crypto that they are known to cover.
const OldestXCrypto = "v0.60.0"

// Since has the edited packages that the first of those lacks.
var Since = map[string]string{"crypto/mldsa": "go1.27"}

// Standard returns the edits of the standard library.
func Standard() edit.Set { return join(refusal, symmetric, publicKey) }

// Extended returns the edits of x/crypto.
func Extended() edit.Set { return extended }

func join(sets ...edit.Set) (all edit.Set) {
	for _, s := range sets {
		all.Imports, all.Funcs = slices.Concat(all.Imports, s.Imports), slices.Concat(all.Funcs, s.Funcs)
	}
	return all
}

// Refusal ends the message with which a program refuses FIPS 140 mode. With "ctgo"
// before it, it is also how a binary is known to be ctgo's work.
const Refusal = ": this program runs on ctcrypto, which is not a FIPS 140 module; turn GODEBUG=fips140 off"

var refusal = edit.Set{Funcs: []edit.Func{
	{In: "crypto/internal/fips140", Signature: "func init()", Do: `defer func() { if Enabled { panic("ctgo" + "` + Refusal + `") } }()`},
	// These run only in that mode, and would keep all of Go's primitives linked.
	{In: "crypto/internal/fips140", Signature: "func CAST(string, func() error)", Do: "return"},
	{In: "crypto/internal/fips140", Signature: "func PCT(string, func() error)", Do: "return"},
}}
