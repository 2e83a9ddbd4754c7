package kem

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kemring"
	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// The long form of a private key is that of algorithm 16: ŝ ‖ ek ‖ H(ek) ‖ z. NIST's
// vectors use it, and OpenSSL writes it beside the seed.

// LongKey returns the long form of a seed, or nil if the seed has the wrong length.
// The caller should clear it.
//
//ct:secret seed, return
func LongKey(p *Params, seed []byte) []byte {
	if len(seed) != SeedSize {
		return nil
	}
	long := make([]byte, p.LongKeySize())
	ct.Do[ct.Large](func() {
		var key material
		copy(key.seed[:], seed)
		r, ek := kemring.Select(), key.expand(p)
		ek.encode(r, encodeVector(r, long, key.s[:p.k]))
		copy(long[len(long)-64:], ek.hash[:])
		copy(long[len(long)-32:], key.z())
	})
	return long
}

var errHash = errors.New("mlkem: invalid decapsulation key: the hash is not that of its encapsulation key")

// ParseLongKey decodes a key in the long form, with the checks of section 7.3. It is
// only for known-answer tests: d is lost, so Bytes and Equal mean nothing.
//
//ct:secret long
func ParseLongKey(p *Params, long []byte) (*DecapsulationKey, error) {
	if len(long) != p.LongKeySize() {
		return nil, p.badLength("decapsulation key", len(long), p.LongKeySize())
	}
	public := long[p.k*encodedSize : len(long)-32] //ct:declassify the public key and its hash are published
	encoding, hash := public[:len(public)-32], [32]byte(public[len(public)-32:])
	ek, err := NewEncapsulationKey(p, encoding)
	if err != nil {
		return nil, err
	}
	if ek.hash != hash {
		return nil, errHash
	}
	held, key := secret.New[material]()
	ct.Do[stack](func() {
		r := kemring.Select()
		for i := range p.k {
			r.Decode(&key.s[i], (*[encodedSize]byte)(long[i*encodedSize:]))
		}
		copy(key.z(), long[len(long)-32:])
	})
	return &DecapsulationKey{ek, held}, nil
}
