//go:build !go1.27

package keys

import (
	"crypto"
	"errors"

	"github.com/ctcrypto/ctcrypto/lattice/mldsa"
)

// Go 1.26 has no ML-DSA, so no key converts to or from its types.

var errNoStdMLDSA = errors.New("keys: Go's standard library, with its TLS and X.509, has ML-DSA only from 1.27 on: " +
	"build with Go 1.27 or later, or sign and verify with this module's mldsa package")

func newMLDSASigner(*mldsa.PrivateKey) (crypto.Signer, error) { return nil, errNoStdMLDSA }

func toStdMLDSAPublic(*mldsa.PublicKey) (crypto.PublicKey, error) { return nil, errNoStdMLDSA }

func toStdMLDSAVarTime(*mldsa.PrivateKey) (crypto.PrivateKey, error) { return nil, errNoStdMLDSA }

func fromStdMLDSAPublic(crypto.PublicKey) (PublicKey, error) { return nil, nil }

func fromStdMLDSAVarTime(crypto.PrivateKey) (PrivateKey, error) { return nil, nil }
