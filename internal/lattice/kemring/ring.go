// Package kemring is the arithmetic of ML-KEM: polynomials modulo X^256 + 1 and
// q = 3329 (FIPS 203, sections 4.2 and 4.3).
//
// Every coefficient that enters or leaves a function is in [0, q), in the standard's
// order. Kernels reduce lazily only inside themselves, so each gives exactly what
// its reference does. An output may be one of the inputs. Only the parameters and the
// matrix leak, and DIT is left to the caller.
//
//ct:strict
package kemring

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/bitpack"
)

const (
	N = 256
	Q = 3329

	// MaxRank is the largest k, which bounds the length of a vector.
	MaxRank = 4

	// EncodedSize is the bytes of a polynomial at 12 bits for each coefficient.
	EncodedSize = 32 * 12
)

type (
	// A Poly is an element of R_q.
	Poly [N]uint16
	// An NTT is an element of T_q: 128 polynomials of degree one.
	NTT [N]uint16

	// The kernels see both as coefficients, and their bytes with room to spare.
	coefficients = [N]uint16
	packed       = [EncodedSize + bitpack.Slack]byte
)

// A Ring computes on one kernel.
type Ring struct {
	_      ct.NoDump
	kernel backend.Kernel
}

// Select returns the Ring for one operation.
func Select() Ring { return Ring{kernel: backend.MLKEM.Select()} }

// NTT sets out to the transform of f.
func (r Ring) NTT(out *NTT, f *Poly) { r.ntt((*coefficients)(out), (*coefficients)(f)) }

// InverseNTT sets out to the polynomial whose transform is f.
func (r Ring) InverseNTT(out *Poly, f *NTT) { r.inverse((*coefficients)(out), (*coefficients)(f)) }

// Dot sets out to the sum of a[i] × b[i], for vectors of one length up to MaxRank.
func (r Ring) Dot(out *NTT, a, b []NTT) {
	if len(a) != len(b) || len(a) == 0 || len(a) > MaxRank {
		panic("kemring: bad length of a vector")
	}
	r.dot((*coefficients)(out), a, b)
}

// Add sets out to a + b.
func (r Ring) Add(out, a, b *Poly) {
	r.add((*coefficients)(out), (*coefficients)(a), (*coefficients)(b))
}

// AddNTT sets out to a + b.
func (r Ring) AddNTT(out, a, b *NTT) { r.Add((*Poly)(out), (*Poly)(a), (*Poly)(b)) }

// Subtract sets out to a - b.
func (r Ring) Subtract(out, a, b *Poly) {
	r.subtract((*coefficients)(out), (*coefficients)(a), (*coefficients)(b))
}

// Encode is ByteEncode₁₂.
func (r Ring) Encode(out *[EncodedSize]byte, f *NTT) {
	var b packed
	r.pack(&b, (*coefficients)(f), 12)
	copy(out[:], b[:])
}

// Decode is ByteDecode₁₂, which takes each coefficient modulo q.
func (r Ring) Decode(out *NTT, in *[EncodedSize]byte) {
	var b packed
	copy(b[:], in[:])
	r.unpack((*coefficients)(out), &b, 12)
	r.reduce((*coefficients)(out), (*coefficients)(out))
}

// Compress sets out to ByteEncode_d(Compress_d(f)). Its length is 32d, for d from 1 to 11.
func (r Ring) Compress(out []byte, f *Poly) {
	var small coefficients
	var b packed
	d := width(len(out))
	r.compress(&small, (*coefficients)(f), d)
	r.pack(&b, &small, d)
	copy(out, b[:])
}

// Decompress sets out to Decompress_d(ByteDecode_d(in)), for such a length.
func (r Ring) Decompress(out *Poly, in []byte) {
	var b packed
	d := width(len(in))
	copy(b[:], in)
	r.unpack((*coefficients)(out), &b, d)
	r.decompress((*coefficients)(out), (*coefficients)(out), d)
}

func width(bytes int) (d int) {
	if d = bytes / 32; bytes%32 != 0 || d < 1 || d > 11 {
		panic("kemring: bad length of a compressed polynomial")
	}
	return d
}
