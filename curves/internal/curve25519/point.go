// Package curve25519 is the arithmetic of edwards25519 (RFC 8032, section 5.1)
// and the ladder of its Montgomery form (RFC 7748, section 5).
//
// The formulas are complete: they hold for every pair of points on the curve, of
// whatever order.
//
// # References and kernels
//
// Point's group law, scalarMultReference, verifyReference and ladderReference
// follow the standards step by step. Each exported operation asks package backend
// once whether to run those or a kernel, and dispatch_*.go calls the kernel.
//
// A kernel converts its input to types of its own, and its result back:
//
//	elementPoint, ladder     field elements                elements.go
//	wordPoint, wordLadder    four saturated words          words_asm.go
//	lanePoint, laneLadder    IFMA, a coordinate per lane   lanes_amd64.go
//	shortLadder              AVX2, limbs of 26 bits        ladder_avx2_amd64.go
//
// The three point types have the same methods, and gen/edwards writes the same
// loops for each.
//
//ct:strict
package curve25519

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/field/f25519"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

type element = f25519.Element

// A Point is (X/Z, Y/T), in the completed coordinates of Bernstein and Lange.
// Every formula ends in these, and starts by multiplying out only those
// extended coordinates that it needs.
//
// The zero value is not a point. Arguments and receivers may alias.
type Point struct{ X, Y, Z, T element }

// SetIdentity sets p = (0, 1), and returns p.
func (p *Point) SetIdentity() *Point {
	p.X.Zero()
	p.Y.One()
	p.Z.One()
	p.T.One()
	return p
}

// SetGenerator sets p = B, and returns p.
func (p *Point) SetGenerator() *Point {
	p.SetIdentity()
	unpack(&p.X, &generatorX)
	unpack(&p.Y, &generatorY)
	return p
}

// An extended point is (X/Z, Y/Z), with T = XY/Z, as in RFC 8032, section 5.1.4.
type extended struct{ X, Y, Z, T element }

func (e *extended) set(p *Point) {
	e.X.Multiply(&p.X, &p.T)
	e.Y.Multiply(&p.Y, &p.Z)
	e.Z.Multiply(&p.Z, &p.T)
	e.T.Multiply(&p.X, &p.Y)
}

// Add sets p = q1 + q2, and returns p. It follows RFC 8032, section 5.1.4, as far
// as E, F, G and H, since the sum is (E/G, H/F).
func (p *Point) Add(q1, q2 *Point) *Point {
	var p1, p2 extended
	p1.set(q1)
	p2.set(q2)
	var a, b, c, d, t element
	a.Subtract(&p1.Y, &p1.X).Multiply(&a, t.Subtract(&p2.Y, &p2.X))
	b.Add(&p1.Y, &p1.X).Multiply(&b, t.Add(&p2.Y, &p2.X))
	unpack(&c, &twiceD)
	c.Multiply(&p1.T, &c).Multiply(&c, &p2.T)
	d.Add(&p1.Z, &p1.Z).Multiply(&d, &p2.Z)
	p.X.Subtract(&b, &a) // E
	p.T.Subtract(&d, &c) // F
	p.Z.Add(&d, &c)      // G
	p.Y.Add(&b, &a)      // H
	return p
}

// Double sets p = 2q, and returns p. It follows the same section as far.
func (p *Point) Double(q *Point) *Point {
	var p1 extended
	p1.set(q)
	var a, b, c, t element
	a.Square(&p1.X)
	b.Square(&p1.Y)
	c.Square(&p1.Z).Add(&c, &c)
	p.Y.Add(&a, &b)                                    // H
	p.X.Subtract(&p.Y, t.Add(&p1.X, &p1.Y).Square(&t)) // E
	p.Z.Subtract(&a, &b)                               // G
	p.T.Add(&c, &p.Z)                                  // F
	return p
}

// Negate sets p = -q, and returns p.
func (p *Point) Negate(q *Point) *Point {
	*p = *q
	p.X.Negate(&p.X)
	return p
}

// Equal returns 1 if p and q are the same point, and 0 otherwise.
func (p *Point) Equal(q *Point) int {
	var l, r element
	sameX := l.Multiply(&p.X, &q.Z).Equal(r.Multiply(&q.X, &p.Z))
	sameY := l.Multiply(&p.Y, &q.T).Equal(r.Multiply(&q.Y, &p.T))
	return sameX & sameY
}

// Encode writes p as in RFC 8032, section 5.1.2.
func (p *Point) Encode(out *[32]byte) {
	q := p.normalized()
	q.EncodeAffine(out)
}

// normalized returns p with Z = T = 1.
func (p *Point) normalized() (q Point) {
	var inverse, x, y element
	x.Multiply(&p.X, &p.T)
	y.Multiply(&p.Y, &p.Z)
	inverse.Invert(inverse.Multiply(&p.Z, &p.T))
	q.SetIdentity()
	q.X.Multiply(&x, &inverse)
	q.Y.Multiply(&y, &inverse)
	return q
}

// Affine returns p with Z = T = 1, and X and Y fully reduced. Unlike p, the
// result tells nothing of how it was computed.
func (p *Point) Affine() Point {
	q := p.normalized()
	x, y := reduce(&q.X), reduce(&q.Y)
	unpack(&q.X, &x)
	unpack(&q.Y, &y)
	return q
}

// EncodeAffine is Encode for a point with Z = T = 1.
func (p *Point) EncodeAffine(out *[32]byte) {
	*out = [32]byte(p.Y.Bytes())
	out[31] |= p.X.Bytes()[0] << 7
}

// EncodeMontgomery writes u = (1+y)/(1-y) as in RFC 7748, sections 4.1 and 5.
// The identity gives 0.
func (p *Point) EncodeMontgomery(out *[32]byte) {
	var n, d element
	encodeRatio(out, n.Add(&p.T, &p.Y), d.Subtract(&p.T, &p.Y))
}

// encodeRatio writes n/d, or 0 if d is 0.
func encodeRatio(out *[32]byte, n, d *element) {
	var u element
	*out = [32]byte(u.Invert(d).Multiply(&u, n).Bytes())
}

// Decode sets p as in RFC 8032, section 5.1.3, and returns whether b is a
// point. If so, Z = T = 1; if not, p is left meaningless. Unlike the RFC, it
// reduces a y that is not below the prime, and ignores the sign of x = 0.
func (p *Point) Decode(b *[32]byte) ct.Choice { return p.decode(backend.Curve25519.Select(), b) }

func (p *Point) decode(kernel backend.Kernel, b *[32]byte) ct.Choice {
	p.SetIdentity()
	y := readWords(b)
	unpack(&p.Y, &y)

	// x² = u/v, where v is never 0 because -1/d is not a square.
	var yy, u, v element
	yy.Square(&p.Y)
	u.Subtract(&yy, &p.Z)
	unpack(&v, &curveD)
	v.Multiply(&v, &yy).Add(&v, &p.Z)
	ok := sqrtRatio(kernel, &p.X, &u, &v)

	wrongSign := int(p.X.Bytes()[0]&1 ^ b[31]>>7)
	p.X.Select(u.Negate(&p.X), &p.X, wrongSign)
	return ok
}

// sqrtRatio sets x to a square root of u/v, and returns whether there is one.
//
// With x = u·(uv)^((p-5)/8), v·x² is u·(uv)^((p-1)/4). That is u or -u exactly
// if uv is a square, and in the second case the root is x·√-1.
func sqrtRatio(kernel backend.Kernel, x, u, v *element) ct.Choice {
	var t, sum element
	x.Multiply(u, v)
	powP58(kernel, x)
	x.Multiply(x, u)
	t.Square(x).Multiply(&t, v)
	right, opposite := t.Equal(u), sum.Add(&t, u).IsZero()
	unpack(&t, &sqrtMinusOne)
	x.Select(x, t.Multiply(&t, x), right)
	return ct.Choice(right | opposite)
}

// chainP58 reaches the exponent (p-5)/8 = 4·(2^250 - 1) + 1. Each link squares the
// last power, and multiplies by an earlier one. The powers are numbered from x, and
// are x^(2^n - 1) for n = 1, 2, 4, 5, 10, 20, 40, 50, 100, 200 and 250.
var chainP58 = [...]struct{ squarings, factor int }{
	{1, 0}, {2, 1}, {1, 0}, {5, 3}, {10, 4}, {20, 5}, {10, 4}, {50, 7}, {100, 8}, {50, 7}, {2, 0},
}

// powP58Reference raises x to the power (p-5)/8.
func powP58Reference(x *element) {
	var powers [len(chainP58) + 1]element
	powers[0] = *x
	for i, link := range &chainP58 {
		next := powers[i+1].Set(&powers[i])
		for range link.squarings {
			next.Square(next)
		}
		next.Multiply(next, &powers[link.factor])
	}
	*x = powers[len(chainP58)]
}

// words hold a number in radix 2^64, lowest first. Constants are stored so on
// every target, whatever its limbs and byte order, and kernels compute so.
type words = [4]uint64

// An entry of a table is the words of an affine point.
type entry = [entryWords]uint64

const entryWords = 3 * len(words{})

// readWords returns the little-endian number in b, without its bit 255.
func readWords(b *[32]byte) words {
	le := binary.LittleEndian
	return words{le.Uint64(b[:]), le.Uint64(b[8:]), le.Uint64(b[16:]), le.Uint64(b[24:]) &^ (1 << 63)}
}

// writeWords returns w as little-endian bytes.
func writeWords(w *words) (b [32]byte) {
	for i := range w {
		binary.LittleEndian.PutUint64(b[8*i:], w[i])
	}
	return b
}

// reduce returns the words of e, below the prime.
func reduce(e *element) words { return readWords((*[32]byte)(e.Bytes())) }

// unpack sets e = w, whose last word is at most 2^63.
func unpack(e *element, w *words) { toLimbs(limbsOf(e), w) }
