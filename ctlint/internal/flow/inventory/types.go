package inventory

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/directive"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// Types is what the package's declarations and conversions say of its types.
type Types struct {
	Named []*types.Named // those that it declares, interfaces aside

	// Arithmetic has the fields of structs of numbers that the package computes
	// with: one value of such a type is secret, and the next is public.
	Arithmetic map[*types.Var]bool

	// Reused has the fields of structs that many other fields hold, as they do a buffer.
	Reused map[*types.Var]bool

	boxed   map[string][]types.Type // by the Id of a method of the interface converted to
	made    typeutil.Map            // function types that are returned or converted to
	methods map[*types.Func]implementations
}

type implementations struct {
	types    []types.Type
	complete bool
}

// minHolders is the number of fields that must hold a struct for it to count as reused.
const minHolders = 3

// declarations notes the types that the files declare.
func (c *Inventory) declarations(info *types.Info) {
	holders := map[*types.Named]int{}
	for id, obj := range info.Defs {
		if obj == nil || !c.Covers(id.Pos()) {
			continue
		}
		if v, ok := obj.(*types.Var); ok && v.IsField() {
			if named := typeset.NamedOf(v.Type()); named != nil && named.Obj().Pkg() == c.pkg {
				holders[named.Origin()]++
			}
		} else if named, ok := obj.Type().(*types.Named); ok && named.Obj() == obj && !types.IsInterface(named) {
			c.Named = append(c.Named, named)
		}
	}
	slices.SortFunc(c.Named, func(a, b *types.Named) int {
		return cmp.Or(cmp.Compare(a.Obj().Name(), b.Obj().Name()), cmp.Compare(a.Obj().Pos(), b.Obj().Pos()))
	})
	for named, n := range holders {
		if n >= minHolders {
			addFields(c.Reused, named)
		}
	}
}

func addFields(set map[*types.Var]bool, t types.Type) {
	if st, ok := t.Underlying().(*types.Struct); ok {
		for v := range st.Fields() {
			set[v] = true
		}
	}
}

// signature notes what fn returns, and whether it is a binary operation: one that
// computes, and names a type three times, for two operands and a result.
func (c *Inventory) signature(fn *ssa.Function) {
	results := slices.Collect(fn.Signature.Results().Variables())
	for _, v := range results {
		c.makes(v.Type())
	}
	count := map[*types.Named]int{}
	for _, v := range append(directive.Params(fn.Signature), results...) {
		if named := typeset.NamedOf(v.Type()); named != nil && named.Obj().Pkg() == c.pkg {
			named = named.Origin()
			if count[named]++; count[named] == 3 && isNumeric(named, map[types.Type]bool{}) && computes(fn) {
				addFields(c.Arithmetic, named)
			}
		}
	}
}

// computes reports whether fn does more than copy.
func computes(fn *ssa.Function) bool {
	for _, block := range fn.Blocks {
		for _, instr := range block.Instrs {
			if _, ok := instr.(*ssa.BinOp); ok {
				return true
			}
			if call, ok := instr.(*ssa.Call); ok && call.Call.StaticCallee() != nil {
				return true
			}
		}
	}
	return fn.Blocks == nil
}

// isNumeric reports whether t is made of integers and flags alone.
func isNumeric(t types.Type, seen map[types.Type]bool) bool {
	if seen[t] {
		return true
	}
	seen[t] = true
	u := typeset.CoreTypes(t)[0]
	if st, ok := u.(*types.Struct); ok {
		return !slices.ContainsFunc(slices.Collect(st.Fields()), func(v *types.Var) bool { return !isNumeric(v.Type(), seen) })
	}
	if inner := typeset.Elem(u); inner != nil {
		return isNumeric(inner, seen)
	}
	return typeset.MayBeBasic(u, types.IsInteger|types.IsBoolean)
}

func (c *Inventory) makes(t types.Type) {
	if _, ok := t.Underlying().(*types.Signature); ok {
		c.made.Set(t, true)
	}
}

// IsOption reports whether t is the type of a functional option: the package makes
// such functions, and they take a pointer to one of its structs and nothing else.
func (c *Inventory) IsOption(t types.Type) bool {
	sig, ok := t.Underlying().(*types.Signature)
	if !ok || sig.Params().Len() != 1 || c.made.At(t) == nil {
		return false
	}
	param := sig.Params().At(0).Type()
	named := typeset.NamedOf(param)
	return named != nil && named.Obj().Pkg() == c.pkg && typeset.MayBe[*types.Pointer](param) && typeset.StructOf(named) != nil
}

// box notes a conversion of t to an interface.
func (c *Inventory) box(t, to types.Type) {
	c.Interfaces[to] = true
	iface, ok := to.Underlying().(*types.Interface)
	if !ok {
		return
	}
	for m := range iface.Methods() {
		if !slices.ContainsFunc(c.boxed[m.Id()], func(u types.Type) bool { return types.Identical(t, u) }) {
			c.boxed[m.Id()] = append(c.boxed[m.Id()], t)
		}
	}
}

// Implementations returns the dynamic types in sight that a call of the interface
// method m may reach. They are taken to be complete if the package declares m, and
// either does not export it or has a type that does more than pass the call on.
func (c *Inventory) Implementations(m *types.Func) (all []types.Type, complete bool) {
	if found, ok := c.methods[m]; ok {
		return found.types, found.complete
	}
	own, iface := m.Pkg() == c.pkg, m.Signature().Recv().Type()
	var candidates []types.Type
	for _, t := range c.boxed[m.Id()] {
		// An interface from elsewhere, such as fmt.Stringer, fits many types by chance.
		if named := typeset.NamedOf(t); named != nil && own != (named.Obj().Pkg() == c.pkg) {
			candidates = append(candidates, t)
		}
	}
	for _, named := range c.Named {
		if own && Implements(named, iface) {
			candidates = append(candidates, named)
		} else if own {
			candidates = append(candidates, types.NewPointer(named))
		}
	}
	complete = own && !m.Exported()
	for _, t := range candidates {
		if Implements(t, iface) && !types.IsInterface(Method(t, m).Signature().Recv().Type()) {
			all = append(all, t)
			complete = complete || own && !wraps(t, m)
		}
	}
	c.methods[m] = implementations{all, complete}
	return all, complete
}

// wraps reports whether t has a field of an interface type with the method m.
func wraps(t types.Type, m *types.Func) bool {
	st := typeset.StructOf(typeset.NamedOf(t))
	return st != nil && slices.ContainsFunc(slices.Collect(st.Fields()), func(v *types.Var) bool {
		return types.IsInterface(v.Type()) && Method(v.Type(), m) != nil
	})
}

// Method returns the method of t that has the name of m, or nil.
func Method(t types.Type, m *types.Func) *types.Func {
	obj, _, _ := types.LookupFieldOrMethod(t, false, m.Pkg(), m.Name())
	found, _ := obj.(*types.Func)
	return found
}

// Implements reports whether t implements an interface for some type arguments of either.
func Implements(t, iface types.Type) bool {
	methods, ok := iface.Underlying().(*types.Interface)
	if !ok {
		return false
	}
	for m := range methods.Methods() {
		if found := Method(t, m); found == nil || !fits(found.Type(), m.Type()) {
			return false
		}
	}
	return true
}

// fits reports whether two types could be the same, if a type parameter stands for any.
func fits(a, b types.Type) bool {
	a, b = types.Unalias(a), types.Unalias(b)
	if typeset.IsTypeParam(a) || typeset.IsTypeParam(b) || types.Identical(a, b) {
		return true
	}
	switch a := a.(type) {
	case *types.Named:
		b, ok := b.(*types.Named)
		return ok && a.Origin() == b.Origin() && slices.EqualFunc(slices.Collect(a.TypeArgs().Types()), slices.Collect(b.TypeArgs().Types()), fits)
	case *types.Signature:
		b, ok := b.(*types.Signature)
		return ok && tuplesFit(a.Params(), b.Params()) && tuplesFit(a.Results(), b.Results())
	case *types.Map:
		b, ok := b.(*types.Map)
		return ok && fits(a.Key(), b.Key()) && fits(a.Elem(), b.Elem())
	case interface{ Elem() types.Type }:
		b, ok := b.(interface{ Elem() types.Type })
		return ok && reflect.TypeOf(a) == reflect.TypeOf(b) && fits(a.Elem(), b.Elem())
	}
	return false
}

func tuplesFit(a, b *types.Tuple) bool {
	return slices.EqualFunc(slices.Collect(a.Variables()), slices.Collect(b.Variables()), func(x, y *types.Var) bool { return fits(x.Type(), y.Type()) })
}
