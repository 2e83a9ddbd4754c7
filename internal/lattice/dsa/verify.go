package dsa

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/lattice/dsaring"
)

var (
	errNorm    = errors.New("invalid signature: a coefficient of z is out of range")
	errInvalid = errors.New("invalid signature")
)

// Verify is ML-DSA.Verify_internal (algorithm 8), given μ. It returns nil for a valid
// signature, and otherwise the reason.
//
//ct:public mu, sig
func (pub *PublicKey) Verify(mu *[MuSize]byte, sig []byte) error {
	r, p := dsaring.Select(), pub.p
	if len(sig) != p.SignatureSize() {
		return fmt.Errorf("bad %s signature length %d, want %d", p.name, len(sig), p.SignatureSize())
	}

	// sigDecode, algorithm 27.
	challenge, rest := sig[:p.challengeSize()], sig[p.challengeSize():]
	hints, err := hintBitUnpack(rest[p.l*p.zSize():], p.omega)
	if err != nil {
		return err
	}
	var (
		f      poly
		column [maxL + 1]ntt // NTT(z), and then NTT(-c·2^d)
	)
	for i := range p.l {
		r.BitUnpack(&f, nth(rest, i, p.zSize()), p.gamma1())
		if r.Norm(&f) >= p.gamma1()-p.beta() {
			return errNorm
		}
		r.NTT(&column[i], &f)
	}
	sampleInBall(&f, challenge, p.tau, dsaring.Q-1<<dsaring.D)
	r.NTT(&column[p.l], &f)

	// A row ends with t₁, so its product with the column is its part of Az - ct₁·2^d.
	var (
		product ntt
		w1, w0  poly
		encoded [maxW1]byte
		digest  [maxChallenge]byte
	)
	for i, row := range pub.rows[:p.k] {
		r.Dot(&product, row, column[:p.l+1])
		r.InverseNTT(&f, &product)
		r.Decompose(&w1, &w0, &f, p.rounding)
		useHint(&w1, &w0, hints[i], p.rounding)
		r.SimpleBitPack(nth(encoded[:], i, p.w1Size()), &w1) // w1Encode, algorithm 28
	}
	hash(digest[:len(challenge)], mu[:], encoded[:p.k*p.w1Size()], nil)
	if !bytes.Equal(digest[:len(challenge)], challenge) {
		return errInvalid
	}
	return nil
}
