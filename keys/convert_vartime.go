package keys

// This file and its part for Go 1.27 alone hand private values to math/big and to
// the standard library's key types. Nothing else in the package calls them.

import (
	"crypto"
	stdecdh "crypto/ecdh"
	stdecdsa "crypto/ecdsa"
	stded25519 "crypto/ed25519"
	stdmlkem "crypto/mlkem"
	stdrsa "crypto/rsa"
	"crypto/subtle"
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

// VarTimeToStdPrivateKey returns a copy of key as a *PrivateKey of crypto/rsa,
// crypto/ecdsa, crypto/ecdh or crypto/mldsa, as a PrivateKey of crypto/ed25519,
// or as a decapsulation key of crypto/mlkem. It refuses what [ToStdPublicKey] does.
//
// It leaves this module's guarantee: the conversion may take time that depends
// on the key, whatever uses the copy runs Go's code, and Wipe does not reach
// it. Where a [crypto.Signer] will do, use [Signer].
func VarTimeToStdPrivateKey(key PrivateKey) (crypto.PrivateKey, error) {
	if err := usablePrivate(key); err != nil {
		return nil, err
	}
	switch key := key.(type) {
	case *rsa.PrivateKey:
		if key.PublicKey().PSSRestriction() != nil {
			return nil, errPSSOnlyToStd
		}
		return converted[crypto.PrivateKey](toStdRSAVarTime(key))
	case *ecdsa.PrivateKey:
		scalar, err := key.Bytes()
		if err != nil {
			return nil, conversionError(err)
		}
		defer clear(scalar)
		return converted[crypto.PrivateKey](stdecdsa.ParseRawPrivateKey(toStdECDSACurve(key.Curve()), scalar))
	case *ecdh.PrivateKey:
		curve, err := toStdECDHCurve(key.Curve())
		if err != nil {
			return nil, err
		}
		scalar := key.Bytes()
		defer clear(scalar)
		return converted[crypto.PrivateKey](curve.NewPrivateKey(scalar))
	case *mldsa.PrivateKey:
		return toStdMLDSAVarTime(key)
	case *mlkem.DecapsulationKey512:
		return nil, errNoStdMLKEM512
	case *mlkem.DecapsulationKey768:
		seed := key.Bytes()
		defer clear(seed)
		return converted[crypto.PrivateKey](stdmlkem.NewDecapsulationKey768(seed))
	case *mlkem.DecapsulationKey1024:
		seed := key.Bytes()
		defer clear(seed)
		return converted[crypto.PrivateKey](stdmlkem.NewDecapsulationKey1024(seed))
	}
	seed := key.(*ed25519.PrivateKey).Seed()
	if seed == nil { // by another goroutine, since the check above
		return nil, errWipedPrivate
	}
	defer clear(seed)
	return stded25519.NewKeyFromSeed(seed), nil
}

func toStdRSAVarTime(key *rsa.PrivateKey) (*stdrsa.PrivateKey, error) {
	c, err := key.Components() //ct:declassify the caller asks for a standard type
	if err != nil {
		return nil, err
	}
	defer c.Wipe()
	integer := func(b []byte) *big.Int { return new(big.Int).SetBytes(b) }
	std := &stdrsa.PrivateKey{
		PublicKey:   stdrsa.PublicKey{N: integer(c.N), E: c.E},
		D:           integer(c.D),
		Primes:      []*big.Int{integer(c.P), integer(c.Q)},
		Precomputed: stdrsa.PrecomputedValues{Dp: integer(c.Dp), Dq: integer(c.Dq), Qinv: integer(c.Qinv)},
	}
	std.Precompute()
	return std, std.Validate()
}

// VarTimeFromStdPrivateKey is the inverse of [VarTimeToStdPrivateKey]. It checks
// the key as the package of the result does, and refuses one whose public half
// does not match.
//
// The conversion is outside this module's guarantee, and may take time that
// depends on the key; the use of the result does not. For a key in a file,
// use [ParsePrivateKey].
func VarTimeFromStdPrivateKey(key crypto.PrivateKey) (PrivateKey, error) {
	switch key := key.(type) {
	case nil:
	case *stdrsa.PrivateKey:
		if key != nil && key.N != nil {
			return converted[PrivateKey](fromStdRSAVarTime(key))
		}
	case *stdecdsa.PrivateKey:
		//lint:ignore SA1019 Bytes panics on a nil integer
		if key != nil && key.Curve != nil && key.D != nil && key.X != nil && key.Y != nil {
			return fromStdECDSAVarTime(key)
		}
	case stded25519.PrivateKey:
		return fromStdEd25519VarTime(key)
	case *stded25519.PrivateKey: // as x/crypto/ssh's ParseRawPrivateKey gives
		if key != nil {
			return fromStdEd25519VarTime(*key)
		}
	case *stdecdh.PrivateKey:
		if key != nil && key.Curve() != nil {
			return fromStdECDHVarTime(key)
		}
	case *stdmlkem.DecapsulationKey768:
		if key != nil && *key != (stdmlkem.DecapsulationKey768{}) {
			seed := key.Bytes()
			defer clear(seed)
			return converted[PrivateKey](mlkem.NewDecapsulationKey768(seed))
		}
	case *stdmlkem.DecapsulationKey1024:
		if key != nil && *key != (stdmlkem.DecapsulationKey1024{}) {
			seed := key.Bytes()
			defer clear(seed)
			return converted[PrivateKey](mlkem.NewDecapsulationKey1024(seed))
		}
	default:
		if priv, err := fromStdMLDSAVarTime(key); priv != nil || err != nil {
			return priv, err
		}
		return nil, errors.New("keys: the key is not a *PrivateKey of crypto/rsa, crypto/ecdsa, crypto/ecdh or crypto/mldsa, " +
			"a PrivateKey of crypto/ed25519, or a decapsulation key of crypto/mlkem")
	}
	return nil, errUnsetPrivate
}

var errStdHalves = errors.New("keys: the key's public half does not match its private half")

func fromStdECDSAVarTime(key *stdecdsa.PrivateKey) (PrivateKey, error) {
	curve, err := fromStdECDSACurve(key.Curve)
	if err != nil {
		return nil, err
	}
	stated, err := FromStdPublicKey(&key.PublicKey)
	if err != nil {
		return nil, err
	}
	scalar, err := key.Bytes()
	if err != nil {
		return nil, conversionError(err)
	}
	defer clear(scalar)
	priv, err := ecdsa.ParseRawPrivateKey(curve, scalar)
	if err != nil {
		return nil, conversionError(err)
	}
	if !priv.PublicKey().Equal(stated) {
		priv.Wipe()
		return nil, errStdHalves
	}
	return priv, nil
}

func fromStdEd25519VarTime(key stded25519.PrivateKey) (PrivateKey, error) {
	if len(key) == 0 {
		return nil, errUnsetPrivate
	}
	if len(key) != stded25519.PrivateKeySize {
		return nil, fmt.Errorf("keys: the Ed25519 private key has %d bytes, want %d", len(key), stded25519.PrivateKeySize)
	}
	priv := ed25519.NewKeyFromSeed(key[:ed25519.SeedSize])
	if subtle.ConstantTimeCompare(priv.PublicKey().Bytes(), key[ed25519.SeedSize:]) != 1 {
		priv.Wipe()
		return nil, errStdHalves
	}
	return priv, nil
}

func fromStdECDHVarTime(key *stdecdh.PrivateKey) (PrivateKey, error) {
	curve, err := fromStdECDHCurve(key.Curve())
	if err != nil {
		return nil, err
	}
	scalar := key.Bytes()
	defer clear(scalar)
	return converted[PrivateKey](curve.NewPrivateKey(scalar))
}

func fromStdRSAVarTime(key *stdrsa.PrivateKey) (*rsa.PrivateKey, error) {
	if len(key.Primes) != 2 {
		return nil, fmt.Errorf("an RSA key must have two primes, not %d", len(key.Primes))
	}
	if key.N.Sign() < 0 {
		return nil, errors.New("the RSA modulus is negative")
	}
	c := &rsa.Components{N: key.N.Bytes(), E: key.E}
	defer c.Wipe()
	fields := [...]*[]byte{&c.D, &c.P, &c.Q}
	values := [...]*big.Int{key.D, key.Primes[0], key.Primes[1]} //ct:declassify the caller asks to convert a standard type
	for i, x := range values {
		if x == nil || x.Sign() <= 0 {
			return nil, errors.New("the RSA key's private exponent or a prime is missing or not positive")
		}
		*fields[i] = x.Bytes()
	}
	return rsa.NewPrivateKey(c)
}
