package spec

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// POLYVAL's field (RFC 8452, section 3) is the polynomials over GF(2) modulo
// x^128 + x^127 + x^126 + x^121 + 1. Bit i of a term is the coefficient of x^i.
const fieldHigh = 1<<(127-64) | 1<<(126-64) | 1<<(121-64)

// TimesX is mulX_POLYVAL (appendix A).
func TimesX(a term.Wide) term.Wide {
	top := a[1] >> 63
	return term.Wide{a[0]<<1 ^ top, a[1]<<1 ^ a[0]>>63 ^ top*fieldHigh}
}

// Dot is a·b·x^-128 in that field.
var Dot = &term.Func{Name: "dot", Width: 128, Apply: func(a, b, _ term.Wide) (v term.Wide) {
	for i := range 128 {
		bit := b[i/64] >> (i % 64) & 1
		v[0], v[1] = v[0]^bit*a[0], v[1]^bit*a[1]
		// Divide by x, after adding the modulus if that is needed to clear bit 0.
		odd := v[0] & 1
		v[1] ^= odd * fieldHigh
		v[0], v[1] = v[0]>>1|v[1]<<63, v[1]>>1|odd<<63
	}
	return v
}}

// A FieldHash is one of two hashes. GHASH (SP 800-38D, section 6.4) is POLYVAL on reversed
// blocks, whose key is TimesX of its own key reversed (RFC 8452, appendix A).
type FieldHash int

const (
	POLYVAL FieldHash = iota
	GHASH
)

// Element converts a block, whose first byte is lowest, to an element of the field, or back.
func (f FieldHash) Element(b *term.Builder, block *term.Term) *term.Term {
	if f == POLYVAL {
		return block
	}
	return ReverseBytes(b, block)
}

// Step returns the element that follows s once a block is hashed, with POLYVAL's key h.
func (f FieldHash) Step(b *term.Builder, h, s, block *term.Term) *term.Term {
	return b.Call(Dot, XorBlocks(b, s, f.Element(b, block)), h)
}

// Lengths returns the last block that GCM (section 7.1, step 5) or AES-GCM-SIV (section 4)
// hashes, given the numbers of bytes.
func (f FieldHash) Lengths(b *term.Builder, aad, text *term.Term) *term.Term {
	aad, text = b.Left(aad, 3), b.Left(text, 3)
	if f == GHASH {
		aad, text = ReverseBytes(b, aad), ReverseBytes(b, text)
	}
	return b.Concat(aad, text)
}

// TagBlockSIV returns the block whose encryption is the tag (section 4), given the whole hash
// and the nonce padded with zeros.
func TagBlockSIV(b *term.Builder, hash, nonce *term.Term) *term.Term {
	return b.ZeroExtend(b.Slice(XorBlocks(b, hash, nonce), 0, 127), 128)
}
