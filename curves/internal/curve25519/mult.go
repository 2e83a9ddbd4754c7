package curve25519

import (
	"github.com/ctcrypto/ctcrypto/curves/internal/digits"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/scan"
)

// Scalars are little-endian and below 2^255, but need not be below the order.

// bit returns bit i of k.
func bit(k *[32]byte, i int) int { return int(k[i>>3] >> (i & 7) & 1) }

// scalarMultReference sets p = k·q by doubling and adding, and returns p. It
// adds for every bit, and keeps the sum if the bit is 1.
func (p *Point) scalarMultReference(k *[32]byte, q *Point) *Point {
	var r, sum Point
	r.SetIdentity()
	for i := 254; i >= 0; i-- {
		r.Double(&r)
		sum.Add(&r, q)
		r.X.Select(&sum.X, &r.X, bit(k, i))
		r.Y.Select(&sum.Y, &r.Y, bit(k, i))
		r.Z.Select(&sum.Z, &r.Z, bit(k, i))
		r.T.Select(&sum.T, &r.T, bit(k, i))
	}
	*p = r
	return p
}

const (
	width   = 4           // bits in a signed digit of ScalarMult
	windows = 256 / width // digits in a scalar
)

// ScalarMult sets p = k·q, and returns p.
//
// The kernels add once for each digit, from a table of multiples of q.
// The reference runs 2.1 times the instructions of backend.Windowed (callgrind,
// amd64, purego).
func (p *Point) ScalarMult(k *[32]byte, q *Point) *Point {
	kernel := backend.Curve25519.Select()
	if kernel == backend.Reference {
		return p.scalarMultReference(k, q)
	}
	var ks [windows]int8
	defer clear(ks[:])
	digits.Signed(ks[:], k[:], width)
	scalarMult(kernel, p, &ks, q)
	return p
}

// ScalarBaseMult sets p = k·B, and returns p.
//
// In the kernels each digit has a row of baseTable to itself, so there is no
// doubling. The reference runs 6.3 times the instructions of backend.Windowed
// (callgrind, amd64, purego).
func (p *Point) ScalarBaseMult(k *[32]byte) *Point {
	kernel := backend.Curve25519.Select()
	if kernel == backend.Reference {
		return p.scalarMultReference(k, p.SetGenerator())
	}
	var ks [baseWindows]int8
	defer clear(ks[:])
	digits.Signed(ks[:], k[:], baseWidth)
	sumRows(kernel, p, &ks)
	return p
}

// selectEntry sets e to a row's first entry times size, which may be 0. With the
// scanner first, a goroutine dump shows none of the arguments.
func selectEntry(scanner scan.Scanner, e *entry, row int, size uint64) {
	scanner.Select(e[:], baseTable[row][:], size)
	zero := ct.Equal(size, 0).Mask()
	for j, w := range identityEntry[:4] { // its y + x and y - x are equal, and x·y is 0
		e[j] |= w & zero
		e[4+j] |= w & zero
	}
}
