package curve25519

import (
	"github.com/ctcrypto/ctcrypto/curves/internal/digits"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A Table holds, for a public point a of any order, the multiples of -a that
// baseTable holds of B. Every kernel reads the same one, and none writes to it.
//
//ct:public
type Table struct {
	rows baseLayout
	a    Point
}

const rowEntries = 1 << (baseWidth - 1)

type baseLayout = [baseWindows][entryWords * rowEntries]uint64

// VarTimeNewTable returns the table of a.
//
//ct:vartime its inversions depend on a
func VarTimeNewTable(a *Point) *Table {
	t := &Table{a: *a}
	var p elementPoint
	p.fromPoint(new(Point).Negate(a))
	for row := range t.rows {
		var step cached
		step.set(&p)
		var multiples [rowEntries]Point
		for i := range multiples {
			if i > 0 {
				p.addCached(&step, 0)
			}
			p.toPoint(&multiples[i])
		}
		varTimeStoreRow(&t.rows[row], &multiples)
		p.double()
	}
	return t
}

// varTimeStoreRow writes the entries of points, with one inversion for them all
// (Montgomery's trick). The formulas are complete, so no denominator is 0.
//
//ct:vartime the inversion depends on the points
func varTimeStoreRow(row *[entryWords * rowEntries]uint64, points *[rowEntries]Point) {
	var denominators, before [rowEntries]element // before[i] is the product of those below i
	var product, fourD element
	product.One()
	for i := range points {
		before[i] = product
		product.Multiply(&product, denominators[i].Multiply(&points[i].Z, &points[i].T))
	}
	unpack(&fourD, &twiceD)
	fourD.Add(&fourD, &fourD)

	var inverse element // of twice the product, since an entry is made of x/2 and y/2
	inverse.VarTimeInvert(product.Add(&product, &product))
	for i := len(points) - 1; i >= 0; i-- {
		var scale, x, y, t element
		p, e := &points[i], row[entryWords*i:]
		scale.Multiply(&inverse, &before[i])
		inverse.Multiply(&inverse, &denominators[i])
		x.Multiply(&p.X, &p.T).Multiply(&x, &scale)
		y.Multiply(&p.Y, &p.Z).Multiply(&y, &scale)
		*(*words)(e[0:]) = reduce(t.Add(&y, &x))
		*(*words)(e[4:]) = reduce(t.Subtract(&y, &x))
		*(*words)(e[8:]) = reduce(t.Multiply(&x, &y).Multiply(&t, &fourD))
	}
}

// VarTimeVerify is the function [VarTimeVerify] for the table's point. It takes
// values, so that a call through an interface moves nothing to the heap.
//
// It compares r with the encoding of [s]B - [k]a, which is canonical. The digits
// of k add up to k itself, not only modulo L, so the order of a does not matter.
//
//ct:vartime all its arguments steer branches
func (t *Table) VarTimeVerify(s, r, k [32]byte) bool {
	kernel := backend.Curve25519.Select()
	if kernel == backend.Reference {
		return VarTimeVerify(&s, &r, &k, &t.a)
	}
	products := [2]tableProduct{{rows: &baseTable}, {rows: &t.rows}}
	digits.Signed(products[0].digits[:], s[:], baseWidth)
	digits.Signed(products[1].digits[:], k[:], baseWidth)
	var p Point
	varTimeSumTables(kernel, &p, &products)

	var inverse element
	inverse.VarTimeInvert(inverse.Multiply(&p.Z, &p.T))
	p.X.Multiply(&p.X, &p.T).Multiply(&p.X, &inverse)
	p.Y.Multiply(&p.Y, &p.Z).Multiply(&p.Y, &inverse)
	var encoding [32]byte
	p.EncodeAffine(&encoding)
	return encoding == r
}

// A tableProduct is a public scalar, in the digits of ScalarBaseMult, and the
// table of the point that it multiplies.
type tableProduct struct {
	rows   *baseLayout
	digits [baseWindows]int8
}

// varTimeEntry returns the entry that a row's digit picks, and the digit's sign.
//
//ct:vartime the digit is an index
func (t *tableProduct) varTimeEntry(row int) (e *entry, negative ct.Choice) {
	size, negative := digits.Split(t.digits[row])
	if size == 0 {
		return &identityEntry, 0
	}
	return (*entry)(t.rows[row][entryWords*int(size-1):]), negative
}
