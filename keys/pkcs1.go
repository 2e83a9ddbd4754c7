package keys

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/rsa"
)

// readRSAPublic reads the modulus and the public exponent. An exponent that is
// too large becomes 0, which package rsa refuses as out of range.
func readRSAPublic(r *der.Reader) (n []byte, e int) {
	n = r.Unsigned()
	if exponent := r.PublicInt(); exponent <= math.MaxInt32 {
		e = int(exponent)
	}
	return n, e
}

// parsePKCS1Public parses an RSAPublicKey (RFC 8017, appendix A.1.1).
func parsePKCS1Public(data []byte) (PublicKey, error) { return parseRSAPublic(data, nil) }

//ct:public pss
func parseRSAPublic(data []byte, pss *rsa.PSSRestriction) (PublicKey, error) {
	r := openDER(data)
	n, e := readRSAPublic(r) //ct:declassify the modulus is published
	if err := r.End(); err != nil {
		return nil, malformedDER("RSA public key", err)
	}
	return asPublic(rsa.NewPSSPublicKey(n, e, pss))
}

// parseRSAPrivate parses an RSAPrivateKey (RFC 8017, appendix A.1.2). It may
// end after d, after either prime, or after the CRT values.
//
//ct:public pss
func parseRSAPrivate(data []byte, pss *rsa.PSSRestriction) (PrivateKey, error) {
	r := openDER(data)
	version := r.PublicInt()
	n, e := readRSAPublic(r) //ct:declassify the modulus is published
	c := rsa.Components{N: n, E: e, D: r.Unsigned(), PSS: pss}
	if r.Peek() != 0 {
		c.P = r.Unsigned()
	}
	if r.Peek() != 0 {
		c.Q = r.Unsigned()
	}
	if r.Peek() != 0 {
		c.Dp, c.Dq, c.Qinv = r.Unsigned(), r.Unsigned(), r.Unsigned()
	}
	if version == 1 && r.Peek() == der.Sequence {
		return nil, errors.New("keys: found an RSA key with more than two primes, which is not supported; make a new key, as with: openssl genpkey -algorithm RSA -out NEW")
	}
	if err := r.End(); err != nil {
		return nil, malformedDER("RSA private key", err)
	}
	if version != 0 {
		return nil, errors.New("keys: found an RSA private key of an unknown version")
	}
	return asPrivate(rsa.NewPrivateKey(&c))
}

// hasRSAExponent tells an RSA key without its CRT values from a DSA key. Both are
// six integers, of which the third is e or a prime of at least 160 bits.
func hasRSAExponent(data []byte) bool {
	r := openDER(data)
	r.Read(der.Integer)
	r.Read(der.Integer)
	return len(r.Read(der.Integer)) <= 4
}

func smallIntValue(v int) der.Value {
	return der.Unsigned(binary.BigEndian.AppendUint32(nil, uint32(v)))
}

func pkcs1PublicValue(key *rsa.PublicKey) der.Value {
	return der.Nest(der.Sequence, der.Unsigned(key.N()), smallIntValue(key.E()))
}

func pkcs1PrivateValue(c *rsa.Components) der.Value {
	return der.Nest(der.Sequence,
		der.Unsigned([]byte{0}), der.Unsigned(c.N), smallIntValue(c.E),
		der.Unsigned(c.D), der.Unsigned(c.P), der.Unsigned(c.Q),
		der.Unsigned(c.Dp), der.Unsigned(c.Dq), der.Unsigned(c.Qinv))
}
