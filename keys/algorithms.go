package keys

import (
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// The kinds of key that load, besides those of latticeSets.
const (
	oidRSA     der.OID = "1.2.840.113549.1.1.1" // RFC 8017, appendix A.1
	oidEC      der.OID = "1.2.840.10045.2.1"    // RFC 5480, section 2.1.1
	oidX25519  der.OID = "1.3.101.110"          // RFC 8410, section 3
	oidEd25519 der.OID = "1.3.101.112"
)

const oidRSAPSS der.OID = "1.2.840.113549.1.1.10"

// An algorithm is what an AlgorithmIdentifier says of a key.
type algorithm struct {
	id      der.OID
	curve   *namedCurve // for oidEC only
	lattice *latticeSet // for ML-KEM and ML-DSA only
}

// readAlgorithm reads a key's AlgorithmIdentifier (RFC 5280, section 4.1.1.2).
func readAlgorithm(r *der.Reader) (alg algorithm, err error) {
	fields := r.Enter(der.Sequence)
	alg.id = fields.OID()
	switch alg.id {
	case oidRSA, oidEd25519, oidX25519, "":
		fields.OptionalNull()
	case oidEC:
		if alg.curve, err = readCurve(fields); err != nil {
			return alg, err
		}
	case oidRSAPSS:
		return alg, errRSAPSSKey
	default:
		if alg.lattice = latticeSetOf(alg.id); alg.lattice == nil {
			return alg, errUnsupportedKey("algorithm " + oidName(alg.id))
		}
		if fields.Peek() != 0 {
			return alg, fmt.Errorf("keys: malformed key algorithm: %s takes no parameters, not even NULL", alg.lattice.name)
		}
	}
	return alg, malformedDER("key algorithm", fields.End())
}

func (alg algorithm) value() der.Value {
	switch alg.id {
	case oidRSA:
		return der.Nest(der.Sequence, alg.id.Value(), der.Nest(der.Null))
	case oidEC:
		return der.Nest(der.Sequence, alg.id.Value(), alg.curve.id.Value())
	}
	return der.Nest(der.Sequence, alg.id.Value())
}

var errRSAPSSKey = errors.New("keys: found a key restricted to RSA-PSS, which is not supported; to drop the restriction, run: " +
	"openssl rsa -in OLD -traditional -outform DER -out NEW (for a public key: -pubin -RSAPublicKey_out in place of -traditional)")

// errUnsupportedKey refuses a key that no command can convert.
func errUnsupportedKey(found string) error {
	return fmt.Errorf("keys: found a key with the unsupported %s; it cannot be converted to RSA, P-224, P-256, P-384, P-521, Ed25519, X25519, ML-KEM or ML-DSA, "+
		"so make a new key, as with: openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out NEW", found)
}

// oidName names, for an error, something that this package lacks.
func oidName(id der.OID) string {
	for _, known := range unsupportedOIDs {
		if known.id == id {
			return known.name
		}
	}
	return "OID " + string(id)
}

var unsupportedOIDs = [...]struct {
	id   der.OID
	name string
}{
	{"1.2.840.10040.4.1", "DSA"},
	{"1.2.840.113549.1.3.1", "DH"},
	{"1.2.840.10046.2.1", "X9.42 DH"},
	{"1.3.101.111", "X448"},
	{"1.3.101.113", "Ed448"},

	{"1.2.840.10045.3.1.1", "P-192"},
	{"1.3.132.0.10", "secp256k1"},
	{"1.3.36.3.3.2.8.1.1.7", "brainpoolP256r1"},
	{"1.3.36.3.3.2.8.1.1.11", "brainpoolP384r1"},
	{"1.3.36.3.3.2.8.1.1.13", "brainpoolP512r1"},
	{"1.2.156.10197.1.301", "SM2"},

	{"1.2.840.113549.1.5.3", "PBES1 with MD5 and DES"},
	{"1.2.840.113549.1.5.10", "PBES1 with SHA-1 and DES"},
	{"1.2.840.113549.1.12.1.3", "PKCS #12 PBE with SHA-1 and 3DES"},
	{"1.3.6.1.4.1.11591.4.11", "scrypt"},
	{"1.2.840.113549.2.6", "HMAC-MD5"},
	{"1.3.14.3.2.7", "DES"},
	{"1.2.840.113549.3.2", "RC2"},
	{"1.2.840.113549.3.7", "3DES"},
}
