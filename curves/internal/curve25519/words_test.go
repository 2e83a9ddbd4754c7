package curve25519

import (
	"encoding/binary"
	"math/big"
	"slices"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

var prime = new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 255), big.NewInt(19))

// edgeWords returns words within the kernels' bound, most of them at an edge.
func edgeWords(r *testutil.Rand) (w words) {
	const top = 1 << 63
	switch r.IntN(8) {
	case 0:
		return words{r.Uint64N(40)}
	case 1: // on either side of the prime
		return words{^r.Uint64N(40), 1<<64 - 1, 1<<64 - 1, top - 1}
	case 2:
		return words{1<<64 - 1, 1<<64 - 1, 1<<64 - 1, top}
	}
	for i := range w {
		w[i] = [...]uint64{0, 1, top, 1<<64 - 1, ^r.Uint64N(40), r.Uint64(), r.Uint64()}[r.IntN(7)]
	}
	if w[3] > top {
		w[3] -= top
	}
	return w
}

// elementOf converts words by way of math/big.
func elementOf(t *testing.T, w []uint64) *element {
	var b []byte
	for _, word := range slices.Backward(w) {
		b = binary.BigEndian.AppendUint64(b, word)
	}
	x := new(big.Int).SetBytes(b)
	slices.Reverse(x.Mod(x, prime).FillBytes(b))
	e, err := new(element).SetBytes(b)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestUnpack(t *testing.T) {
	r := testutil.NewRand(t)
	var got element
	for range 500 {
		w := edgeWords(r)
		unpack(&got, &w)
		want := elementOf(t, w[:])
		if !slices.Equal(got.Bytes(), want.Bytes()) || new(element).Negate(&got).Equal(want.Negate(want)) != 1 {
			t.Fatalf("%x unpacks to %x", w, got.Bytes())
		}
	}
}

// checkEntry compares an entry with a point from the projective formulas.
func checkEntry(t *testing.T, e []uint64, p *Point) {
	t.Helper()
	sum, diff, dxy := elementOf(t, e[:4]), elementOf(t, e[4:8]), elementOf(t, e[8:12])
	var q Point
	q.SetIdentity()
	q.X.Subtract(sum, diff)
	q.Y.Add(sum, diff)
	want := elementOf(t, curveD[:])
	want.Multiply(want, &q.X).Multiply(want, &q.Y)
	if q.Equal(p) != 1 || dxy.Equal(want) != 1 || (e[3]|e[7]|e[11])>>63 != 0 {
		t.Fatalf("wrong entry %x", e[:12])
	}
	if e[8]%(1<<51) > 1<<51-19 {
		t.Fatalf("scan.SelectEdwards cannot negate the entry %x", e[:12])
	}
}

func TestTables(t *testing.T) {
	var unit, p Point
	checkEntry(t, identityEntry[:], p.SetIdentity())

	first := new(Point).SetGenerator()
	for h := range oddBaseTable {
		p = *first
		unit.Double(first)
		for i := range oddBaseTable[h] {
			checkEntry(t, oddBaseTable[h][i][:], &p)
			p.Add(&p, &unit)
		}
		for range halfBits {
			first.Double(first)
		}
	}

	unit.SetGenerator()
	for i := range baseTable {
		p.SetIdentity()
		for e := range slices.Chunk(baseTable[i][:], entryWords) {
			checkEntry(t, e, p.Add(&p, &unit))
		}
		for range baseWidth {
			unit.Double(&unit)
		}
	}

	if size := unsafe.Sizeof(baseTable) + unsafe.Sizeof(oddBaseTable); size >= 160_000 {
		t.Errorf("the tables take %d bytes", size)
	}
}
