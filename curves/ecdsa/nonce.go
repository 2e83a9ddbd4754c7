package ecdsa

import (
	"crypto"

	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes"
)

const (
	noiseSize   = 32
	hedgeDomain = "ECDSA k " // short, so that P-256 hashes a single block
)

// A signing holds the secrets of one signature, other than the key. They cross
// interfaces by pointer, so they live on the heap, and must be cleared.
type signing struct {
	e         integer // the digest's leftmost bits
	noise     [noiseSize]byte
	candidate integer
	nonce     wideInteger
}

// hedge sets s.nonce to nonceMargin bytes more than a scalar has, from
//
//	SHA-512(hedgeDomain ‖ curve name ‖ i ‖ noise ‖ d ‖ e), for the byte i = 0, 1
//
// Reduced modulo n, they are within 2⁻¹²⁸ of uniform. Whatever the noise, they
// are unpredictable without d, and unrelated for different e. Every field has a
// fixed length, so no input is the prefix of another.
func (c *Curve) hedge(s *signing, d *integer) {
	size := c.size()
	var buf [len(hedgeDomain+"P-521") + 1 + noiseSize + 2*maxSize]byte
	input := append(append(buf[:0], hedgeDomain...), c.name...)
	counter := len(input)
	input = append(append(input, 0), s.noise[:]...)
	input = append(append(input, d[:size]...), s.e[:size]...)
	for rest := s.nonce[:size+nonceMargin]; len(rest) > 0; input[counter]++ {
		block := sha512.Sum512(input)
		rest = rest[copy(rest, block[:]):]
		clear(block[:])
	}
	clear(buf[:])
	ct.ScrubMedium()
}

// signWith signs with the scalar at the start of k as the nonce.
func (c *Curve) signWith(s *signing, d *integer, k []byte) (signature, bool) {
	copy(s.nonce[nonceMargin:][:c.size()], k)
	return c.group.sign(d, &s.e, &s.nonce)
}

// signRFC6979 signs with the nonce of RFC 6979, section 3.2, whose steps and
// names it keeps. h must have passed checkRFC6979.
func (c *Curve) signRFC6979(s *signing, d *integer, h crypto.Hash) signature {
	size, h1, k := c.size(), &s.e, &s.candidate
	c.group.reduce(h1)
	var state [2][hashes.MaxSize]byte
	K, V := state[0][:h.Size()], state[1][:h.Size()] // c
	for i := range V {
		V[i] = 1 // b
	}
	for separator := range byte(2) {
		hashes.HMAC(h, K, K, V, []byte{separator}, d[:size], h1[:size]) // d, f
		hashes.HMAC(h, V, K, V)                                         // e, g
	}
	for { // h
		var T integer
		for filled := 0; filled < size; filled += copy(T[filled:], V) {
			hashes.HMAC(h, V, K, V)
		}
		ct.ScrubMedium()
		if c.leftmostBits(k, T[:size]); c.group.isScalar(k) {
			if sig, ok := c.signWith(s, d, k[:]); ok {
				return sig
			}
		}
		hashes.HMAC(h, K, K, V, []byte{0})
		hashes.HMAC(h, V, K, V)
	}
}
