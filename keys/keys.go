package keys

import "crypto"

// A PrivateKey is a *PrivateKey of this module's rsa, ecdsa, ed25519, ecdh or
// mldsa package, or a decapsulation key of its mlkem package.
type PrivateKey interface {
	Public() crypto.PublicKey
	Equal(crypto.PrivateKey) bool
	Wipe()
}

// A PublicKey is a *PublicKey of this module's rsa, ecdsa, ed25519, ecdh or
// mldsa package, or an encapsulation key of its mlkem package.
type PublicKey interface {
	Equal(crypto.PublicKey) bool
}
