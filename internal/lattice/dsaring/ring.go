// Package dsaring is the arithmetic of ML-DSA: polynomials modulo X^256 + 1 and
// q = 8380417 (FIPS 204, sections 7.1 to 7.6).
//
// Every coefficient that enters or leaves a function is in [0, q), in the standard's
// order, so that -1 is q - 1. Kernels reduce lazily only inside themselves, so each
// gives exactly what its reference does. An output may be one of the inputs. Only the
// parameters leak, but where a sampler says otherwise. DIT is left to the caller.
//
//ct:strict
package dsaring

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/bitpack"
)

const (
	N = 256
	Q = 8380417

	// D is the bits that Power2Round drops.
	D = 13

	// MaxTerms is the most products in a Dot.
	MaxTerms = 8

	maxWidth = 20
)

type (
	// A Poly is an element of R_q.
	Poly [N]uint32
	// An NTT is an element of T_q.
	NTT [N]uint32

	// The kernels see both as coefficients, and their bytes with room to spare.
	coefficients = [N]uint32
	packed       = [32*maxWidth + bitpack.Slack]byte
)

// A Rounding is one of the two values of γ₂.
//
//ct:public
type Rounding int

const (
	Round88 Rounding = iota // (q - 1)/88
	Round32                 // (q - 1)/32
)

// Gamma2 returns γ₂.
func (g Rounding) Gamma2() uint32 { return [...]uint32{(Q - 1) / 88, (Q - 1) / 32}[g] }

// Steps returns (q - 1)/2γ₂, which is how many values the high bits take.
func (g Rounding) Steps() uint32 { return [...]uint32{44, 16}[g] }

// A Ring computes on one kernel.
type Ring struct {
	_      ct.NoDump
	kernel backend.Kernel
}

// Select returns the Ring for one operation.
func Select() Ring { return Ring{kernel: backend.MLDSA.Select()} }

// NTT sets out to the transform of f.
func (r Ring) NTT(out *NTT, f *Poly) { r.ntt((*coefficients)(out), (*coefficients)(f)) }

// InverseNTT sets out to the polynomial whose transform is f.
func (r Ring) InverseNTT(out *Poly, f *NTT) { r.inverse((*coefficients)(out), (*coefficients)(f)) }

// Dot sets out to the sum of a[i] ∘ b[i], for vectors of one length up to MaxTerms.
func (r Ring) Dot(out *NTT, a, b []NTT) {
	if len(a) != len(b) || len(a) == 0 || len(a) > MaxTerms {
		panic("dsaring: bad length of a vector")
	}
	r.dot((*coefficients)(out), a, b)
}

// Add sets out to a + b.
func (r Ring) Add(out, a, b *Poly) {
	r.add((*coefficients)(out), (*coefficients)(a), (*coefficients)(b))
}

// Subtract sets out to a - b.
func (r Ring) Subtract(out, a, b *Poly) {
	r.subtract((*coefficients)(out), (*coefficients)(a), (*coefficients)(b))
}

// Norm returns ‖f‖∞, which is as secret as f.
func (r Ring) Norm(f *Poly) uint32 { return r.norm((*coefficients)(f)) }

// Power2Round splits t into t1·2^D + t0.
func (r Ring) Power2Round(t1, t0, t *Poly) {
	r.power2Round((*coefficients)(t1), (*coefficients)(t0), (*coefficients)(t))
}

// Decompose sets high to HighBits(f) and low to LowBits(f).
func (r Ring) Decompose(high, low, f *Poly, g Rounding) {
	if g != Round88 && g != Round32 {
		panic("dsaring: bad γ₂")
	}
	r.decompose((*coefficients)(high), (*coefficients)(low), (*coefficients)(f), int(g))
}

// SimpleBitPack is algorithm 16. The length of out is 32d, for d from 1 to 20,
// and each coefficient must be below 2^d.
func (r Ring) SimpleBitPack(out []byte, f *Poly) {
	d := width(len(out))
	if d%2 == 1 { // only long private keys
		bitpack.Pack(out, (*coefficients)(f), d)
		return
	}
	var b packed
	r.pack(&b, (*coefficients)(f), d)
	copy(out, b[:])
}

// SimpleBitUnpack is algorithm 18, for such a length.
func (r Ring) SimpleBitUnpack(out *Poly, in []byte) {
	d := width(len(in))
	if d%2 == 1 {
		bitpack.Unpack((*coefficients)(out), in, d)
		return
	}
	var b packed
	copy(b[:], in)
	r.unpack((*coefficients)(out), &b, d)
}

// BitPack is algorithm 17: SimpleBitPack of b - f, for b below q.
func (r Ring) BitPack(out []byte, f *Poly, b uint32) {
	var mirrored Poly
	r.mirror((*coefficients)(&mirrored), (*coefficients)(f), b)
	r.SimpleBitPack(out, &mirrored)
}

// BitUnpack is algorithm 19: b - SimpleBitUnpack(in), for b below q.
func (r Ring) BitUnpack(out *Poly, in []byte, b uint32) {
	r.SimpleBitUnpack(out, in)
	r.mirror((*coefficients)(out), (*coefficients)(out), b)
}

func width(bytes int) (d int) {
	if d = bytes / 32; bytes%32 != 0 || d < 1 || d > maxWidth {
		panic("dsaring: bad length of a packed polynomial")
	}
	return d
}
