package callers

import (
	"errors"
	"fmt"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/linear"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/program"
)

// Pointers fails unless each pointer and slice that pkg makes with package unsafe
// lies within the value that it was made from. Go's types see to all the others.
func Pointers(prog *program.Program, pkg *ssa.Package) error {
	var failures []error
	for _, fn := range prog.Functions {
		if fn.Pkg != pkg && (fn.Origin() == nil || fn.Origin().Pkg != pkg) {
			continue
		}
		for _, b := range fn.Blocks {
			for _, in := range b.Instrs {
				if c := fits(in); c != nil {
					failures = append(failures, holds(prog, c, in))
				}
			}
		}
	}
	return errors.Join(failures...)
}

// fits returns the claim of an instruction that makes an unchecked pointer or slice.
func fits(in ssa.Instruction) claim {
	var from, count ssa.Value
	var element types.Type
	if c, ok := in.(*ssa.Convert); ok && pointee(c) != nil {
		from, element = c.X, pointee(c)
	} else if call, ok := in.(*ssa.Call); !ok {
		return nil
	} else if name, args := builtin(call); name == "Slice" {
		from, count, element = args[0], args[1], pointee(args[0])
	} else {
		return nil
	}
	return func(p *path, f *frame) error {
		need := linear.Int(p.sizeOf(element))
		if count != nil {
			need = need.Mul(p.sum(value{count, f}))
		}
		if short := linear.Less(p.room(value{from, f}), need); p.sizeOf(element) == 0 || !linear.Refutes(p.facts, short) {
			return fmt.Errorf("%s may not fit where the unsafe pointer points", in.(ssa.Value).Type())
		}
		return nil
	}
}

// room returns a number of bytes that follow a pointer within one value.
func (p *path) room(v value) linear.Sum {
	v = p.resolve(v)
	size := linear.Int(p.sizeOf(pointee(v.Value)))
	switch x := v.Value.(type) {
	case *ssa.Convert:
		if !is(x.X.Type(), types.IsInteger) {
			return p.room(v.beside(x.X))
		}
	case *ssa.UnOp:
		if address, ok := x.X.(*ssa.FieldAddr); ok && x.Type() == types.Typ[types.UnsafePointer] {
			return linear.Int(p.leastStored(fieldOf(address)))
		}
	case *ssa.IndexAddr:
		whole := p.room(v.beside(x.X))
		if isSlice(x.X) {
			whole = p.sum(v.beside(x.X)).Mul(size)
		}
		return whole.Sub(p.sum(v.beside(x.Index)).Mul(size))
	case *ssa.Call:
		switch name, args := builtin(x); name {
		case "SliceData":
			return p.sum(v.beside(args[0])).Mul(size)
		case "Add":
			if offset := p.sum(v.beside(args[1])); linear.Refutes(p.facts, linear.Less(offset, zero)) {
				return p.room(v.beside(args[0])).Sub(offset)
			}
		}
	}
	return size
}

// leastStored returns the least size of what an unexported unsafe.Pointer field is
// ever set to point to, or 0 if that is not plain.
func (p *path) leastStored(field *types.Var) int64 {
	var sizes []int64
	for _, fn := range p.Functions {
		for _, b := range fn.Blocks {
			for _, in := range b.Instrs {
				address, ok := in.(*ssa.FieldAddr)
				if !ok || fieldOf(address) == nil || fieldOf(address).Name() != field.Name() || fieldOf(address).Pkg() != field.Pkg() {
					continue
				}
				for _, use := range *address.Referrers() {
					if _, loads := use.(*ssa.UnOp); loads {
						continue
					}
					size := int64(0)
					if store, ok := use.(*ssa.Store); ok {
						if from, ok := store.Val.(*ssa.Convert); ok {
							size = p.sizeOf(pointee(from.X))
						}
					}
					sizes = append(sizes, size)
				}
			}
		}
	}
	if field.Exported() || sizes == nil {
		return 0
	}
	return slices.Min(sizes)
}

func fieldOf(address *ssa.FieldAddr) *types.Var {
	if t := pointee(address.X); t != nil {
		if s, ok := t.Underlying().(*types.Struct); ok {
			return s.Field(address.Field)
		}
	}
	return nil
}

func pointee(v ssa.Value) types.Type {
	if pointer, ok := v.Type().Underlying().(*types.Pointer); ok {
		return pointer.Elem()
	}
	return nil
}

// sizeOf returns the size of a type, or 0 if there is none or a type parameter decides it.
func (p *path) sizeOf(t types.Type) int64 {
	if t == nil || generic(t) {
		return 0
	}
	return p.Sizes.Sizeof(t)
}

func generic(t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Array:
		return generic(u.Elem())
	case *types.Struct:
		for f := range u.Fields() {
			if generic(f.Type()) {
				return true
			}
		}
	}
	_, parameter := types.Unalias(t).(*types.TypeParam)
	return parameter
}
