package keys

import (
	"crypto"
	stdecdh "crypto/ecdh"
	stdecdsa "crypto/ecdsa"
	stded25519 "crypto/ed25519"
	"crypto/elliptic"
	stdmlkem "crypto/mlkem"
	stdrsa "crypto/rsa"
	"errors"
	"fmt"
	"math/big"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
	"github.com/ctcrypto/ctcrypto/rsa"
)

// ToStdPublicKey returns a copy of key as a *PublicKey of crypto/rsa,
// crypto/ecdsa, crypto/ecdh or crypto/mldsa, as a PublicKey of crypto/ed25519, or
// as an encapsulation key of crypto/mlkem. The key is a [PublicKey], such as the
// result of a [PrivateKey]'s Public method. What Go lacks is an error: ecdh on
// P-224, ML-KEM-512, RSA that is restricted to PSS, and ML-DSA before Go 1.27.
//
//ct:public key
func ToStdPublicKey(key crypto.PublicKey) (crypto.PublicKey, error) {
	if err := usablePublic(key); err != nil {
		return nil, err
	}
	switch key := key.(type) {
	case *rsa.PublicKey:
		if key.PSSRestriction() != nil {
			return nil, errPSSOnlyToStd
		}
		return stdRSANumbers(key), nil
	case *ecdsa.PublicKey:
		point, err := key.Bytes()
		if err != nil {
			return nil, conversionError(err)
		}
		return converted[crypto.PublicKey](stdecdsa.ParseUncompressedPublicKey(toStdECDSACurve(key.Curve()), point))
	case *ecdh.PublicKey:
		curve, err := toStdECDHCurve(key.Curve())
		if err != nil {
			return nil, err
		}
		return converted[crypto.PublicKey](curve.NewPublicKey(key.Bytes()))
	case *mldsa.PublicKey:
		return toStdMLDSAPublic(key)
	case *mlkem.EncapsulationKey512:
		return nil, errNoStdMLKEM512
	case *mlkem.EncapsulationKey768:
		return converted[crypto.PublicKey](stdmlkem.NewEncapsulationKey768(key.Bytes()))
	case *mlkem.EncapsulationKey1024:
		return converted[crypto.PublicKey](stdmlkem.NewEncapsulationKey1024(key.Bytes()))
	}
	return stded25519.PublicKey(key.(*ed25519.PublicKey).Bytes()), nil
}

//ct:public key
func stdRSANumbers(key *rsa.PublicKey) *stdrsa.PublicKey {
	return &stdrsa.PublicKey{N: new(big.Int).SetBytes(key.N()), E: key.E()}
}

var errNoStdMLKEM512 = errors.New("keys: crypto/mlkem lacks ML-KEM-512")

// FromStdPublicKey is the inverse of [ToStdPublicKey]. It checks the key as
// the package of the result does.
//
//ct:public key
func FromStdPublicKey(key crypto.PublicKey) (PublicKey, error) {
	switch key := key.(type) {
	case nil:
		return nil, errUnsetPublic
	case *stdrsa.PublicKey:
		if key == nil || key.N == nil {
			return nil, errUnsetPublic
		}
		if key.N.Sign() < 0 {
			return nil, errors.New("keys: the RSA modulus is negative")
		}
		return converted[PublicKey](rsa.NewPublicKey(key.N.Bytes(), key.E))
	case *stdecdsa.PublicKey:
		//lint:ignore SA1019 Bytes panics on a nil coordinate
		if key == nil || key.Curve == nil || key.X == nil || key.Y == nil {
			return nil, errUnsetPublic
		}
		curve, err := fromStdECDSACurve(key.Curve)
		if err != nil {
			return nil, err
		}
		point, err := key.Bytes()
		if err != nil {
			return nil, conversionError(err)
		}
		return converted[PublicKey](ecdsa.ParseUncompressedPublicKey(curve, point))
	case stded25519.PublicKey:
		if len(key) == 0 {
			return nil, errUnsetPublic
		}
		return converted[PublicKey](ed25519.NewPublicKey(key))
	case *stdecdh.PublicKey:
		if key == nil || key.Curve() == nil {
			return nil, errUnsetPublic
		}
		curve, err := fromStdECDHCurve(key.Curve())
		if err != nil {
			return nil, err
		}
		return converted[PublicKey](curve.NewPublicKey(key.Bytes()))
	case *stdmlkem.EncapsulationKey768:
		if key == nil || *key == (stdmlkem.EncapsulationKey768{}) {
			return nil, errUnsetPublic
		}
		return converted[PublicKey](mlkem.NewEncapsulationKey768(key.Bytes()))
	case *stdmlkem.EncapsulationKey1024:
		if key == nil || *key == (stdmlkem.EncapsulationKey1024{}) {
			return nil, errUnsetPublic
		}
		return converted[PublicKey](mlkem.NewEncapsulationKey1024(key.Bytes()))
	}
	if pub, err := fromStdMLDSAPublic(key); pub != nil || err != nil {
		return pub, err
	}
	return nil, fmt.Errorf("keys: found a %T, want a *PublicKey of crypto/rsa, crypto/ecdsa, crypto/ecdh or crypto/mldsa, "+
		"a PublicKey of crypto/ed25519, or an encapsulation key of crypto/mlkem", key)
}

// converted passes on a constructor's results, so that a failure gives a nil
// interface and not one that holds a nil pointer.
func converted[Key any](key Key, err error) (Key, error) {
	if err != nil {
		var none Key
		return none, conversionError(err)
	}
	return key, nil
}

func conversionError(err error) error { return fmt.Errorf("keys: cannot convert the key: %w", err) }

func toStdECDSACurve(curve *ecdsa.Curve) elliptic.Curve {
	switch curve {
	case ecdsa.P224():
		return elliptic.P224()
	case ecdsa.P256():
		return elliptic.P256()
	case ecdsa.P384():
		return elliptic.P384()
	}
	return elliptic.P521()
}

func fromStdECDSACurve(curve elliptic.Curve) (*ecdsa.Curve, error) {
	switch curve {
	case elliptic.P224():
		return ecdsa.P224(), nil
	case elliptic.P256():
		return ecdsa.P256(), nil
	case elliptic.P384():
		return ecdsa.P384(), nil
	case elliptic.P521():
		return ecdsa.P521(), nil
	}
	return nil, errors.New("keys: the key's curve is not crypto/elliptic's P224, P256, P384 or P521")
}

func toStdECDHCurve(curve ecdh.Curve) (stdecdh.Curve, error) {
	switch curve {
	case ecdh.X25519():
		return stdecdh.X25519(), nil
	case ecdh.P256():
		return stdecdh.P256(), nil
	case ecdh.P384():
		return stdecdh.P384(), nil
	case ecdh.P521():
		return stdecdh.P521(), nil
	}
	return nil, fmt.Errorf("keys: crypto/ecdh lacks the curve %v", curve)
}

func fromStdECDHCurve(curve stdecdh.Curve) (ecdh.Curve, error) {
	switch curve {
	case stdecdh.X25519():
		return ecdh.X25519(), nil
	case stdecdh.P256():
		return ecdh.P256(), nil
	case stdecdh.P384():
		return ecdh.P384(), nil
	case stdecdh.P521():
		return ecdh.P521(), nil
	}
	return nil, fmt.Errorf("keys: this module's ecdh package lacks the curve %v", curve)
}
