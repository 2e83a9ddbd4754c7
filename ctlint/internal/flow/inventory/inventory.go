// Package inventory lists a package's functions, and which of them others can call.
package inventory

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/lower"
)

// An Inventory is what one look at the whole package tells.
type Inventory struct {
	pkg   *types.Package
	files []*ast.File // those to check
	Types

	Bodies  []*ssa.Function // to be analysed
	Entries []*ssa.Function // those that may be called from outside

	// templates are the exported methods of unexported generic types.
	Templates []*ssa.Function

	Interfaces map[types.Type]bool // those that a value is converted to

	// targets lists, for unexported variables and fields of function type, the
	// functions ever stored there. A nil element stands for anything else.
	Targets map[*types.Var][]*ssa.Function
}

// Take looks at the given files. hasModel says whether a function with no Go
// body has assembly.
func Take(program *lower.Program, info *types.Info, files []*ast.File, hasModel func(*ssa.Function) bool) *Inventory {
	c := &Inventory{pkg: program.Pkg, files: files, Targets: map[*types.Var][]*ssa.Function{}, Interfaces: map[types.Type]bool{}}
	c.Types = Types{Arithmetic: map[*types.Var]bool{}, Reused: map[*types.Var]bool{}, boxed: map[string][]types.Type{}, methods: map[*types.Func]implementations{}}
	c.declarations(info)
	prog := program.Prog
	var all []*ssa.Function
	seen, called, taken := map[*ssa.Function]bool{}, map[*ssa.Function]bool{}, map[*ssa.Function]bool{}
	instantiated := map[*ssa.Function]bool{}
	add := func(fn *ssa.Function) {
		if fn != nil && !seen[fn] && c.checks(fn) {
			seen[fn] = true
			all = append(all, fn)
		}
	}
	add(program.Func("init"))
	for _, file := range c.files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok {
				add(prog.FuncValue(info.Defs[decl.Name].(*types.Func)))
			}
		}
	}
	var operands []*ssa.Value
	for i := 0; i < len(all); i++ {
		for _, block := range all[i].Blocks {
			for _, instr := range block.Instrs {
				call, _ := instr.(ssa.CallInstruction)
				operands = instr.Operands(operands[:0])
				for _, operand := range operands {
					if fn, ok := (*operand).(*ssa.Function); ok {
						if origin := Generic(fn); origin != nil {
							fn = origin
						}
						add(fn)
						if call == nil || operand != &call.Common().Value {
							taken[fn] = true
						} else if fn != all[i] {
							called[fn] = true
						}
					} else if v := c.FuncVariable(*operand); v != nil {
						c.access(v, instr, *operand)
					}
				}
				if box, ok := instr.(*ssa.MakeInterface); ok && c.isOwnInstance(box.X.Type()) {
					for sel := range prog.MethodSets.MethodSet(box.X.Type()).Methods() {
						add(prog.MethodValue(sel))
					}
				}
				if box, ok := instr.(*ssa.MakeInterface); ok {
					c.box(box.X.Type(), box.Type())
				}
				if conv, ok := instr.(*ssa.ChangeType); ok {
					c.convert(conv.Type())
					c.makes(conv.Type())
				}
			}
		}
		c.signature(all[i])
		if origin := all[i].Origin(); origin != nil {
			instantiated[origin] = true
		}
	}

	for _, fn := range all {
		top := fn
		for top.Parent() != nil {
			top = top.Parent()
		}
		obj := Declaration(top)
		if fn.Blocks == nil && !hasModel(fn) {
			continue // neither Go nor assembly
		}
		if instantiated[top] && !IsPublicAPI(obj) {
			if fn == top && obj != nil && obj.Exported() {
				c.Templates = append(c.Templates, fn)
			}
			continue // its instances are checked, with their types known
		}
		c.Bodies = append(c.Bodies, fn)
		if fn == top && (obj != nil && (obj.Exported() || taken[fn] || !called[fn]) || fn == program.Func("init")) {
			c.Entries = append(c.Entries, fn)
		}
	}
	return c
}

// checks reports whether fn is a wrapper or stands in one of the files to check.
func (c *Inventory) checks(fn *ssa.Function) bool {
	if fn.Syntax() == nil {
		return fn.Blocks != nil
	}
	return c.Covers(fn.Syntax().Pos())
}

// Covers reports whether pos is in one of the files to check.
func (c *Inventory) Covers(pos token.Pos) bool {
	return slices.ContainsFunc(c.files, func(f *ast.File) bool { return f.FileStart <= pos && pos < f.FileEnd })
}

func (c *Inventory) isOwnInstance(t types.Type) bool {
	named := typeset.NamedOf(t)
	return named != nil && named.Obj().Pkg() == c.pkg && named.TypeArgs().Len() > 0 && !types.IsInterface(named)
}

// IsPublicAPI reports whether another package can name fn.
func IsPublicAPI(fn *types.Func) bool {
	if fn == nil || !fn.Exported() {
		return false
	}
	recv := fn.Signature().Recv()
	return recv == nil || typeset.NamedOf(recv.Type()).Obj().Exported()
}

// FuncVariable returns the unexported variable or field of function type that addr is the address of, or nil.
func (c *Inventory) FuncVariable(addr ssa.Value) *types.Var {
	var v *types.Var
	switch addr := addr.(type) {
	case *ssa.Global:
		v, _ = addr.Object().(*types.Var)
	case *ssa.FieldAddr:
		v = typeset.FieldOf(addr)
	}
	if v == nil || v.Exported() || v.Pkg() != c.pkg || !typeset.MayBe[*types.Signature](v.Type()) {
		return nil
	}
	return v
}

// access notes what instr may store in v, whose address it uses.
func (c *Inventory) access(v *types.Var, instr ssa.Instruction, addr ssa.Value) {
	var stored *ssa.Function
	switch instr := instr.(type) {
	case *ssa.UnOp:
		if instr.Op == token.MUL {
			return
		}
	case *ssa.Store:
		val := instr.Val
		if conv, ok := val.(*ssa.ChangeType); ok {
			val = conv.X
		}
		if _, isNil := val.(*ssa.Const); isNil {
			return
		}
		if instr.Addr == addr && v == v.Origin() {
			stored, _ = val.(*ssa.Function)
		}
	}
	if v = v.Origin(); !slices.Contains(c.Targets[v], stored) {
		c.Targets[v] = append(c.Targets[v], stored)
	}
}

// convert notes that the fields of t may have been filled under another type's name.
func (c *Inventory) convert(t types.Type) {
	if inner := typeset.Elem(t); inner != nil {
		t = inner
	}
	if s := typeset.StructOf(t); s != nil {
		for v := range s.Fields() {
			c.Targets[v.Origin()] = append(c.Targets[v.Origin()], nil)
		}
	}
}

// Generic returns the generic function that stands in for the instance fn, or
// nil if fn has a body of its own.
func Generic(fn *ssa.Function) *ssa.Function {
	if fn.Parent() == nil && len(fn.TypeArgs()) > 0 && (fn.Blocks == nil || strings.HasPrefix(fn.Synthetic, "instantiation wrapper")) {
		return fn.Origin()
	}
	return nil
}

// Declaration returns the function that fn was declared as, or nil for a closure or a wrapper.
func Declaration(fn *ssa.Function) *types.Func {
	obj, _ := fn.Object().(*types.Func)
	if _, declared := fn.Syntax().(*ast.FuncDecl); obj == nil || !declared && fn.Blocks != nil {
		return nil
	}
	return obj.Origin()
}
