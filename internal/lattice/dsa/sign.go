package dsa

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsaring"
)

// maxAttempts bounds the signing loop. All are rejected with a probability below 2^-256,
// for which NIST's errata to appendix C ask at least 821. κ stays below 2^16.
const maxAttempts = 1024

var errAttempts = errors.New("signing gave up: every attempt was rejected")

// A signer holds the variables of algorithm 7.
type signer struct {
	r    dsaring.Ring //ct:public
	pub  *PublicKey
	priv *PrivateKey

	y [maxL]poly // and later z
	w [maxK]poly // and later w - cs₂
	c [1]ntt
	h [maxK]hint
}

// Sign is ML-DSA.Sign_internal (algorithm 7), from line 7. It fills sig, which has the
// length of a signature, and writes nothing there before it has read rnd.
func (priv *PrivateKey) Sign(sig []byte, pub *PublicKey, mu *[MuSize]byte, rnd *[RandomSize]byte) error {
	p := pub.p
	var s signer
	s.r, s.pub, s.priv = dsaring.Select(), pub, priv
	var seed [64]byte // ρ″
	hash(seed[:], priv.k[:], rnd[:], mu[:])
	for attempt := range maxAttempts {
		s.r.ExpandMask(s.y[:p.l], &seed, attempt*p.l, p.logGamma1)
		var digest [maxChallenge]byte
		s.commit(digest[:p.challengeSize()], mu)
		challenge := digest //ct:declassify the challenge hash of an attempt tells nothing of the key
		if s.respond(challenge[:p.challengeSize()]) {
			s.encode(sig, challenge[:p.challengeSize()])
			return nil
		}
	}
	return errAttempts
}

// commit is lines 12 to 15. From y it computes w and the challenge hash c̃.
func (s *signer) commit(challenge []byte, mu *[MuSize]byte) {
	r, p := s.r, s.pub.p
	var (
		y       [maxL]ntt
		product ntt
		w1, w0  poly
		encoded [maxW1]byte
	)
	for i := range p.l {
		r.NTT(&y[i], &s.y[i])
	}
	for i, row := range s.pub.rows[:p.k] {
		r.Dot(&product, row[:p.l], y[:p.l])
		r.InverseNTT(&s.w[i], &product)
		r.Decompose(&w1, &w0, &s.w[i], p.rounding)
		r.SimpleBitPack(nth(encoded[:], i, p.w1Size()), &w1) // w1Encode, algorithm 28
	}
	hash(challenge, mu[:], encoded[:p.k*p.w1Size()], nil)
}

// respond is lines 16 to 30. It computes z and the hints, and reports whether they
// may be published. It stops at the first polynomial that fails a check, and makes
// first the check that fails most often.
//
//ct:public challenge
func (s *signer) respond(challenge []byte) bool {
	r, p := s.r, s.pub.p
	var f, r1, v1, low poly
	sampleInBall(&f, challenge, p.tau, 1)
	r.NTT(&s.c[0], &f)

	for i := range p.k {
		s.timesC(&f, s.priv.s2[i:])
		r.Subtract(&s.w[i], &s.w[i], &f)
		r.Decompose(&r1, &low, &s.w[i], p.rounding)
		if reaches(r, &low, p.gamma2()-p.beta()) {
			return false
		}
	}
	for i := range p.l {
		s.timesC(&f, s.priv.s1[i:])
		r.Add(&s.y[i], &s.y[i], &f)
		if reaches(r, &s.y[i], p.gamma1()-p.beta()) {
			return false
		}
	}
	var ones uint32
	for i := range p.k {
		s.timesC(&f, s.priv.t0[i:])
		if reaches(r, &f, p.gamma2()) {
			return false
		}
		r.Add(&f, &f, &s.w[i])
		r.Decompose(&r1, &low, &f, p.rounding)
		r.Decompose(&v1, &low, &s.w[i], p.rounding)
		ones += makeHint(&s.h[i], &r1, &v1)
	}
	return ct.Less(uint64(p.omega), uint64(ones)) == 0 //ct:declassify the verdict, and not the count
}

// timesC sets out to the product of c and the first entry of v.
func (s *signer) timesC(out *poly, v []ntt) {
	var product ntt
	s.r.Dot(&product, s.c[:], v[:1])
	s.r.InverseNTT(out, &product)
}

// reaches reports whether ‖f‖∞ ≥ bound.
func reaches(r dsaring.Ring, f *poly, bound uint32) bool {
	return ct.Less(uint64(r.Norm(f)), uint64(bound)) == 0 //ct:declassify the verdict, and no coefficient's value or sign
}

// encode is sigEncode (algorithm 26).
func (s *signer) encode(sig, challenge []byte) {
	p := s.pub.p
	rest := sig[copy(sig, challenge):]
	for i := range p.l {
		s.r.BitPack(nth(rest, i, p.zSize()), &s.y[i], p.gamma1())
	}
	h := s.h //ct:declassify the hints are published, now that every check has passed
	hintBitPack(rest[p.l*p.zSize():], h[:p.k])
}
