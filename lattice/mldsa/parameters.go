// Package mldsa implements ML-DSA, the post-quantum signature scheme of FIPS 204, at
// its three parameter sets. It has the API of Go 1.27's crypto/mldsa, and builds with
// Go 1.26 too.
//
// A private key is a seed of 32 bytes. A key of either kind keeps its expanded matrix,
// of 20 to 64 KiB, so parse one once and use it many times. Package keys reads and
// writes key files.
//
// Signing tries again until a signature is safe to publish, four or five times on
// average, so its time varies. That time tells of each attempt's challenge hash and of
// which check refused it, and key generation's tells which random candidates it
// discarded. Neither tells of the private key. Verification is variable time in all
// its inputs.
//
// HashML-DSA is not offered. To sign a message that is hashed elsewhere, see [MLDSAMu].
//
//ct:strict
package mldsa

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
)

// Lengths in bytes.
const (
	PrivateKeySize = 32 // of a seed

	MLDSA44PublicKeySize = 1312
	MLDSA65PublicKeySize = 1952
	MLDSA87PublicKeySize = 2592

	MLDSA44SignatureSize = 2420
	MLDSA65SignatureSize = 3309
	MLDSA87SignatureSize = 4627
)

// Parameters names a parameter set. Values can be compared with ==. The zero value
// is no set, and makes no key.
//
//ct:public
type Parameters struct{ set *dsa.Parameters }

var errParameters = errors.New("mldsa: parameters are uninitialised: use MLDSA44, MLDSA65 or MLDSA87")

// MLDSA44 returns ML-DSA-44, of NIST's security category 2.
func MLDSA44() Parameters { return Parameters{dsa.MLDSA44} }

// MLDSA65 returns ML-DSA-65, of NIST's security category 3.
func MLDSA65() Parameters { return Parameters{dsa.MLDSA65} }

// MLDSA87 returns ML-DSA-87, of NIST's security category 5.
func MLDSA87() Parameters { return Parameters{dsa.MLDSA87} }

// String returns the set's name, such as "ML-DSA-44".
func (params Parameters) String() string {
	if params.set == nil {
		return "uninitialised ML-DSA parameters"
	}
	return params.set.String()
}

// PublicKeySize returns the length of a public key in bytes, or 0 for the zero value.
func (params Parameters) PublicKeySize() int {
	if params.set == nil {
		return 0
	}
	return params.set.PublicKeySize()
}

// SignatureSize returns the length of a signature in bytes, or 0 for the zero value.
func (params Parameters) SignatureSize() int {
	if params.set == nil {
		return 0
	}
	return params.set.SignatureSize()
}
