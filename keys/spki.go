package keys

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/curves/ecdh"
	"github.com/ctcrypto/ctcrypto/curves/ed25519"
	"github.com/ctcrypto/ctcrypto/keys/internal/der"
)

// readSPKI reads the fields of a SubjectPublicKeyInfo (RFC 5280, section 4.1).
func readSPKI(r *der.Reader) (PublicKey, error) {
	alg, err := readAlgorithm(r)
	if err != nil {
		return nil, err
	}
	encoded := r.Bits(der.BitString)
	if err := r.End(); err != nil {
		return nil, malformedDER("public key", err)
	}
	return alg.parsePublic(encoded)
}

// parsePublic parses the contents of a public key's BIT STRING.
func (alg algorithm) parsePublic(encoded []byte) (PublicKey, error) {
	if alg.id == oidRSA || alg.id == oidRSAPSS {
		return parseRSAPublic(encoded, alg.pss)
	}
	point := encoded //ct:declassify the public key is published
	if alg.lattice != nil {
		return alg.lattice.newPublic(point)
	}
	switch alg.id {
	case oidEC:
		return alg.curve.parsePoint(point)
	case oidEd25519:
		return asPublic(ed25519.NewPublicKey(point))
	}
	return asPublic(ecdh.X25519().NewPublicKey(point))
}

var errStoredPublicKey = errors.New("keys: the public key stored with the private key does not match it")

// checkPublicHalf returns key if the encoded public key that came with it is
// absent or is its own. Otherwise it wipes the key.
func (alg algorithm) checkPublicHalf(key PrivateKey, encoded []byte) (PrivateKey, error) {
	if encoded == nil {
		return key, nil
	}
	public, err := alg.parsePublic(encoded)
	if err == nil && public.Equal(key.Public()) {
		return key, nil
	}
	key.Wipe()
	return nil, errStoredPublicKey
}
