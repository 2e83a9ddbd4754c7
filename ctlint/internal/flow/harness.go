package flow

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/annotation"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// harnessBudget is the work allowed for each entry point in the harness.
const harnessBudget = 500_000

// A harness is the frame that stands for all callers outside the package. Their
// memory is known by type alone: each field that the package declares has one
// cell, which all structs from outside share.
type harness struct {
	*frame
	contracts []*contract
	schedule  schedule

	shared   map[*types.Var]*heap.Cell
	contents map[contentsKey]*contents
	assuming map[*heap.Cell]bool
	pointees map[types.Type]types.Type
	seen     map[publication]bool
	inputs   map[inputKey]*heap.Cell
	handed   typeutil.Map // for an option or a func type of the package, the taint.Value of those handed out
	marked   bool         // the package handles a marked secret
}

func (e *engine) runHarness() {
	contracts := e.contracts()
	if len(contracts) == 0 && e.Marks.Empty() && !slices.ContainsFunc(e.Sources, sink.Source.BindsAll) {
		return // there is no secret to share or assume
	}
	marked := !e.Marks.Empty() || slices.ContainsFunc(e.Sources, func(s sink.Source) bool { return s.Class == taint.Marked })
	if !e.callEntries(contracts) && marked {
		cause := finding.Cause{Kind: finding.TooComplex, Name: "package " + e.Pass.Pkg.Name()}
		e.Findings = append(e.Findings, finding.Finding{Pos: e.somewhere(token.NoPos), Cause: cause})
	}
}

// callEntries calls every entry point, and reports whether the budget sufficed.
func (e *engine) callEntries(contracts []*contract) bool {
	f := e.newFrame(nil, fine)
	w := &harness{frame: f, contracts: contracts, shared: map[*types.Var]*heap.Cell{}, contents: map[contentsKey]*contents{}, assuming: map[*heap.Cell]bool{}}
	w.pointees, w.inputs = map[types.Type]types.Type{}, map[inputKey]*heap.Cell{}
	w.marked = slices.ContainsFunc(e.Sources, func(s sink.Source) bool { return s.Class == taint.Marked })
	f.harness, f.Outside = w, w

	params := make([][]*heap.Cell, len(e.inventory.Entries))
	for i, entry := range e.inventory.Entries {
		params[i] = w.parameters(e.function(entry))
	}
	for _, o := range contracts {
		o.params = w.parameters(o.method)
	}
	pass := func() {
		w.seen = map[publication]bool{}
		w.schedule.each(len(params), func(i int) { w.callEntry(e.function(e.inventory.Entries[i]), params[i]) })
		for _, o := range contracts {
			w.checkContract(o)
		}
		w.publishMemory()
		f.dispatchInherited()
	}
	ok := heap.Within(func() {
		f.iterate(pass)
		w.recordGlobals()
	})
	excused := map[*sink.Sink]bool{}
	for _, u := range f.uses {
		e.Exposed = append(e.Exposed, u)
		for _, a := range u.Data {
			// An importer may pass a secret where the package expects none in particular.
			if a.Kind() == taint.Bits {
				if o := f.Cell(a).Root.Origin; o != nil && !o.Annotated {
					e.Excuse(u.To, excused)
				}
			}
		}
	}
	return ok
}

// parameters returns the cells that stand for what callers pass to fn, and
// allows for the work of calling it.
func (w *harness) parameters(fn *function) []*heap.Cell {
	w.e.settle(fn)
	w.Budget = min(w.Budget+harnessBudget+budgetPerInstr*len(fn.summary.Cells), unlimited/2)
	annotated := fn.marks != nil && slices.Contains(fn.marks.Params, directive.Secret)
	var params []*heap.Cell
	for _, v := range directive.Params(fn.body.Signature) {
		c := w.NewRoot(heap.Step{Op: heap.OpParam})
		c.Typ, c.Origin = v.Type(), &heap.Origin{Obj: v, Strict: w.e.Marks.Strict && fn.obj.Exported(), Annotated: annotated}
		params = append(params, c)
	}
	return params
}

type inputKey struct {
	call any
	v    *types.Var
}

// input returns the cell for a parameter or result that callers supply in some call.
func (w *harness) input(call any, v *types.Var, strict bool) *heap.Cell {
	c := w.inputs[inputKey{call, v}]
	if c == nil {
		c = w.NewRoot(heap.Step{Op: heap.OpParam})
		c.Typ, c.Origin = v.Type(), &heap.Origin{Obj: v, Strict: strict}
		w.inputs[inputKey{call, v}] = c
	}
	return c
}

// ownGlobal returns the variable of this package that c is, or nil.
func (w *harness) ownGlobal(c *heap.Cell) *types.Var {
	if name, own := strings.CutPrefix(c.Name, w.e.Pass.Pkg.Path()+"."); own && c.Op == heap.OpGlobal {
		v, _ := w.e.Pass.Pkg.Scope().Lookup(name).(*types.Var)
		return v
	}
	return nil
}

func (w *harness) callEntry(fn *function, params []*heap.Cell) {
	sig := fn.body.Signature
	c := &call{at: fn, top: fn, env: taint.Unknown, results: fn.shape.Errors}
	for i, p := range params {
		arg := w.Read(p)
		if w.publicByContract(fn, i) {
			arg = arg.Masked(taint.Declassified)
		}
		c.args = append(c.args, arg)
	}
	for i, v := range w.apply(c, fn) {
		w.publish(v, sig.Results().At(i).Type(), exposure(fn.obj != nil && fn.obj.Exported()))
	}
}

// owns reports whether the field v has a shared cell.
func (w *harness) owns(v *types.Var) bool { return v.Pkg() == w.e.Pass.Pkg && !w.isApart(v) }

// isApart reports whether v belongs to a struct that serves many ends, so that it
// is as secret as the field that holds the struct. In a strict package any value
// from outside may be secret, and on a marked secret only arithmetic is excused.
func (w *harness) isApart(v *types.Var) bool {
	v = v.Origin()
	return !w.e.Marks.Strict && (w.e.inventory.Arithmetic[v] || !w.marked && w.e.inventory.Reused[v])
}

func (w *harness) fieldCell(v *types.Var) *heap.Cell {
	if types.Identical(v.Type(), v.Origin().Type()) {
		v = v.Origin() // one cell serves all instances of a generic struct
	}
	c := w.shared[v]
	if c == nil {
		c = w.NewRoot(heap.Step{Op: heap.OpParam})
		c.Typ, c.Origin = v.Type(), &heap.Origin{Obj: v, Strict: w.e.Marks.Strict && w.e.VarMark(v).Mark != directive.Public}
		w.shared[v] = c
	}
	w.schedule.touch(c)
	return c
}

// SharedField returns the shared cell that s leads to from c, or nil.
func (w *harness) SharedField(c *heap.Cell, s heap.Step) *heap.Cell {
	if v := heap.FieldAt(c.Typ, s); v != nil && w.owns(v) && c.Root.Origin != nil {
		return w.fieldCell(v)
	}
	return nil
}

// contents is what a type holds, short of looking into the package's own fields.
type contents struct {
	words  bool // strings, or sequences of bytes or unsigned words
	fields []*heap.Cell
}

type contentsKey struct {
	typ  types.Type
	deep bool // follow pointers
}

func (w *harness) contentsOf(t types.Type, deep bool) *contents {
	key := contentsKey{t, deep}
	if c := w.contents[key]; c != nil {
		return c
	}
	c := new(contents)
	seen := map[types.Type]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		if seen[t] || w.e.TypeMark(t).Mark == directive.Public {
			return
		}
		seen[t] = true
		for _, u := range typeset.CoreTypes(t) {
			switch u := u.(type) {
			case *types.Basic:
				c.words = c.words || u.Info()&types.IsString != 0
			case *types.Array:
				c.words = c.words || typeset.MayBeBasic(u.Elem(), types.IsUnsigned)
				visit(u.Elem())
			case *types.Struct:
				for v := range u.Fields() {
					if w.owns(v) {
						c.fields = append(c.fields, w.fieldCell(v))
					} else if w.e.VarMark(v).Mark != directive.Public {
						visit(v.Type())
					}
				}
			default:
				if inner := typeset.Pointee(u); deep && inner != nil {
					visit(inner)
				}
			}
		}
	}
	visit(t)
	w.contents[key] = c
	return c
}

// SharedWithin returns the shared cells that a value in c includes.
func (w *harness) SharedWithin(c *heap.Cell, deep bool) []*heap.Cell {
	if c.Typ == nil || c.Root.Origin == nil {
		return nil
	}
	return w.contentsOf(c.Typ, deep).fields
}

// Assume returns the data that a caller may have put in c.
func (w *harness) Assume(c *heap.Cell) taint.Value {
	data := c.Atom(taint.Bits)
	if c.Typ == nil || c.Root.Origin == nil || w.assuming[c] {
		return data
	}
	w.assuming[c] = true
	defer delete(w.assuming, c)
	if o := c.Root.Origin; o.Strict && w.contentsOf(c.Typ, c.Op == heap.OpRest).words {
		data = data.Union(w.met(w.e.Secret(taint.Assumed, nil, finding.Step{Name: annotation.Describe(o.Obj), Pos: o.Obj.Pos()})))
	}
	for _, shared := range w.SharedWithin(c, false) {
		data = data.Union(w.Bits(w.Read(shared)))
	}
	return data
}
