//go:build go1.27

package dsa

import "crypto/mldsa"

func init() {
	params := map[*Parameters]mldsa.Parameters{MLDSA44: mldsa.MLDSA44(), MLDSA65: mldsa.MLDSA65(), MLDSA87: mldsa.MLDSA87()}
	peerVerify = func(p *Parameters, public, message, sig []byte) bool {
		key, err := mldsa.NewPublicKey(params[p], public)
		return err == nil && mldsa.Verify(key, message, sig, nil) == nil
	}
}
