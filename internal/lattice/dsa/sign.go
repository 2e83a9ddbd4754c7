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

// An Attempt is one turn of algorithm 7's loop. It is exported for traces, which can
// be equal only up to the challenge hash, or under one.
type Attempt struct {
	r    dsaring.Ring //ct:public
	pub  *PublicKey
	priv *PrivateKey

	y [maxL]poly // and later z
	w [maxK]poly // and later w - cs₂
	c [1]ntt
	h [maxK]hint
}

// Init readies a for attempts with a key.
func (a *Attempt) Init(priv *PrivateKey, pub *PublicKey) {
	a.r, a.pub, a.priv = dsaring.Select(), pub, priv
}

// Sign is ML-DSA.Sign_internal (algorithm 7), from line 7. It fills sig, which has the
// length of a signature, and writes nothing there before it has read rnd.
func (priv *PrivateKey) Sign(sig []byte, pub *PublicKey, mu *[MuSize]byte, rnd *[RandomSize]byte) error {
	p := pub.p
	var a Attempt
	a.Init(priv, pub)
	var seed [64]byte // ρ″
	hashSecret(ct.NoDump{}, seed[:], priv.k[:], rnd[:], mu[:])
	for i := range maxAttempts {
		digest := a.Commit(&seed, i*p.l, mu)
		challenge := digest //ct:declassify the challenge hash of an attempt tells nothing of the key
		if a.Respond(challenge[:p.challengeSize()]) {
			a.encode(sig, challenge[:p.challengeSize()])
			return nil
		}
	}
	return errAttempts
}

// Commit is lines 11 to 15. From ρ″ and κ it computes y and w, and returns bytes that
// begin with the challenge hash c̃.
//
//ct:public kappa
func (a *Attempt) Commit(seed *[64]byte, kappa int, mu *[MuSize]byte) (challenge [maxChallenge]byte) {
	r, p := a.r, a.pub.p
	r.ExpandMask(a.y[:p.l], seed, kappa, p.logGamma1)
	ct.ScrubHuge()
	var (
		y       [maxL]ntt
		product ntt
		w1, w0  poly
		encoded [maxW1]byte
	)
	for i := range p.l {
		r.NTT(&y[i], &a.y[i])
	}
	for i, row := range a.pub.rows[:p.k] {
		r.Dot(&product, row[:p.l], y[:p.l])
		r.InverseNTT(&a.w[i], &product)
		r.Decompose(&w1, &w0, &a.w[i], p.rounding)
		r.SimpleBitPack(nth(encoded[:], i, p.w1Size()), &w1) // w1Encode, algorithm 28
	}
	hash(challenge[:p.challengeSize()], mu[:], encoded[:p.k*p.w1Size()], nil)
	return challenge
}

// Respond is lines 16 to 30. It computes z and the hints, and reports whether they
// may be published. It stops at the first polynomial that fails a check, and makes
// first the check that fails most often.
//
//ct:public challenge
func (a *Attempt) Respond(challenge []byte) bool {
	r, p := a.r, a.pub.p
	var c, f, r1, v1, low poly
	sampleInBall(&c, challenge, p.tau, 1)
	r.NTT(&a.c[0], &c)

	for i := range p.k {
		a.timesC(&f, a.priv.s2[i:])
		r.Subtract(&a.w[i], &a.w[i], &f)
		r.Decompose(&r1, &low, &a.w[i], p.rounding)
		if reaches(r, &low, p.gamma2()-p.beta()) {
			return false
		}
	}
	for i := range p.l {
		a.timesC(&f, a.priv.s1[i:])
		r.Add(&a.y[i], &a.y[i], &f)
		if reaches(r, &a.y[i], p.gamma1()-p.beta()) {
			return false
		}
	}
	var ones uint32
	for i := range p.k {
		a.timesC(&f, a.priv.t0[i:])
		if reaches(r, &f, p.gamma2()) {
			return false
		}
		r.Add(&f, &f, &a.w[i])
		r.Decompose(&r1, &low, &f, p.rounding)
		r.Decompose(&v1, &low, &a.w[i], p.rounding)
		ones += makeHint(&a.h[i], &r1, &v1)
	}
	return ct.Less(uint64(p.omega), uint64(ones)) == 0 //ct:declassify the verdict, and not the count
}

// timesC sets out to the product of c and the first entry of v.
func (a *Attempt) timesC(out *poly, v []ntt) {
	var product ntt
	a.r.Dot(&product, a.c[:], v[:1])
	a.r.InverseNTT(out, &product)
}

// reaches reports whether ‖f‖∞ ≥ bound.
func reaches(r dsaring.Ring, f *poly, bound uint32) bool {
	return ct.Less(uint64(r.Norm(f)), uint64(bound)) == 0 //ct:declassify the verdict, and no coefficient's value or sign
}

// encode is sigEncode (algorithm 26).
func (a *Attempt) encode(sig, challenge []byte) {
	p := a.pub.p
	rest := sig[copy(sig, challenge):]
	for i := range p.l {
		a.r.BitPack(nth(rest, i, p.zSize()), &a.y[i], p.gamma1())
	}
	h := a.h //ct:declassify the hints are published, now that every check has passed
	var packed [maxHints]byte
	hintBitPack(packed[:p.omega+p.k], h[:p.k])
	copy(rest[p.l*p.zSize():], packed[:])
}
