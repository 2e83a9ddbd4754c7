package keys

import (
	"crypto"
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/internal/secret"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
	"github.com/ctcrypto/ctcrypto/rsa"
)

var (
	errUnsetPrivate = fmt.Errorf("keys: %w", secret.ErrUnset)
	errWipedPrivate = fmt.Errorf("keys: %w", secret.ErrWiped)
	errUnsetPublic  = errors.New("keys: public key is uninitialised")
)

// usablePrivate refuses a key that is nil, zero, wiped, or not of this module.
// A wiped key keeps its public half, and does not equal itself.
func usablePrivate(key PrivateKey) error {
	var set, live bool
	switch key := key.(type) {
	case nil:
	case *rsa.PrivateKey:
		set, live = key.PublicKey() != nil, key.Equal(key)
	case *ecdsa.PrivateKey:
		set, live = key.PublicKey() != nil, key.Equal(key)
	case *ed25519.PrivateKey:
		set, live = key.PublicKey() != nil, key.Equal(key)
	case *ecdh.PrivateKey:
		set, live = key.PublicKey() != nil, key.Equal(key)
	case *mldsa.PrivateKey:
		set, live = key.PublicKey() != nil, key.Equal(key)
	case *mlkem.DecapsulationKey512:
		set, live = key.EncapsulationKey() != nil, key.Equal(key)
	case *mlkem.DecapsulationKey768:
		set, live = key.EncapsulationKey() != nil, key.Equal(key)
	case *mlkem.DecapsulationKey1024:
		set, live = key.EncapsulationKey() != nil, key.Equal(key)
	default:
		return errors.New("keys: the private key is not of this module's rsa, ecdsa, ed25519, ecdh, mldsa or mlkem package")
	}
	switch {
	case !set:
		return errUnsetPrivate
	case !live:
		return errWipedPrivate
	}
	return nil
}

// usablePublic refuses a key that is nil, zero, or not of this module.
func usablePublic(key crypto.PublicKey) error {
	var set bool
	switch key := key.(type) {
	case nil:
	case *rsa.PublicKey:
		set = key.Size() != 0
	case *ecdsa.PublicKey:
		set = key.Curve() != nil
	case *ed25519.PublicKey:
		set = key.Bytes() != nil
	case *ecdh.PublicKey:
		set = key.Curve() != nil
	case *mldsa.PublicKey:
		set = key.Bytes() != nil
	case *mlkem.EncapsulationKey512:
		set = key.Bytes() != nil
	case *mlkem.EncapsulationKey768:
		set = key.Bytes() != nil
	case *mlkem.EncapsulationKey1024:
		set = key.Bytes() != nil
	case PublicKey, crypto.Encapsulator:
		return fmt.Errorf("keys: found a %T, which is not one of this module's public keys: FromStdPublicKey converts the standard library's", key)
	default:
		return errors.New("keys: found a value that is not one of this module's public keys; for a private key, pass the result of its Public method")
	}
	if !set {
		return errUnsetPublic
	}
	return nil
}
