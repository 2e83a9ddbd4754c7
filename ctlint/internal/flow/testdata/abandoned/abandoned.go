// Package abandoned is checked as if all of it were too complex.
package abandoned

import (
	"bytes"
	"crypto/ed25519"
	"crypto/hmac"
	"crypto/sha256"

	"example/abandoned/vault"
)

func Harmless(a, b []byte) bool { return bytes.Equal(a, b) }

// No leak of a secret that is only known can be shown, so none is reported.
func Verify(key, tag []byte) bool { return bytes.Equal(hmac.New(sha256.New, key).Sum(nil), tag) }

func First(key ed25519.PrivateKey) bool { return key[0] == 0 }

//ct:secret key
func Marked(key []byte) byte { return key[0] } // want `too complex`

func Elsewhere() bool { return vault.Empty() } // want `too complex`

// The cure that the finding names works.
//
//ct:secret key
func Reviewed(key []byte) byte { return key[0] } //ct:ignore call it only loads a byte
