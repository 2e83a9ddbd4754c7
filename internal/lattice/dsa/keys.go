package dsa

import (
	"fmt"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsaring"
)

// A PublicKey is an encoded key and all that signing and verifying derive from it.
// It does not change once it is made.
//
//ct:public
type PublicKey struct {
	p        *Parameters
	encoding []byte
	tr       [64]byte
	rows     [maxK][]ntt // each is a row of Â, and then that row's NTT(t₁)
}

// A PrivateKey is K, and the transforms of s₁, s₂ and t₀. It holds no pointer, so
// zeroing it wipes it.
//
//ct:secret
type PrivateKey struct {
	k      [32]byte
	s1     [maxL]ntt
	s2, t0 [maxK]ntt
}

// secretVectors are the polynomials of a private key, before the transform.
//
//ct:secret
type secretVectors struct {
	s  [maxL + maxK]poly // s₁, and then at once s₂
	t0 [maxK]poly
}

// expand begins the public key whose matrix comes from ρ.
//
//ct:public rho
func expand(r dsaring.Ring, p *Parameters, rho *[32]byte) *PublicKey {
	pub := &PublicKey{p: p, encoding: make([]byte, p.PublicKeySize())}
	copy(pub.encoding, rho[:])
	// Go allocates less than 32 KiB far faster than more.
	const rowsAtOnce = 3
	for rows := range slices.Chunk(pub.rows[:p.k], rowsAtOnce) {
		entries := make([]ntt, len(rows)*(p.l+1))
		for i := range rows {
			rows[i] = entries[i*(p.l+1):][:p.l+1]
		}
	}
	r.ExpandA(pub.rows[:p.k], rho, p.l)
	return pub
}

// ParsePublicKey is pkDecode (algorithm 23), and lines 5 and 6 of algorithm 8. Every
// string of the right length is a key.
//
//ct:public encoding
func ParsePublicKey(p *Parameters, encoding []byte) (*PublicKey, error) {
	if len(encoding) != p.PublicKeySize() {
		return nil, fmt.Errorf("bad %s public key length %d, want %d", p.name, len(encoding), p.PublicKeySize())
	}
	r := dsaring.Select()
	pub := expand(r, p, (*[32]byte)(encoding))
	copy(pub.encoding, encoding)
	var t1 poly
	for i, row := range pub.rows[:p.k] {
		r.SimpleBitUnpack(&t1, nth(pub.encoding[32:], i, t1Size))
		r.NTT(&row[p.l], &t1)
	}
	hash(pub.tr[:], pub.encoding, nil, nil)
	return pub, nil
}

// Parameters returns the key's parameter set.
func (pub *PublicKey) Parameters() *Parameters { return pub.p }

// Encoding returns the key's own bytes, which the caller must not change.
//
//ct:public return
func (pub *PublicKey) Encoding() []byte { return pub.encoding }

// Generate sets priv to the key of a seed, and returns its public half.
func (priv *PrivateKey) Generate(p *Parameters, seed *[SeedSize]byte) *PublicKey {
	return priv.generate(dsaring.Select(), p, seed, new(secretVectors))
}

// generate is ML-DSA.KeyGen_internal (algorithm 6).
func (priv *PrivateKey) generate(r dsaring.Ring, p *Parameters, seed *[SeedSize]byte, v *secretVectors) *PublicKey {
	var seeds [32 + 64 + 32]byte // ρ, ρ′ and K
	hashSecret(ct.NoDump{}, seeds[:], seed[:], []byte{byte(p.k), byte(p.l)}, nil)
	rho := [32]byte(seeds[:]) //ct:declassify the matrix's seed is part of the public key
	copy(priv.k[:], seeds[96:])
	pub := expand(r, p, &rho)
	r.ExpandS(v.s[:p.l+p.k], (*[64]byte)(seeds[32:]), p.eta)
	clear(seeds[:])
	ct.ScrubHuge()
	priv.complete(r, pub, v)
	ct.ScrubHuge()
	return pub
}

// complete is lines 5 to 9 of algorithm 6, and lines 2 to 4 of algorithm 7. From Â,
// s₁ and s₂ it computes t₀ and the rest of both keys.
func (priv *PrivateKey) complete(r dsaring.Ring, pub *PublicKey, v *secretVectors) {
	p := pub.p
	s1, s2 := v.s[:p.l], v.s[p.l:]
	for i := range s1 {
		r.NTT(&priv.s1[i], &s1[i])
	}
	var (
		product ntt
		t, high poly
	)
	for i, row := range pub.rows[:p.k] {
		r.Dot(&product, row[:p.l], priv.s1[:p.l])
		r.InverseNTT(&t, &product)
		r.Add(&t, &t, &s2[i])
		r.Power2Round(&high, &v.t0[i], &t)
		r.NTT(&priv.s2[i], &s2[i])
		r.NTT(&priv.t0[i], &v.t0[i])

		t1 := high                                              //ct:declassify t₁ is the rest of the public key
		r.SimpleBitPack(nth(pub.encoding[32:], i, t1Size), &t1) // pkEncode, algorithm 22
		r.NTT(&row[p.l], &t1)
	}
	hash(pub.tr[:], pub.encoding, nil, nil)
}
