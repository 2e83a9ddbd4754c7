// Package hkdf takes the place of Go's internal HKDF, which panics at a length that it
// cannot derive.
//
//ct:strict
package hkdf

import (
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/hkdf"
)

func Extract[H hash.Hash](h func() H, secret, salt []byte) []byte {
	return must(hkdf.Extract(h, secret, salt))
}

func Expand[H hash.Hash](h func() H, prk []byte, info string, length int) []byte {
	return must(hkdf.Expand(h, prk, info, length))
}

func Key[H hash.Hash](h func() H, secret, salt []byte, info string, length int) []byte {
	return must(hkdf.Key(h, secret, salt, info, length))
}

func must(key []byte, err error) []byte {
	if err != nil {
		panic(err)
	}
	return key
}
