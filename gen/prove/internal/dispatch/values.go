package dispatch

import (
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"math/bits"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/program"
)

// A set holds the values that a kernel, a primitive or a bool may have.
type set uint64

const (
	no, yes     = set(1), set(2)
	anything    = ^set(0)
	largestKept = 62
)

func only(n uint64) set {
	if n > largestKept {
		return anything
	}
	return 1 << n
}

func (s set) single() bool { return bits.OnesCount64(uint64(s)) == 1 }

// followed reports whether t is backend.Kernel, a type like it, or *backend.Primitive.
func (l *Library) followed(t types.Type) bool {
	if pointer, ok := t.(*types.Pointer); ok {
		return pointer.Elem() == l.backend.Type("Primitive").Type()
	}
	_, named := types.Unalias(t).(*types.Named)
	return named && t.Underlying() == l.backend.Type("Kernel").Type().Underlying()
}

func isBool(t types.Type) bool { return t.Underlying() == types.Typ[types.Bool] }

// A field is known by the names in its struct, which a conversion keeps. A variable
// that function literals share is treated as one too.
type field struct {
	variable *ssa.Alloc
	names    string
	index    int
}

// fieldOf returns the field that v reads or addresses, if its values are followed.
func (l *Library) fieldOf(v ssa.Value) (f field, ok bool) {
	var holder types.Type
	switch v := v.(type) {
	case *ssa.Alloc, *ssa.FreeVar:
		f.variable, _ = program.Variable(v)
		return f, f.variable != nil
	case *ssa.Field:
		holder, f.index = v.X.Type(), v.Field
	case *ssa.FieldAddr:
		if pointer, ok := v.X.Type().Underlying().(*types.Pointer); ok {
			holder, f.index = pointer.Elem(), v.Field
		}
	}
	if holder == nil {
		return f, false
	}
	s, ok := holder.Underlying().(*types.Struct)
	if !ok || !l.followed(s.Field(f.index).Type()) {
		return f, false
	}
	var names strings.Builder
	for member := range s.Fields() {
		names.WriteString(member.Id() + " ")
	}
	f.names = names.String()
	return f, true
}

// prepare keeps the instructions that matter, and finds the fields that are set
// through a pointer.
func (l *Library) prepare() error {
	l.steps, l.escaped = map[*ssa.BasicBlock][]ssa.Instruction{}, map[field]bool{}
	for _, fn := range l.Functions {
		for _, b := range fn.Blocks {
			for _, in := range b.Instrs {
				v, isValue := in.(ssa.Value)
				store, isStore := in.(*ssa.Store)
				if _, isPhi := in.(*ssa.Phi); !isPhi && (program.Mentioned(in) != nil ||
					isValue && (l.followed(v.Type()) || isBool(v.Type())) || isStore && l.followed(store.Val.Type())) {
					l.steps[b] = append(l.steps[b], in)
				}
				if isStore && fn != l.backend.Func("init") {
					if _, ok := l.primitives[store.Addr]; ok {
						return fmt.Errorf("%s: a primitive is replaced", l.Line(in))
					}
				}
				if address, ok := in.(*ssa.FieldAddr); ok {
					if f, ok := l.fieldOf(address); ok && escapes(address) {
						l.escaped[f] = true
					}
				}
			}
		}
	}
	return nil
}

func escapes(address ssa.Value) bool {
	for _, use := range *address.Referrers() {
		store, isStore := use.(*ssa.Store)
		if _, isLoad := use.(*ssa.UnOp); !isLoad && (!isStore || store.Val == address) {
			return true
		}
	}
	return false
}

// A state gives the sets of a function's values. One that is absent may be anything.
type state map[ssa.Value]set

func (s state) of(v ssa.Value) set {
	if c, ok := v.(*ssa.Const); ok && c.Value != nil {
		switch {
		case c.Value.Kind() == constant.Int && constant.Sign(c.Value) >= 0:
			return only(number(c.Value))
		case c.Value.Kind() == constant.Bool && constant.BoolVal(c.Value):
			return yes
		case c.Value.Kind() == constant.Bool:
			return no
		}
	}
	if known, ok := s[program.Original(v)]; ok {
		return known
	}
	return anything
}

// compare returns what x == y or x != y may be.
func (s state) compare(c *ssa.BinOp) set {
	x, y := s.of(c.X), s.of(c.Y)
	if c.Op != token.EQL && c.Op != token.NEQ || x&y != 0 && (x != y || !x.single()) {
		return anything
	} else if (x&y != 0) == (c.Op == token.EQL) {
		return yes
	}
	return no
}

// assume narrows a value that a condition compares with a constant.
func (s state) assume(condition ssa.Value, outcome bool) {
	c, ok := condition.(*ssa.BinOp)
	if !ok || c.Op != token.EQL && c.Op != token.NEQ {
		return
	}
	if x, y := s.of(c.X), s.of(c.Y); x != anything && y.single() {
		if outcome != (c.Op == token.EQL) {
			y = ^y
		}
		s[program.Original(c.X)] = x & y
	}
}
