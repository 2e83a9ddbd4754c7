package flow

import (
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/cfg"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/lower"
)

// declassify returns value i of a statement that the directive at pos covers.
func (f *frame) declassify(marker *ssa.Call, i int, v taint.Value, pos token.Pos) taint.Value {
	f.use(f.Deep(v), sink.Edge{To: &sink.Sink{Declassifier: pos}})
	for _, c := range f.reachedCells(v) {
		f.noteMasking(c, true)
	}
	v = v.Masked(taint.Declassified)
	if t := marker.Call.Args[i].Type(); typeset.MayBe[*types.Slice](t) || typeset.MayBe[*types.Pointer](t) {
		// A secret that is later written through the value shows in this object.
		v = v.Union(f.object(objectKey{at: marker, index: i}).Atom(taint.Pointer))
	}
	return v
}

// isDeclassified reports whether v is what a //ct:declassify yields.
func (f *frame) isDeclassified(v ssa.Value) bool {
	m, ok := f.e.Program.Marker(v)
	return ok && m.Kind == lower.Declassify
}

// reachedCells returns the cells that v points to, directly or not.
func (f *frame) reachedCells(v taint.Value) []*heap.Cell {
	cells := f.Targets(v)
	for _, a := range f.Reach(v) {
		if a.Kind() == taint.Pointer {
			cells = append(cells, f.Cell(a))
		}
	}
	return cells
}

// pastDeclassified returns the slice that s was declassified from, if s visibly
// extends past the length that it had then.
func (f *frame) pastDeclassified(s *ssa.Slice) taint.Value {
	if !f.isDeclassified(s.X) {
		return nil
	}
	original := s.X.(*ssa.Call).Call.Args[0]
	switch high := s.High.(type) {
	case *ssa.Call:
		if fn, ok := high.Call.Value.(*ssa.Builtin); ok && fn.Name() == "cap" {
			return f.get(original)
		}
	case *ssa.Const:
		if cut, ok := original.(*ssa.Slice); ok {
			low, _ := cut.Low.(*ssa.Const)
			if end, ok := cut.High.(*ssa.Const); ok && (high.Int64() > end.Int64() || low != nil && high.Int64() > end.Int64()-low.Int64()) {
				return f.get(original)
			}
		}
	}
	return nil
}

// A declassifiedCall is a call statement with a //ct:declassify. What it writes through
// its arguments is public; the state of its receiver is not. A buffer that it writes
// to is public from then on, through the variable that was passed whole.
type declassifiedCall struct {
	pos  token.Pos
	args []declassifiedArg
}

type declassifiedArg struct {
	whole   ssa.Value // x, for the argument x[:]
	cells   []*heap.Cell
	written bool
}

// declassifiedCall returns what the directive on in covers, or nil if it has none.
func (f *frame) declassifiedCall(in ssa.Instruction) *declassifiedCall {
	call, ok := in.(*ssa.Call)
	if !ok || !f.e.Marks.DeclassifiedCall(call.Pos()).IsValid() {
		return nil
	}
	d, args := &declassifiedCall{pos: f.e.Marks.DeclassifiedCall(call.Pos())}, call.Call.Args
	if !call.Call.IsInvoke() && call.Call.Signature().Recv() != nil {
		args = args[1:]
	}
	for _, arg := range args {
		whole := arg
		if s, ok := arg.(*ssa.Slice); ok && s.Low == nil && s.High == nil {
			whole = s.X
		}
		d.args = append(d.args, declassifiedArg{whole: whole, cells: f.reachedCells(f.get(arg))})
	}
	return d
}

// filterWrite returns what the current instruction's write of v adds to c.
func (f *frame) filterWrite(c *heap.Cell, v taint.Value) taint.Value {
	if d := f.declassifying; d != nil && len(v) > 0 {
		covered := false
		for i := range d.args {
			if arg := &d.args[i]; slices.ContainsFunc(arg.cells, c.Within) {
				arg.written, covered = true, true
			}
		}
		if covered {
			f.use(f.Deep(v), sink.Edge{To: &sink.Sink{Declassifier: d.pos}})
			return v.Masked(taint.Declassified)
		}
	}
	f.noteWrite(c, v)
	return v
}

// coverBuffers makes public the buffers that the call d has written to.
func (f *frame) coverBuffers(d *declassifiedCall) {
	for _, arg := range d.args {
		// Of two parts of one buffer, the call may have only read one.
		shares := func(other declassifiedArg) bool {
			return other.whole != arg.whole && slices.ContainsFunc(other.cells, func(c *heap.Cell) bool { return slices.Contains(arg.cells, c) })
		}
		if t := typeset.Elem(arg.whole.Type()); !arg.written || t == nil || !typeset.IsData(t) || slices.ContainsFunc(d.args, shares) {
			continue
		}
		for _, c := range arg.cells {
			f.noteMasking(c, true)
		}
		if f.covered == nil {
			f.covered = map[ssa.Value][]ssa.Instruction{}
		}
		if !slices.Contains(f.covered[arg.whole], f.current) {
			f.covered[arg.whole] = append(f.covered[arg.whole], f.current)
		}
	}
}

// asSeen returns v, the value of x, as the current instruction sees it.
func (f *frame) asSeen(x ssa.Value, v taint.Value) taint.Value {
	if f.current != nil && slices.ContainsFunc(f.covered[x], func(call ssa.Instruction) bool { return cfg.Dominates(call, f.current) }) {
		v = v.Masked(taint.Declassified)
	}
	return f.withRefills(x, v)
}
