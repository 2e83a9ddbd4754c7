//go:build go1.27

package speed

import "crypto/mldsa"

func init() {
	stdMLDSA = map[string]mldsaSides{}
	for _, params := range []mldsa.Parameters{mldsa.MLDSA44(), mldsa.MLDSA65(), mldsa.MLDSA87()} {
		stdMLDSA[params.String()] = newMLDSASides(params, mldsa.GenerateKey, mldsa.NewPublicKey, mldsa.Verify)
	}
}
