// Package prime lets ctlint's traces reach one step of loading a key by itself.
package prime

import "github.com/ctcrypto/ctcrypto/rsa/internal/bignum"

// SetUp returns a function that prepares the big-endian p as a modulus.
func SetUp(p []byte) func() {
	x, m := make(bignum.Nat, bignum.Limbs(8*len(p))), new(bignum.Modulus)
	x.SetBytes(p)
	return func() { m.Set(x) }
}
