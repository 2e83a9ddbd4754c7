package ecdsa

import (
	"bytes"
	"errors"
	"hash"
	"io"

	"github.com/ctcrypto/ctcrypto/curves/ecdsa"
	"github.com/ctcrypto/ctcrypto/hash/hmac"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/fixednonce"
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

// SignDeterministic signs by RFC 6979. Go allows any registered hash, and our
// package only its own, so the nonce is made here.
func SignDeterministic[P any](c *Curve[P], h func() hash.Hash, key *PrivateKey, digest []byte) (sig *Signature, err error) {
	ct.Do[ct.Large](func() { sig = (*curve)(c).signRFC6979(h, key, digest) })
	return sig, nil
}

// signRFC6979 keeps the names and steps of section 3.2.
func (c *curve) signRFC6979(h func() hash.Hash, key *PrivateKey, digest []byte) *Signature {
	size := c.Size()
	x, h1, T := key.Bytes(), bytes.Clone(digest[:min(size, len(digest))]), make([]byte, size)
	if len(h1) == size {
		c.keepLeftmost(h1)
	}
	h1 = c.reduce(h1)
	V := bytes.Repeat([]byte{1}, h().Size()) // b
	K := make([]byte, len(V))                // c
	defer func() { clear(x); clear(T); clear(K); clear(V) }()
	mac := func(out []byte, parts ...[]byte) {
		m := hmac.New(h, K)
		for _, part := range parts {
			m.Write(part)
		}
		m.Sum(out[:0])
	}
	for separator := range byte(2) {
		mac(K, V, []byte{separator}, x, h1) // d, f
		mac(V, V)                           // e, g
	}
	for { // h
		for filled := 0; filled < size; filled += copy(T[filled:], V) {
			mac(V, V)
		}
		c.keepLeftmost(T)
		k := c.reduce(T)
		inRange := ct.EqualBytes(k, T)
		clear(k)
		if inRange == 1 { //ct:declassify a candidate that is out of range is discarded
			if sig, err := key.sign(fixednonce.Nonce(T), digest); err == nil {
				return sig
			}
		}
		mac(K, V, []byte{0})
		mac(V, V)
	}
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
