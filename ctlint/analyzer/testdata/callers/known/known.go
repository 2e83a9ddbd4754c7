// Package known has no directive. It keeps derived keys in fields.
package known

import (
	"bytes"
	"crypto/hkdf"
	"crypto/sha256"
)

type Blob struct{ data []byte }

func (b *Blob) Is(other []byte) bool { return bytes.Equal(b.data, other) }

type Envelope struct{ Key, Nonce, Body *Blob }

func Wrap(master []byte) *Envelope {
	key, _ := hkdf.Key(sha256.New, master, nil, "", 16)
	return &Envelope{Key: &Blob{key}}
}

func (e *Envelope) Check(other []byte) bool {
	return e.Nonce.Is(other) || bytes.Equal(e.Key.data, other) // want `\[call\]`
}
