package taint

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAtomParts(t *testing.T) {
	const last = 1<<idBits - 1
	if a := MakeAtom(Secret, Known, last); a.Kind() != Secret || a.Mask() != Known || a.ID() != last {
		t.Errorf("got %d, %d, %d", a.Kind(), a.Mask(), a.ID())
	}
}

func TestValues(t *testing.T) {
	pointer, bits := MakeAtom(Pointer, 0, 9), MakeAtom(Bits, 0, 1)
	marked, newer, known := MakeAtom(Secret, Marked, 2), MakeAtom(Secret, Marked, 3), MakeAtom(Secret, Known, 1)
	v := ValueOf([]Atom{known, newer, bits, marked, pointer, bits})
	for name, c := range map[string][2]Value{
		"the oldest secret of each class": {v, {pointer, bits, marked, known}},
		"data":                            {v.Taints(), {bits, marked, known}},
		"declared":                        {v.Taints().DeclaredPart(), {MakeAtom(Bits, DeclaredOnly, 1), marked}},
		"no mask":                         {v.Masked(0), v},
		"two masks":                       {v.Masked(Declassified).Masked(MarkedPublic), {MakeAtom(Pointer, Declassified|MarkedPublic, 9)}},
	} {
		if !slices.Equal(c[0], c[1]) {
			t.Errorf("%s: got %x, want %x", name, c[0], c[1])
		}
	}
	if !v.Refers() || v.Taints().Refers() || !v.Has(Pointer) || v.Has(Box) {
		t.Errorf("the references in %x are misjudged", v)
	}
}

// Both ways to form a union agree with sorting, and Covers agrees with them.
func TestUnion(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		var sum Value
		var many Union
		for range 4 {
			atoms := make([]Atom, r.IntN(6))
			for i := range atoms {
				atoms[i] = MakeAtom(Kind(r.IntN(3))+Opaque, Mask(r.IntN(2)), r.IntN(3))
			}
			v := ValueOf(atoms)
			want := ValueOf(slices.Concat(sum, v))
			many.Add(v)
			if !slices.Equal(sum.Union(v), want) || !slices.Equal(many.Value(), want) || sum.Covers(v) != slices.Equal(sum, want) {
				t.Fatalf("%x and %x give %x and %x, want %x", sum, v, sum.Union(v), many.Value(), want)
			}
			sum = want
		}
	}
}
