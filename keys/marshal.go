package keys

import (
	"crypto"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
	"github.com/ctcrypto/ctcrypto/lattice/mlkem"
	"github.com/ctcrypto/ctcrypto/rsa"
)

// MarshalPKCS8PrivateKey returns key as unencrypted PKCS #8 DER (RFC 5958), the
// same bytes as crypto/x509 writes. The caller should wipe them after use. An
// ML-KEM or ML-DSA key is written as its seed, and an RSA key that is restricted
// to PSS keeps that identifier and its parameters.
//
// Only the lengths in the result affect the time taken. A NIST key of package
// ecdh is written like one of package ecdsa, and parses as that.
//
//ct:secret return
func MarshalPKCS8PrivateKey(key PrivateKey) (data []byte, err error) {
	ct.Do[ct.Medium](func() { data, err = marshalPrivate(key) })
	return data, err
}

func marshalPrivate(key PrivateKey) ([]byte, error) {
	if err := usablePrivate(key); err != nil {
		return nil, err
	}
	public := key.Public() //ct:declassify the public key is published
	alg, point, err := encodePublic(public)
	if err != nil {
		return nil, err
	}
	var raw []byte
	switch key := key.(type) {
	case *rsa.PrivateKey:
		c, err := key.Components()
		if err != nil {
			return nil, errWipedPrivate
		}
		defer c.Wipe()
		return alg.marshalPKCS8(pkcs1PrivateValue(c)), nil
	case *ecdsa.PrivateKey:
		raw, _ = key.Bytes()
	case *ecdh.PrivateKey:
		raw = key.Bytes()
	case *ed25519.PrivateKey:
		raw = key.Seed()
	case *mldsa.PrivateKey:
		raw = key.Bytes()
	case *mlkem.DecapsulationKey512:
		raw = key.Bytes()
	case *mlkem.DecapsulationKey768:
		raw = key.Bytes()
	case *mlkem.DecapsulationKey1024:
		raw = key.Bytes()
	}
	defer clear(raw)
	switch {
	case raw == nil: // wiped since the check
		return nil, errWipedPrivate
	case alg.id == oidEC:
		return alg.marshalPKCS8(sec1Value(raw, point)), nil
	case alg.lattice != nil:
		return alg.marshalPKCS8(der.Primitive(der.Primitive0, raw)), nil
	}
	return alg.marshalPKCS8(der.Primitive(der.OctetString, raw)), nil
}

// MarshalPKCS8PrivateKeyPEM is [MarshalPKCS8PrivateKey] in a "PRIVATE KEY" block
// of PEM, encoded in constant time.
//
//ct:secret return
func MarshalPKCS8PrivateKeyPEM(key PrivateKey) ([]byte, error) {
	data, err := MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	defer clear(data)
	var text []byte
	ct.Do[ct.Small](func() { text = armor.Encode("PRIVATE KEY", data) })
	return text, nil
}

// MarshalPKIXPublicKey returns key as the DER of a SubjectPublicKeyInfo (RFC
// 5280), with a NIST point uncompressed. The key is a [PublicKey], such as the
// result of a [PrivateKey]'s Public method.
func MarshalPKIXPublicKey(key crypto.PublicKey) ([]byte, error) {
	published := key //ct:declassify the public key is published
	alg, public, err := encodePublic(published)
	if err != nil {
		return nil, err
	}
	return der.Nest(der.Sequence, alg.value(), der.Bits(public)).Marshal(), nil
}

// MarshalPKIXPublicKeyPEM is [MarshalPKIXPublicKey] in a "PUBLIC KEY" block of PEM.
func MarshalPKIXPublicKeyPEM(key crypto.PublicKey) ([]byte, error) {
	data, err := MarshalPKIXPublicKey(key)
	if err != nil {
		return nil, err
	}
	return armor.Encode("PUBLIC KEY", data), nil
}

// encodePublic returns a key's algorithm and the contents of its BIT STRING.
func encodePublic(key crypto.PublicKey) (alg algorithm, encoded []byte, err error) {
	if err := usablePublic(key); err != nil {
		return alg, nil, err
	}
	switch key := key.(type) {
	case *rsa.PublicKey:
		alg.id, encoded = oidRSA, pkcs1PublicValue(key).Marshal()
		if alg.pss = key.PSSRestriction(); alg.pss != nil {
			alg.id = oidRSAPSS
		}
	case *ecdsa.PublicKey:
		alg = curveAlgorithm(key.Curve().String())
		encoded, err = key.Bytes()
	case *ecdh.PublicKey:
		alg, encoded = curveAlgorithm(key.Curve().String()), key.Bytes()
	case *ed25519.PublicKey:
		alg.id, encoded = oidEd25519, key.Bytes()
	case *mldsa.PublicKey:
		alg, encoded = latticeAlgorithm(key.Parameters().String()), key.Bytes()
	case *mlkem.EncapsulationKey512:
		alg, encoded = latticeAlgorithm(mlkem512), key.Bytes()
	case *mlkem.EncapsulationKey768:
		alg, encoded = latticeAlgorithm(mlkem768), key.Bytes()
	case *mlkem.EncapsulationKey1024:
		alg, encoded = latticeAlgorithm(mlkem1024), key.Bytes()
	}
	return alg, encoded, err
}

// curveAlgorithm returns the algorithm for a curve of package ecdsa or ecdh.
func curveAlgorithm(name string) algorithm {
	for i := range namedCurves {
		if namedCurves[i].name == name {
			return algorithm{id: oidEC, curve: &namedCurves[i]}
		}
	}
	return algorithm{id: oidX25519}
}
