//go:build go1.27

package keys

import (
	"crypto"
	stdmldsa "crypto/mldsa"

	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

func toStdMLDSAVarTime(key *mldsa.PrivateKey) (crypto.PrivateKey, error) {
	seed := key.Bytes() //ct:declassify the caller asks for a standard type
	defer clear(seed)
	return converted[crypto.PrivateKey](stdmldsa.NewPrivateKey(toStdMLDSAParameters(key.PublicKey().Parameters()), seed))
}

// fromStdMLDSAVarTime returns neither a key nor an error for any other type.
func fromStdMLDSAVarTime(key crypto.PrivateKey) (PrivateKey, error) {
	std, ok := key.(*stdmldsa.PrivateKey)
	switch {
	case !ok:
		return nil, nil
	case std == nil || std.Equal(new(stdmldsa.PrivateKey)):
		return nil, errUnsetPrivate
	}
	seed := std.Bytes()
	defer clear(seed)
	return converted[PrivateKey](mldsa.NewPrivateKey(fromStdMLDSAParameters(std.PublicKey().Parameters()), seed))
}
