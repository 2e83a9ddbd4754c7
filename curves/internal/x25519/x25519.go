// Package x25519 is the function X25519 of RFC 7748, section 5.
//
//ct:strict
package x25519

import "github.com/ctcrypto/ctcrypto/curves/internal/curve25519"

// ScalarMult sets out = X25519(scalar, u). The result is all zeros if u has
// small order, which the caller must check. The arguments may alias.
func ScalarMult(out, scalar, u *[32]byte) {
	k := *scalar
	Clamp(&k)
	curve25519.Ladder(out, &k, u)
}

// ScalarBaseMult sets out = X25519(scalar, 9). It works on edwards25519, whose
// generator maps to u = 9 and has a table. The arguments may alias.
func ScalarBaseMult(out, scalar *[32]byte) {
	k := *scalar
	Clamp(&k)
	var p curve25519.Point
	p.ScalarBaseMult(&k).EncodeMontgomery(out)
}

// Clamp clears bits 0, 1, 2 and 255 of k, and sets bit 254.
func Clamp(k *[32]byte) {
	k[0] &^= 7
	k[31] = k[31]&0x7f | 0x40
}
