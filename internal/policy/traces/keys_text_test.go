package traces

import (
	"bytes"
	"crypto"
	"encoding/base64"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/keys"
)

func TestKeysAsText(t *testing.T) {
	inBase64 := func(data []byte) []byte { return base64.StdEncoding.AppendEncode(nil, data) }
	bare := func(encode func(crypto.PrivateKey) []byte) func(crypto.PrivateKey) []byte {
		return func(std crypto.PrivateKey) []byte {
			return slices.Concat([]byte(`"`), inBase64(encode(std)), []byte("\"\n"))
		}
	}
	amongText := func(std crypto.PrivateKey) []byte {
		key := bytes.ReplaceAll(pkcs8PEM(std), []byte("PRIVATE KEY"), []byte("private key"))
		return slices.Concat([]byte("It follows -----BEGIN PRIVATE KEY----- here.\n"), key, armor("Static key", pkcs8(std)))
	}
	// Of the fixed patterns, zeros would start as UTF-16 does, and others might be text.
	raw := func(pattern []byte) []byte {
		copy(pattern, "\x91\x92\x93\x94")
		return pattern
	}
	refused := func(file []byte) func() {
		return func() {
			refuse(keys.ParsePrivateKey(file))
			refuse(keys.ParsePublicKey(file))
		}
	}
	trace(t,
		ed25519Kind.parse("bare-DER", bare(pkcs8)),
		ed25519Kind.parse("bare-PEM", bare(pkcs8PEM)),
		ed25519Kind.parse("among-text", amongText),
		operation{name: "raw-key", secrets: derived(32, raw), prepare: refused},
		operation{name: "raw-key.base64", secrets: derived(32, func(pattern []byte) []byte { return inBase64(raw(pattern)) }), prepare: refused})
}
