//go:build go1.27

package keys

import (
	"crypto"
	stdmldsa "crypto/mldsa"

	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

//ct:public key
func toStdMLDSAPublic(key *mldsa.PublicKey) (crypto.PublicKey, error) {
	return converted[crypto.PublicKey](stdmldsa.NewPublicKey(toStdMLDSAParameters(key.Parameters()), key.Bytes()))
}

// fromStdMLDSAPublic returns neither a key nor an error for any other type.
//
//ct:public key
func fromStdMLDSAPublic(key crypto.PublicKey) (PublicKey, error) {
	std, ok := key.(*stdmldsa.PublicKey)
	switch {
	case !ok:
		return nil, nil
	case std == nil || *std == stdmldsa.PublicKey{}:
		return nil, errUnsetPublic
	}
	return converted[PublicKey](mldsa.NewPublicKey(fromStdMLDSAParameters(std.Parameters()), std.Bytes()))
}

func toStdMLDSAParameters(params mldsa.Parameters) stdmldsa.Parameters {
	switch params {
	case mldsa.MLDSA44():
		return stdmldsa.MLDSA44()
	case mldsa.MLDSA65():
		return stdmldsa.MLDSA65()
	}
	return stdmldsa.MLDSA87()
}

func fromStdMLDSAParameters(params stdmldsa.Parameters) mldsa.Parameters {
	switch params {
	case stdmldsa.MLDSA44():
		return mldsa.MLDSA44()
	case stdmldsa.MLDSA65():
		return mldsa.MLDSA65()
	case stdmldsa.MLDSA87():
		return mldsa.MLDSA87()
	}
	return mldsa.Parameters{} // a later Go's, which the constructors refuse
}
