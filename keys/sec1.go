package keys

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/keys/internal/armor"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// A namedCurve is a NIST curve as key files know it (RFC 5480, section 2.1.1.1).
//
//ct:public
type namedCurve struct {
	id    der.OID
	name  string
	size  int // of a scalar, in bytes
	ecdsa func() *ecdsa.Curve
}

var namedCurves = [...]namedCurve{
	{"1.3.132.0.33", "P-224", 28, ecdsa.P224},
	{"1.2.840.10045.3.1.7", "P-256", 32, ecdsa.P256},
	{"1.3.132.0.34", "P-384", 48, ecdsa.P384},
	{"1.3.132.0.35", "P-521", 66, ecdsa.P521},
}

var (
	errNoCurve     = errors.New("keys: found an EC key that does not name its curve")
	errTwoCurves   = errors.New("keys: found an EC private key that names two different curves")
	errScalarRange = errors.New("keys: found an EC private key that is too large for its curve")
)

// readCurve reads ECParameters (RFC 5480, section 2.1.1), which end r.
func readCurve(r *der.Reader) (*namedCurve, error) {
	if r.Peek() == der.Sequence {
		return readSpecifiedCurve(r)
	}
	id := r.OID()
	if err := r.End(); err != nil {
		return nil, malformedDER("EC parameters", err)
	}
	for i := range namedCurves {
		if namedCurves[i].id == id {
			return &namedCurves[i], nil
		}
	}
	return nil, errUnsupportedKey("curve " + oidName(id))
}

// parsePoint parses a public key (SEC 1, section 2.3.4).
func (c *namedCurve) parsePoint(point []byte) (PublicKey, error) {
	if len(point) > 0 {
		switch point[0] {
		case 2, 3:
			return asPublic(ecdsa.ParseCompressedPublicKey(c.ecdsa(), point))
		case 6, 7:
			// X9.62's hybrid form has y, and its low bit once more.
			if point[0]&1 != point[len(point)-1]&1 {
				return nil, errors.New("keys: invalid public key: the two parts of its hybrid point disagree")
			}
			point = append([]byte{4}, point[1:]...)
		}
	}
	return asPublic(ecdsa.ParseUncompressedPublicKey(c.ecdsa(), point))
}

// parseScalar parses a big-endian private key of any length. The standard fixes
// the length, but some programs drop leading zeros and others add one.
func (c *namedCurve) parseScalar(scalar []byte) (PrivateKey, error) {
	var excess byte
	for ; len(scalar) > c.size; scalar = scalar[1:] {
		excess |= scalar[0]
	}
	//ct:declassify an accept or reject verdict
	if excess != 0 {
		return nil, errScalarRange
	}
	padded := make([]byte, c.size)
	defer clear(padded)
	copy(padded[c.size-len(scalar):], scalar)
	return asPrivate(ecdsa.ParseRawPrivateKey(c.ecdsa(), padded))
}

// parseSEC1 parses an ECPrivateKey (RFC 5915, section 3). The curve is the one
// that a PKCS #8 wrapper named, or nil.
func parseSEC1(data []byte, curve *namedCurve) (PrivateKey, error) {
	r := openDER(data)
	version, scalar := r.PublicInt(), r.Read(der.OctetString)
	if r.Peek() == der.Constructed0 {
		named, err := readCurve(r.Enter(der.Constructed0))
		if err != nil {
			return nil, err
		}
		if curve != nil && curve != named {
			return nil, errTwoCurves
		}
		curve = named
	}
	public := readExplicitPublicKey(r)
	switch err := r.End(); {
	case err != nil:
		return nil, malformedDER("EC private key", err)
	case version != 1:
		return nil, errors.New("keys: found an EC private key of an unknown version")
	case curve == nil:
		return nil, errNoCurve
	}
	key, err := curve.parseScalar(scalar)
	if err != nil {
		return nil, err
	}
	return algorithm{id: oidEC, curve: curve}.checkPublicHalf(key, public)
}

// lacksCurve reports whether data is an ECPrivateKey with no parameters.
func lacksCurve(data []byte) bool {
	r := openDER(data)
	r.Read(der.Integer)
	r.Read(der.OctetString)
	return r.Err() == nil && r.Peek() != der.Constructed0
}

// withCurve wraps an ECPrivateKey in PKCS #8, with the curve of an EC PARAMETERS
// block. The caller wipes the result.
func withCurve(sec1 []byte, parameters armor.Block) ([]byte, error) {
	encoded, err := parameters.Decode()
	if err != nil {
		return nil, err
	}
	defer clear(encoded) // A label is no proof that it holds no secret.
	curve, err := readCurve(der.NewReader(encoded))
	if err != nil {
		return nil, err
	}
	alg := algorithm{id: oidEC, curve: curve}
	return der.Nest(der.Sequence, der.Unsigned([]byte{0}), alg.value(), der.Primitive(der.OctetString, sec1)).Marshal(), nil
}

// readExplicitPublicKey reads [1] EXPLICIT BIT STRING, or returns nil if that
// is not next.
func readExplicitPublicKey(r *der.Reader) []byte {
	if r.Peek() != der.Constructed1 {
		return nil
	}
	field := r.Enter(der.Constructed1)
	public := field.Bits(der.BitString)
	field.End()
	return public
}

// sec1Value returns an ECPrivateKey for a PKCS #8 wrapper, which names the curve.
func sec1Value(scalar, point []byte) der.Value {
	return der.Nest(der.Sequence,
		der.Unsigned([]byte{1}),
		der.Primitive(der.OctetString, scalar),
		der.Nest(der.Constructed1, der.Bits(point)))
}
