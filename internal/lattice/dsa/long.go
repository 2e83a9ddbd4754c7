package dsa

import (
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsaring"
)

// The long form of a private key is the standard's own encoding. The library keeps
// seeds instead, and needs it only to check files and to run NIST's vectors.

// LongKey returns the long form of a seed's key. It runs ct.Do itself.
//
//ct:secret return
func LongKey(p *Parameters, seed *[SeedSize]byte) []byte {
	long := make([]byte, p.LongKeySize())
	priv := new(PrivateKey)
	ct.Do[Stack](func() {
		var v secretVectors
		r := dsaring.Select()
		priv.encode(r, long, priv.generate(r, p, seed, &v), &v)
		*priv = PrivateKey{}
	})
	return long
}

// encode is skEncode (algorithm 24).
func (priv *PrivateKey) encode(r dsaring.Ring, long []byte, pub *PublicKey, v *secretVectors) {
	p := pub.p
	copy(long, pub.encoding[:32])
	copy(long[32:], priv.k[:])
	copy(long[64:], pub.tr[:])
	s, t0 := long[128:], long[128+(p.l+p.k)*p.sSize():]
	for i := range p.l + p.k {
		r.BitPack(nth(s, i, p.sSize()), &v.s[i], uint32(p.eta))
	}
	for i := range p.k {
		r.BitPack(nth(t0, i, t0Size), &v.t0[i], 1<<(dsaring.D-1))
	}
}

// ParseLongKey is skDecode (algorithm 25). It derives the public key, and refuses a
// key whose tr or t₀ does not follow from the rest. It runs ct.Do itself.
func ParseLongKey(p *Parameters, long []byte) (priv *PrivateKey, pub *PublicKey, err error) {
	if len(long) != p.LongKeySize() {
		return nil, nil, fmt.Errorf("bad %s long private key length %d, want %d", p.name, len(long), p.LongKeySize())
	}
	priv = new(PrivateKey)
	ct.Do[Stack](func() { pub, err = priv.decode(dsaring.Select(), p, long) })
	if err != nil {
		*priv = PrivateKey{}
		return nil, nil, err
	}
	return priv, pub, nil
}

func (priv *PrivateKey) decode(r dsaring.Ring, p *Parameters, long []byte) (*PublicKey, error) {
	var v secretVectors
	for i := range p.l + p.k {
		r.BitUnpack(&v.s[i], nth(long[128:], i, p.sSize()), uint32(p.eta))
		if reaches(r, &v.s[i], uint32(p.eta)+1) {
			return nil, errors.New("invalid long private key: a coefficient of s1 or s2 is out of range")
		}
	}
	rho := [32]byte(long) //ct:declassify the matrix's seed is part of the public key
	copy(priv.k[:], long[32:])
	pub := expand(r, p, &rho)
	priv.complete(r, pub, &v)
	ct.ScrubHuge()

	again := make([]byte, len(long))
	defer clear(again)
	priv.encode(r, again, pub, &v)
	if ct.EqualBytes(again, long) == 0 { //ct:declassify the key is refused
		return nil, errors.New("invalid long private key: tr or t0 does not match the rest")
	}
	return pub, nil
}
