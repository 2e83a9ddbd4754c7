//go:build go1.27

package keys

import (
	"crypto"
	"errors"
	"io"

	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

func newMLDSASigner(priv *mldsa.PrivateKey) (crypto.Signer, error) {
	pub, err := toStdMLDSAPublic(priv.PublicKey())
	if err != nil {
		return nil, err
	}
	return &mldsaSigner{key: priv, stdPublic: stdPublic{pub}}, nil
}

type mldsaSigner struct {
	key *mldsa.PrivateKey
	stdPublic
	noTextForm
}

//ct:public opts
func (s *mldsaSigner) Sign(rand io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	return s.key.Sign(rand, message, opts)
}

//ct:public opts
func (s *mldsaSigner) SignMessage(rand io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	if hashNamed(opts) != 0 {
		return nil, errors.New("keys: SignMessage with an ML-DSA key needs options that name no hash; with crypto.MLDSAMu, call Sign")
	}
	return s.Sign(rand, message, opts)
}
