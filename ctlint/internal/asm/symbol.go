package asm

import (
	"go/types"
	"slices"
	"strings"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/asm/effect"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A linkName identifies a symbol as the linker does.
type linkName struct {
	name string // with its package's path, and in ASCII
	file *file  // for a static symbol
}

// A reference is a symbol as a file spells it.
type reference struct {
	file *file
	sym  asmparse.Symbol
}

var ascii = strings.NewReplacer("·", ".", "∕", "/")

func (p *Package) link(f *file, sym asmparse.Symbol) linkName {
	name := ascii.Replace(sym.Name)
	if strings.HasPrefix(name, ".") {
		name = p.pass.Pkg.Path() + name
	}
	if sym.Static {
		return linkName{name, f}
	}
	return linkName{name: name}
}

// variable returns the Go variable of this name in the package or its imports, or nil.
func (p *Package) variable(n linkName) *types.Var {
	dot := strings.LastIndex(n.name, ".")
	if n.file != nil || dot < 0 {
		return nil
	}
	for _, pkg := range append([]*types.Package{p.pass.Pkg}, p.pass.Pkg.Imports()...) {
		if pkg.Path() == n.name[:dot] {
			v, _ := pkg.Scope().Lookup(n.name[dot+1:]).(*types.Var)
			return v
		}
	}
	return nil
}

// A function is a TEXT symbol.
type function struct {
	*asmparse.Func
	file   *file
	active bool // it is being run for a call from assembly

	code   effect.Code
	frame  effect.Frame
	blocks []int64 // the first step of each; the last block is empty
}

// prepare translates fn and splits it into basic blocks, once.
func (fn *function) prepare(arch *effect.Arch) {
	if fn.blocks != nil {
		return
	}
	fn.code, fn.frame = arch.Translate(fn.Func), arch.Frame(fn.Func)
	fn.blocks = []int64{0, int64(len(fn.code.Steps))}
	for i, s := range fn.code.Steps {
		if s.Op == effect.Branch || s.Op == effect.Jump {
			fn.blocks = append(fn.blocks, s.N, int64(i+1))
		} else if s.Op == effect.Split {
			fn.blocks = append(fn.blocks, int64(i+1))
		}
	}
	slices.Sort(fn.blocks)
	fn.blocks = slices.Compact(fn.blocks)
}

func (fn *function) blockAt(step int64) int {
	b, _ := slices.BinarySearch(fn.blocks, step)
	return b
}
