package kem

import "github.com/ctcrypto/ctcrypto/internal/hashes/keccak"

// The hash functions of section 4.1.

func hashH(out *[32]byte, s []byte) { keccak.Sum(out[:], s, keccak.Rate256, keccak.DomainSHA3) }

func hashG(out *[64]byte, a, b []byte) { hashPair(out[:], a, b, keccak.Rate512, keccak.DomainSHA3) }

func hashJ(out *[32]byte, a, b []byte) { hashPair(out[:], a, b, keccak.Rate256, keccak.DomainSHAKE) }

// hashPair hashes a ‖ b.
//
//ct:public rate
func hashPair(out, a, b []byte, rate int, domain keccak.Domain) {
	var s keccak.Sponge
	s.Rate, s.Domain = rate, domain
	s.Absorb(a)
	s.Absorb(b)
	s.Squeeze(out)
}
