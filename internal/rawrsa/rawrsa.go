// Package rawrsa lets ctgo's glue reach RSA with no padding, around which Go does
// its own. Unpadded RSA is unsafe, so the package is internal.
//
//ct:strict
package rawrsa

import "io"

// Library is set by package rsa. Being behind an interface, its code is linked
// only into programs that call it.
var Library interface {
	// RSAEP sets out to in^e mod n. It refuses the keys that rsa.NewPublicKey
	// does, and an input that is not below n or not of its length.
	//
	//ct:public n, e
	RSAEP(out, in, n []byte, e int) error

	// LoadRawKey is rsa.NewPrivateKey, for a key that draws its blinding factors
	// from the given source.
	//
	//ct:public n, e
	LoadRawKey(n []byte, e int, d, p, q, qInv []byte, blinding io.Reader) (PrivateKey, error)
}

// A PrivateKey is an rsa.PrivateKey.
type PrivateKey interface {
	// RSADP sets out to in^d mod n, blinded and checked. Both must be as long as n.
	RSADP(out, in []byte) error
	Wipe()
}
