package kem

import (
	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kemring"
)

// This file is K-PKE (section 5), on keys that are already decoded and expanded.
// Its callers set DIT and clear the stack. Sampling and arithmetic are in separate
// functions, so that their large frames are never on the stack together.

// expandMatrix is lines 3 to 7 of algorithm 13, and 4 to 8 of algorithm 14. It
// also makes room for t̂, and sets H(ek) if the encoding is known already.
//
//ct:public encoding
func (ek *EncapsulationKey) expandMatrix(r kemring.Ring, encoding []byte) {
	k := ek.params.k
	room := make([]kemring.NTT, k+k*k)
	ek.t, ek.aT = room[:k], room[k:]
	var h keccak.Rider
	if encoding != nil {
		h.Start(encoding)
		defer h.Finish(&ek.hash)
	}
	r.SampleMatrix(ek.aT, &ek.rho, k, &h)
}

// KeyGen is algorithm 13 from line 2. It sets ŝ, and returns the public key. It is
// exported for traces, which can be equal only under one ρ.
//
//ct:public rho
func (p *Params) KeyGen(s *[maxK]kemring.NTT, rho, sigma *[32]byte) *EncapsulationKey {
	r := kemring.Select()
	ek := &EncapsulationKey{params: p, rho: *rho}
	ek.expandMatrix(r, nil)
	ek.generate(r, s[:p.k], sigma)
	ek.setHash(r)
	return ek
}

// generate is lines 8 to 18 of algorithm 13: it sets ŝ from σ, and t̂ to Â∘ŝ + ê.
func (ek *EncapsulationKey) generate(r kemring.Ring, s []kemring.NTT, sigma *[32]byte) {
	k := ek.params.k
	var both [2 * maxK]kemring.Poly
	r.SampleNoise(both[:2*k], sigma, 0, ek.params.eta1)
	ek.combine(r, s, both[:k], both[k:2*k])
}

// combine is lines 16 to 18.
func (ek *EncapsulationKey) combine(r kemring.Ring, sHat []kemring.NTT, s, e []kemring.Poly) {
	k := ek.params.k
	var (
		row     [maxK]kemring.NTT // of Â
		t, eHat kemring.NTT
	)
	for i := range k {
		r.NTT(&sHat[i], &s[i])
	}
	for i := range k {
		for j := range k {
			row[j] = ek.aT[j*k+i]
		}
		r.NTT(&eHat, &e[i])
		r.Dot(&t, row[:k], sHat)
		r.AddNTT(&t, &t, &eHat)
		ek.t[i] = t //ct:declassify the public key is published
	}
}

// A noise is the y, e₁ and e₂ of one encryption, in a row.
type noise [2*maxK + 1]kemring.Poly

// sample is lines 9 to 17 of algorithm 14.
func (n *noise) sample(r kemring.Ring, p *Params, randomness *[32]byte) {
	if p.eta1 == eta2 { // one batch is quicker than two
		r.SampleNoise(n[:2*p.k+1], randomness, 0, eta2)
		return
	}
	r.SampleNoise(n[:p.k], randomness, 0, p.eta1)
	r.SampleNoise(n[p.k:2*p.k+1], randomness, p.k, eta2)
}

// encrypt is algorithm 14 from line 18. It fills c.
func (ek *EncapsulationKey) encrypt(r kemring.Ring, c []byte, m *[32]byte, n *noise) {
	k, size := ek.params.k, 32*ek.params.du
	y, e1, e2 := n[:k], n[k:2*k], &n[2*k]
	var (
		yHat    [maxK]kemring.NTT
		product kemring.NTT
		mu      kemring.Poly
	)
	sum := (*kemring.Poly)(&product) // each u[i], and then v
	for i := range k {
		r.NTT(&yHat[i], &y[i])
	}
	for i := range k {
		r.Dot(&product, ek.aT[i*k:][:k], yHat[:k])
		r.InverseNTT(sum, &product)
		r.Add(sum, sum, &e1[i])
		r.Compress(c[i*size:][:size], sum)
	}
	r.Decompress(&mu, m[:])
	r.Dot(&product, ek.t, yHat[:k])
	r.InverseNTT(sum, &product)
	r.Add(sum, sum, e2)
	r.Add(sum, sum, &mu)
	r.Compress(c[k*size:], sum)
}

// decrypt is algorithm 15.
func (p *Params) decrypt(r kemring.Ring, m *[32]byte, s []kemring.NTT, c []byte) {
	k, size := p.k, 32*p.du
	var (
		uHat    [maxK]kemring.NTT
		product kemring.NTT
		u, v, w kemring.Poly
	)
	for i := range k {
		r.Decompress(&u, c[i*size:][:size])
		r.NTT(&uHat[i], &u)
	}
	r.Decompress(&v, c[k*size:])
	r.Dot(&product, s, uHat[:k])
	r.InverseNTT(&w, &product)
	r.Subtract(&w, &v, &w)
	r.Compress(m[:], &w)
}
