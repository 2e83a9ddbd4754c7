package curve25519

import (
	"unsafe"

	"github.com/ctcrypto/ctcrypto/curves/internal/digits"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/scan"
)

// Scalars are little-endian and below 2^255, but need not be below the order.

const (
	width   = 4           // bits in a signed digit of ScalarMult
	windows = 256 / width // digits in a scalar
)

// ScalarBaseMult sets p = k·B, and returns p. Each digit has a row of the table
// to itself, so there is no doubling.
func (p *Point) ScalarBaseMult(k *[32]byte) *Point {
	var ks [baseWindows]int8
	defer clear(ks[:])
	digits.Signed(ks[:], k[:], baseWidth)
	sumRows(p, &ks)
	return p
}

// sumRowsWords sets p to the sum of the entries that ks pick, one from each row.
func sumRowsWords(p *Point, ks *[baseWindows]int8) {
	var term entry
	enterWords(p.SetIdentity())
	for i, k := range ks {
		size, negative := digits.Split(k)
		selectEntry(ct.NoDump{}, &term, i, size)
		addEntryWords(p, &term, negative)
	}
	leaveWords(p)
}

// selectEntry sets e to a row's first entry times size, which may be 0.
func selectEntry(_ ct.NoDump, e *entry, row int, size uint64) {
	scan.New().Select(e[:], baseTable[row][:], size)
	zero := ct.Equal(size, 0).Mask()
	for j := range e {
		e[j] |= identityEntry[j] & zero
	}
}

// ScalarMult sets p = k·q, and returns p.
func (p *Point) ScalarMult(k *[32]byte, q *Point) *Point {
	var ks [windows]int8
	defer clear(ks[:])
	digits.Signed(ks[:], k[:], width)

	var table [1 + 1<<(width-1)]cached // 0, q, 2q...
	step := *q
	enter(&step)
	enter(p.SetIdentity())
	progression(table[:], *p, &step)

	var term [1]cached
	for i := windows - 1; i >= 0; i-- {
		size, negative := digits.Split(ks[i])
		scan.New().Select(wordsOf(term[:]), wordsOf(table[:]), size+1)
		addCached(p, &term[0], negative)
		if i > 0 {
			for range width {
				double(p)
			}
		}
	}
	leave(p)
	return p
}

// wordsOf returns the storage of points, for a scan.
func wordsOf(points []cached) []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(&points[0])), len(points)*int(unsafe.Sizeof(cached{})/8))
}

// progression sets table[i] = p + i·step, all in working form.
func progression(table []cached, p Point, step *Point) {
	var addend cached
	cache(&addend, step)
	for i := range table {
		if i > 0 {
			addCached(&p, &addend, 0)
		}
		cache(&table[i], &p)
	}
}
