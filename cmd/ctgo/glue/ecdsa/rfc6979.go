package ecdsa

import (
	"bytes"
	"crypto/subtle"
	"hash"
	"slices"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/fixednonce"
)

// SignDeterministic signs by RFC 6979, and keeps the names and steps of its section
// 3.2. Go allows any registered hash, and our package only its own, so the nonce is
// made here.
func SignDeterministic[P any](c *Curve[P], h func() hash.Hash, key *PrivateKey, digest []byte) (*Signature, error) {
	return (*curve)(c).signRFC6979(h(), key, digest), nil
}

func (c *curve) signRFC6979(h hash.Hash, key *PrivateKey, digest []byte) *Signature {
	size := h.Size()
	g := generator{h, make([]byte, size), bytes.Repeat([]byte{1}, size)} // b, c
	x, T := key.Bytes(), make([]byte, c.Size())
	defer clear(g.K)
	defer clear(g.V)
	defer clear(x)
	defer clear(T)

	h1 := c.bits2octets(digest)
	g.update(0, x, h1) // d, e
	g.update(1, x, h1) // f, g
	for {              // h
		g.fill(T)
		if c.keepLeftmost(T); c.belowOrder(T) {
			if sig, err := key.sign(fixednonce.Nonce(T), digest); err == nil {
				return sig
			}
		}
		g.update(0, nil, nil)
	}
}

type generator struct {
	hash hash.Hash
	K, V []byte
}

func (g *generator) update(separator byte, x, h1 []byte) {
	message := slices.Concat(g.V, []byte{separator}, x, h1)
	g.mac(g.K, message)
	g.mac(g.V, g.V)
	clear(message)
}

func (g *generator) fill(T []byte) {
	for len(T) > 0 {
		g.mac(g.V, g.V)
		T = T[copy(T, g.V):]
	}
}

// mac sets out to the HMAC of message under K (RFC 2104). It uses the one hash, and
// resets it, where package hmac would leave a keyed state on the heap for each K.
func (g *generator) mac(out, message []byte) {
	inner := g.padded(0x36, message)
	outer := g.padded(0x5c, inner)
	copy(out, outer)
	clear(inner)
	clear(outer)
}

func (g *generator) padded(pad byte, message []byte) []byte {
	block := bytes.Repeat([]byte{pad}, g.hash.BlockSize())
	defer clear(block)
	defer g.hash.Reset()
	ct.WithDIT(func() { subtle.XORBytes(block, block, g.K) })
	g.hash.Write(block)
	g.hash.Write(message)
	return g.hash.Sum(nil)
}

// bits2octets is that of section 2.3.4.
func (c *curve) bits2octets(digest []byte) (reduced []byte) {
	z := bytes.Clone(digest[:min(c.Size(), len(digest))])
	if len(z) == c.Size() {
		c.keepLeftmost(z)
	}
	ct.WithDIT(func() { reduced = c.reduce(z) })
	return reduced
}

func (c *curve) belowOrder(k []byte) bool {
	var unchanged ct.Choice
	ct.Do[ct.Small](func() {
		reduced := c.reduce(k)
		unchanged = ct.EqualBytes(reduced, k)
		clear(reduced)
	})
	return unchanged == 1 //ct:declassify a candidate that is out of range is discarded
}
