package heap

import (
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

var secret = taint.Value{taint.MakeAtom(taint.Secret, taint.Marked, 0)}

func newHeap() *Heap          { return &Heap{MaxDepth: 3, Budget: 10_000} }
func (h *Heap) object() *Cell { return h.NewRoot(Step{Op: OpObject}) }
func to(c *Cell) taint.Value  { return c.Atom(taint.Pointer) }

func expect(t *testing.T, what string, got, want taint.Value) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("%s: got %x, want %x", what, got, want)
	}
}

func TestFieldsStayApart(t *testing.T) {
	h := newHeap()
	a, b := h.object(), h.object()
	h.Write(h.Child(a, Field(1)), secret)
	h.Write(b, h.Read(a))
	h.Write(h.Child(a, Field(0)), secret) // after the copy
	expect(t, "field 0", h.Load(h.FieldAddr(to(b), 0)), nil)
	expect(t, "field 1", h.Load(h.FieldAddr(to(b), 1)), secret)
	expect(t, "the whole", h.Bits(h.Read(b)), secret)
	if x, y := h.Child(a, Field(0)), h.Child(a, Field(1)); !x.Within(a) || a.Within(x) || !a.Overlaps(x) || x.Overlaps(y) {
		t.Error("the fields are misplaced")
	}
}

func TestDeepFollowsPointers(t *testing.T) {
	h := newHeap()
	a, b := h.object(), h.object()
	h.Write(a, to(b))
	h.Write(b, to(a).Union(secret))
	expect(t, "shallow", h.Bits(h.Load(to(a))), nil)
	expect(t, "round a cycle", h.Deep(to(a)), secret)
	expect(t, "through a mask", h.Deep(to(a).Masked(taint.Declassified)), nil)
	expect(t, "beside a mask", h.Deep(to(a).Masked(taint.Declassified).Union(to(b))), secret)
}

func TestUnbox(t *testing.T) {
	h := newHeap()
	box := h.NewRoot(Step{Op: OpObject, Name: "p.Key"})
	h.Write(box, secret)
	expect(t, "its type", h.Unbox(box.Atom(taint.Box), "p.Key"), secret)
	expect(t, "any type", h.Unbox(box.Atom(taint.Box), ""), secret)
	expect(t, "another type", h.Unbox(box.Atom(taint.Box), "p.Name"), nil)
}

func TestEscape(t *testing.T) {
	h := newHeap()
	outer, inner := h.object(), h.object()
	h.Write(outer, to(inner))
	expect(t, "before", h.Read(inner), nil)
	h.Write(h.NewRoot(Step{Op: OpGlobal}), to(outer))
	expect(t, "after", h.Read(inner), inner.Atom(taint.Input))
}

func TestDeepCellsMerge(t *testing.T) {
	h := newHeap()
	root := h.object()
	c := root
	for range 10 {
		c = h.Child(c, Field(0))
	}
	if h.Write(c, secret); c.Op != OpRest || len(h.Cells) != h.MaxDepth+2 {
		t.Errorf("%d cells, the last of kind %d", len(h.Cells), c.Op)
	}
	expect(t, "from the root", h.Deep(to(root)), secret)
}

func TestChangesAndBudget(t *testing.T) {
	h := newHeap()
	c := h.object()
	h.Filter = func(*Cell, taint.Value) taint.Value { return nil }
	for i, want := range []bool{false, true, false} { // filtered, new, repeated
		h.Changed = false
		if h.Write(c, secret); h.Changed != want {
			t.Errorf("write %d: Changed is %v", i, h.Changed)
		}
		h.Filter = nil
	}
	if !Within(func() { h.Spend(1) }) || Within(func() { h.Spend(h.Budget) }) {
		t.Error("the budget is not kept")
	}
}
