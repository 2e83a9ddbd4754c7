package ecdsa

import (
	"bytes"
	"errors"
	"hash"
	"io"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
)

const maxSize = 66 // the bytes in a scalar of P-521

// A Signature is two big-endian integers.
//
//ct:public
type Signature struct{ R, S []byte }

// orZero gives Go 1.26's meaning to an empty digest, which we refuse. Go 1.27
// refuses it too, before it gets here.
func orZero(digest []byte) []byte {
	if len(digest) == 0 {
		return []byte{0}
	}
	return digest
}

// Sign makes a hedged signature. It reads as much of rand as Go does, but makes
// another nonce of it.
func Sign[P any](c *Curve[P], _ func() hash.Hash, key *PrivateKey, rand io.Reader, digest []byte) (*Signature, error) {
	noise := make([]byte, maxSize)
	defer clear(noise)
	if _, err := io.ReadFull(rand, noise[:c.Size()]); err != nil {
		return nil, err
	}
	return key.sign(bytes.NewReader(noise), digest)
}

func (k *PrivateKey) sign(rand io.Reader, digest []byte) (*Signature, error) {
	sig, err := ecdsa.SignP1363(rand, k.ours, orZero(digest))
	if err != nil {
		return nil, err
	}
	return &Signature{sig[:len(sig)/2], sig[len(sig)/2:]}, nil
}

var errInvalid = errors.New("ecdsa: invalid signature")

// Verify returns nil if sig is valid. Go shows its callers no more than that.
//
//ct:public digest
func Verify[P any](c *Curve[P], key *PublicKey, digest []byte, sig *Signature) error {
	size := c.Size()
	if len(sig.R) > size || len(sig.S) > size {
		return errInvalid
	}
	var joined [2 * maxSize]byte
	copy(joined[size-len(sig.R):], sig.R)
	copy(joined[2*size-len(sig.S):], sig.S)
	if !ecdsa.VerifyP1363(key.ours, orZero(digest), joined[:2*size]) {
		return errInvalid
	}
	return nil
}
