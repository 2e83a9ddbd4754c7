package heap

import (
	"go/types"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// A Step leads from a cell to a child, or says what kind of root a cell is.
type Step struct {
	Op    Op
	Index int    // of a field or parameter
	Name  string // of a global, a dynamic type or a function
}

// An Op is a kind of Step.
type Op uint8

// The kinds of step.
const (
	OpParam  Op = iota // root; the environment of a closure is EnvParam
	OpGlobal           // root
	OpObject           // root: an allocation, box or environment
	OpField
	OpDeref // what the pointer in an input cell points to
	OpUnbox // what the interface in an input cell holds, if of type Name
	OpRest  // all that can be reached from an input cell, as one cell
)

// Indexes with a meaning of their own.
const (
	EnvParam    = -1 // what a closure has captured
	HiddenField = -1 // holds the state that a model speaks of
	MapKeys     = 0  // a map is a pointer to these two fields
	MapValues   = 1
)

// Field returns the step to field i of a struct.
func Field(i int) Step { return Step{Op: OpField, Index: i} }

// A Cell is a piece of abstract memory.
type Cell struct {
	Step
	id, depth    int
	Parent, Root *Cell
	children     []*Cell
	rest         *Cell
	Content      taint.Value              // what has been written here, apart from the fields
	atoms        [taint.Secret]taint.Atom // storage for the values that refer to it alone
	hasFields    bool                     // some field below has content
	Open         bool                     // of a root: others can write to it, so reading it yields a symbol
	Writes       int                      // of a root: how often its tree has changed

	search int    // the last to meet it,
	met    uint64 // and in which ways

	Typ    types.Type // known below parameters only
	Origin *Origin    // of a root in the harness
}

// Atom returns the value that is a reference of the given kind to c.
func (c *Cell) Atom(k taint.Kind) taint.Value {
	c.atoms[k] = taint.MakeAtom(k, 0, c.id)
	return c.atoms[k : k+1 : k+1]
}

// Within reports whether c is outer, lies below it, or is among what it stands for.
func (c *Cell) Within(outer *Cell) bool {
	if outer.Op == OpRest {
		outer = outer.Parent
	}
	for c != nil && c != outer {
		c = c.Parent
	}
	return c != nil
}

// Overlaps reports whether one of two cells is within the other.
func (c *Cell) Overlaps(d *Cell) bool { return c.Root == d.Root && (c.Within(d) || d.Within(c)) }

// FieldAt returns the field that s leads to from a cell of type t, or nil.
func FieldAt(t types.Type, s Step) *types.Var {
	if t == nil || s.Op != OpField {
		return nil
	}
	if st := typeset.StructOf(t); st != nil && s.Index >= 0 && s.Index < st.NumFields() {
		return st.Field(s.Index)
	}
	return nil
}

// childType returns the type of the cell that s leads to from one of type t, or nil.
func (h *Heap) childType(t types.Type, s Step) types.Type {
	if s.Op == OpUnbox {
		return h.Names.Types[s.Name]
	}
	if t == nil {
		return nil
	}
	switch s.Op {
	case OpDeref:
		return typeset.Pointee(t)
	case OpField:
		if v := FieldAt(t, s); v != nil {
			return v.Type()
		}
		if s.Index == HiddenField {
			return nil
		}
	}
	return t // all that is below, or an array seen as a struct
}

// An Origin is the parameter or field that a tree of outside cells comes in by.
type Origin struct {
	Obj       *types.Var
	Strict    bool // its words are assumed to be secret
	Annotated bool // its function says which of its parameters are secret
}
