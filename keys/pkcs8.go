package keys

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// readPKCS8 reads a OneAsymmetricKey (RFC 5958, section 2), whose first version is
// PKCS #8's PrivateKeyInfo. The caller clears private, after an error too.
func readPKCS8(data []byte) (alg algorithm, private, public []byte, err error) {
	r := openDER(data)
	version := r.Version()
	if alg, err = readAlgorithm(r); err != nil {
		return alg, private, public, err
	}
	private = r.Octets(der.OctetString)
	r.Skip(der.Constructed0) // attributes
	if r.Peek() == der.Primitive1 {
		public = r.Bits(der.Primitive1)
	} else {
		public = readExplicitPublicKey(r) // against the standard, but written by some programs
	}
	if err := r.End(); err != nil {
		return alg, private, public, malformedDER("PKCS #8 private key", err)
	}
	if version > 1 {
		return alg, private, public, errors.New("keys: found a PKCS #8 private key of an unknown version")
	}
	return alg, private, public, nil
}

// parsePrivate parses the contents of the privateKey field.
func (alg algorithm) parsePrivate(encoded []byte) (PrivateKey, error) {
	if alg.lattice != nil {
		return alg.lattice.parsePrivate(encoded)
	}
	if r := openDER(encoded); r.Peek() == der.Integer { // RSA and EC keys have a version too
		if r.Version(); r.Err() != nil {
			return nil, malformedDER("private key", r.Err())
		}
	}
	switch alg.id {
	case oidRSA, oidRSAPSS:
		return parseRSAPrivate(encoded, alg.pss)
	case oidEC:
		return parseSEC1(encoded, alg.curve)
	}
	// A CurvePrivateKey (RFC 8410, section 7).
	r := der.NewReader(encoded)
	raw := r.Read(der.OctetString)
	if err := r.End(); err != nil {
		return nil, malformedDER("Ed25519 or X25519 private key", err)
	}
	if alg.id == oidEd25519 {
		return asPrivate(ed25519.NewPrivateKey(raw))
	}
	return asPrivate(ecdh.X25519().NewPrivateKey(raw))
}

// marshalPKCS8 returns a PrivateKeyInfo.
func (alg algorithm) marshalPKCS8(private der.Value) []byte {
	return der.Nest(der.Sequence, der.Unsigned([]byte{0}), alg.value(), der.Nest(der.OctetString, private)).Marshal()
}
