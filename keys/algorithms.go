package keys

import (
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/keys/internal/der"
	"github.com/ctcrypto/ctcrypto/rsa"
)

// The kinds of key that load, besides those of latticeSets.
const (
	oidRSA     der.OID = "1.2.840.113549.1.1.1"  // RFC 8017, appendix A.1
	oidRSAPSS  der.OID = "1.2.840.113549.1.1.10" // RFC 4055, section 3.1
	oidEC      der.OID = "1.2.840.10045.2.1"     // RFC 5480, section 2.1.1
	oidX25519  der.OID = "1.3.101.110"           // RFC 8410, section 3
	oidEd25519 der.OID = "1.3.101.112"
)

// An algorithm is what an AlgorithmIdentifier says of a key.
type algorithm struct {
	id      der.OID
	curve   *namedCurve         // for oidEC only
	lattice *latticeSet         // for ML-KEM and ML-DSA only
	pss     *rsa.PSSRestriction // for oidRSAPSS only
}

// readAlgorithm reads a key's AlgorithmIdentifier (RFC 5280, section 4.1.1.2).
func readAlgorithm(r *der.Reader) (alg algorithm, err error) {
	fields := r.Enter(der.Sequence)
	alg.id = fields.OID()
	switch alg.id {
	case oidRSA, "":
		fields.OptionalNull()
	case oidEd25519, oidX25519:
		if fields.Peek() != 0 {
			return alg, errors.New("keys: malformed key algorithm: Ed25519 and X25519 take no parameters, not even NULL")
		}
	case oidEC:
		if alg.curve, err = readCurve(fields); err != nil {
			return alg, err
		}
	case oidRSAPSS:
		if alg.pss, err = readPSSParameters(fields); err != nil {
			return alg, err
		}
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
	case oidRSAPSS:
		return pssAlgorithmValue(alg.pss)
	case oidEC:
		return der.Nest(der.Sequence, alg.id.Value(), alg.curve.id.Value())
	}
	return der.Nest(der.Sequence, alg.id.Value())
}

// errUnsupportedKey refuses a key that no command can convert.
func errUnsupportedKey(found string) error {
	return fmt.Errorf("keys: found a key with the unsupported %s; it cannot be converted to RSA, P-224, P-256, P-384, P-521, Ed25519, X25519, ML-KEM or ML-DSA, "+
		"so make a new key, as with: openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out NEW", found)
}
