package program

import (
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"
)

// index finds the entries, and all the functions that they refer to.
func (p *Program) index() {
	p.Uses = map[*ssa.Function][]ssa.Instruction{}
	seen := map[*ssa.Function]bool{}
	add := func(fn *ssa.Function) {
		if !seen[fn] && fn.Blocks != nil {
			seen[fn], p.Functions = true, append(p.Functions, fn)
		}
	}
	enter := func(fn *ssa.Function) {
		p.Entries = append(p.Entries, fn)
		add(fn)
	}
	var exposed typeutil.Map
	for _, dir := range slices.Sorted(maps.Keys(p.Library)) {
		pkg := p.Library[dir]
		public := !strings.Contains("/"+dir+"/", "/internal/")
		for _, name := range slices.Sorted(maps.Keys(pkg.Members)) {
			exported := public && token.IsExported(name)
			if exported {
				p.expose(pkg.Members[name].Type(), &exposed, enter)
			}
			if fn := pkg.Func(name); fn != nil && (exported || name == "init" || name == "main") {
				enter(fn)
			}
		}
	}
	for i := 0; i < len(p.Functions); i++ {
		for _, b := range p.Functions[i].Blocks {
			for _, in := range b.Instrs {
				if boxed, ok := in.(*ssa.MakeInterface); ok {
					p.expose(boxed.X.Type(), &exposed, enter)
				}
				for _, fn := range Mentioned(in) {
					p.Uses[fn] = append(p.Uses[fn], in)
					add(fn)
				}
			}
		}
	}
}

// expose enters the methods that the holder of a t could call: the exported ones,
// and those that an interface of their package could name.
func (p *Program) expose(t types.Type, exposed *typeutil.Map, enter func(*ssa.Function)) {
	if t = types.Unalias(t); exposed.Set(t, true) != nil {
		return
	}
	if named, ok := t.(*types.Named); ok && !types.IsInterface(t) {
		for m := range p.MethodSets.MethodSet(types.NewPointer(named)).Methods() {
			if !m.Obj().Exported() && !p.inInterface(m.Obj()) {
				continue
			}
			if fn := p.MethodValue(m); fn != nil {
				enter(fn)
			} else if fn := p.FuncValue(m.Obj().(*types.Func).Origin()); fn != nil {
				enter(fn) // generic
			}
			p.expose(m.Type(), exposed, enter)
		}
	}
	switch t := t.Underlying().(type) {
	case *types.Map:
		p.expose(t.Key(), exposed, enter)
		p.expose(t.Elem(), exposed, enter)
	case interface{ Elem() types.Type }:
		p.expose(t.Elem(), exposed, enter)
	case *types.Signature:
		for _, v := range slices.AppendSeq(slices.Collect(t.Params().Variables()), t.Results().Variables()) {
			p.expose(v.Type(), exposed, enter)
		}
	case *types.Interface:
		for m := range t.Methods() {
			p.expose(m.Type(), exposed, enter)
		}
	case *types.Struct:
		for f := range t.Fields() {
			if f.Exported() || f.Embedded() {
				p.expose(f.Type(), exposed, enter)
			}
		}
	}
}

// inInterface reports whether an interface has an unexported method's name.
func (p *Program) inInterface(method types.Object) bool {
	if p.abstract == nil {
		p.abstract = map[string]bool{}
		for _, pkg := range p.Library {
			for _, def := range pkg.Info.Defs {
				if f, ok := def.(*types.Func); ok && f.Signature().Recv() != nil && types.IsInterface(f.Signature().Recv().Type()) {
					p.abstract[f.Id()] = true
				}
			}
		}
	}
	return p.abstract[method.Id()]
}

// Mentioned returns the functions that an instruction calls or takes as values.
func Mentioned(in ssa.Instruction) (fns []*ssa.Function) {
	var room [8]*ssa.Value
	for _, operand := range in.Operands(room[:0]) {
		if fn, ok := (*operand).(*ssa.Function); ok {
			fns = append(fns, fn)
		}
	}
	return fns
}

// Arguments returns what in passes to fn, if it only calls fn.
func Arguments(in ssa.Instruction, fn *ssa.Function) (args []ssa.Value, ok bool) {
	call, ok := in.(ssa.CallInstruction)
	if !ok || call.Common().Value != fn || slices.Contains(call.Common().Args, ssa.Value(fn)) {
		return nil, false
	}
	return call.Common().Args, true
}

// Original returns the earliest value that v is known to repeat: a load of the same
// field on the only way to v, with no store or call between, or else v.
func Original(v ssa.Value) ssa.Value {
	load, ok := v.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return v
	}
	b := load.Block()
	for before := b.Instrs[:slices.Index(b.Instrs, ssa.Instruction(load))]; ; before = b.Instrs {
		for _, in := range slices.Backward(before) {
			switch in := in.(type) {
			case *ssa.UnOp:
				if in.Op == token.ARROW {
					return v
				} else if in.Op == token.MUL && sameAddress(in.X, load.X) {
					return Original(in)
				}
			case *ssa.Call:
				if builtin, ok := in.Call.Value.(*ssa.Builtin); !ok || builtin.Name() != "len" {
					return v
				}
			case *ssa.Store, *ssa.Go, *ssa.RunDefers, *ssa.Select, *ssa.Send:
				return v
			}
		}
		if len(b.Preds) != 1 {
			return v
		}
		b = b.Preds[0]
	}
}

func sameAddress(a, b ssa.Value) bool {
	x, ok1 := a.(*ssa.FieldAddr)
	y, ok2 := b.(*ssa.FieldAddr)
	if ok1 && ok2 {
		return x.Field == y.Field && sameAddress(x.X, y.X)
	}
	return a == b
}

// Variable returns the local variable at an address and all the stores to it, or nil
// if its address is used for more than loads, stores and function literals.
func Variable(address ssa.Value) (variable *ssa.Alloc, stores []*ssa.Store) {
	if free, ok := address.(*ssa.FreeVar); ok {
		fn := free.Parent()
		if fn.Parent() == nil || len(*fn.Referrers()) != 1 {
			return nil, nil
		}
		return Variable((*fn.Referrers())[0].(*ssa.MakeClosure).Bindings[slices.Index(fn.FreeVars, free)])
	}
	if variable, _ = address.(*ssa.Alloc); variable == nil {
		return nil, nil
	}
	for names := []ssa.Value{variable}; len(names) > 0; names = names[1:] {
		for _, use := range *names[0].Referrers() {
			switch use := use.(type) {
			case *ssa.UnOp:
			case *ssa.Store:
				if stores = append(stores, use); use.Val == names[0] {
					return nil, nil
				}
			case *ssa.MakeClosure:
				fn := use.Fn.(*ssa.Function)
				if fn.Parent() == nil { // a method value
					return nil, nil
				}
				names = append(names, fn.FreeVars[slices.Index(use.Bindings, names[0])])
			default:
				return nil, nil
			}
		}
	}
	return variable, stores
}
