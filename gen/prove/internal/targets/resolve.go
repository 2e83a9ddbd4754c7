package targets

import (
	"errors"
	"fmt"
	"go/ast"
	"maps"
	"path"
	"slices"
	"strings"
)

// A Module is what [Module.Check] needs to know of a package's surroundings.
type Module struct {
	Path     string
	Packages []*Package
	Proved   func(file string) bool // whether a Go file's functions are proved
}

// Concerns reports whether there is anything in p to check.
func (m Module) Concerns(p *Package) bool {
	return p.faults != nil || m.importsOutside(p) != nil || m.reachesKernels(p) ||
		slices.ContainsFunc(p.Files, func(f *File) bool { return m.proved(p, f) })
}

func (m Module) proved(p *Package, f *File) bool {
	return f.Assembly != nil || m.Proved(path.Join(p.Dir, f.Name))
}

func (p *Package) hasAssembly() bool {
	return slices.ContainsFunc(p.Files, func(f *File) bool { return f.Assembly != nil })
}

// reachesKernels reports whether p has assembly, or imports an internal package
// that has. The functions of a public package are checked for any caller.
func (m Module) reachesKernels(p *Package) bool {
	return p.hasAssembly() || slices.ContainsFunc(m.Packages, func(q *Package) bool {
		return q.hasAssembly() && strings.Contains("/"+q.Dir+"/", "/internal/") &&
			slices.ContainsFunc(p.Files, func(f *File) bool { return slices.Contains(f.Imports, m.Path+"/"+q.Dir) })
	})
}

func (m Module) importsOutside(p *Package) error {
	for _, f := range p.Files {
		for _, imported := range f.Imports {
			if dir, ours := strings.CutPrefix(imported, m.Path+"/"); ours && outside(dir) {
				return fmt.Errorf("%s imports %s, which is not checked", f.Name, dir)
			}
		}
	}
	return nil
}

// Check fails unless each proved name of p means the proved body on every target,
// and p has no other machine code.
func (m Module) Check(p *Package) error {
	if err := errors.Join(errors.Join(p.faults...), m.importsOutside(p)); err != nil {
		return err
	}
	all, err := p.targets()
	if err != nil {
		return err
	}
	used, reaches := map[*File]bool{}, m.reachesKernels(p)
	first := map[string][]*File{}
	for _, t := range all {
		files, err := t.builds(p)
		if err == nil {
			err = m.resolve(p, t, files)
		}
		if err != nil {
			return fmt.Errorf("on %v: %w", t, err)
		}
		for _, f := range files {
			used[f] = true
		}
		// The callers of kernels are read once for each architecture.
		if reaches && slices.ContainsFunc(Architectures, t.runs) {
			if _, seen := first[t.arch]; !seen {
				first[t.arch] = files
			}
			for _, f := range p.Files {
				if slices.Contains(files, f) != slices.Contains(first[t.arch], f) {
					return fmt.Errorf("%s can call kernels, and only some builds for %s have it", f.Name, t.arch)
				}
			}
		}
	}
	for _, f := range p.Files {
		if m.proved(p, f) && !used[f] {
			return fmt.Errorf("%s is proved, but no target builds it", f.Name)
		}
	}
	return nil
}

// resolve checks the files that one target builds.
func (m Module) resolve(p *Package, t target, files []*File) error {
	assembled := map[string]*File{}
	for _, f := range p.Files {
		if built := slices.Contains(files, f); f.Assembly != nil && built != t.runs(f.Arch) {
			return fmt.Errorf("%s must be built for all of %s but purego, and for nothing else", f.Name, f.Arch)
		} else if built {
			for name := range f.Kernels() {
				if assembled[name] != nil {
					return fmt.Errorf("%s is in both %s and %s", name, assembled[name].Name, f.Name)
				}
				assembled[name] = f
			}
		}
	}
	claimed := map[string]*File{}
	for _, f := range p.Files {
		for name := range f.Kernels() {
			claimed[name] = f
		}
		for name, decl := range f.declared {
			if decl != nil && m.proved(p, f) {
				claimed[name] = f
			}
		}
	}
	undeclared := maps.Clone(assembled)
	for _, f := range files {
		for _, name := range slices.Sorted(maps.Keys(f.declared)) {
			switch decl, proof := f.declared[name], claimed[name]; {
			case bodiless(decl) && assembled[name] != nil && !f.linked[name]:
				delete(undeclared, name)
			case bodiless(decl) && !f.linked[name]:
				return fmt.Errorf("%s: %s has neither a body nor assembly", f.Name, name)
			case proof == nil, proof.Assembly == nil && m.proved(p, f):
			case proof.Assembly != nil && assembled[name] == nil && assembled[forwardsTo(decl)] != nil:
			default:
				return fmt.Errorf("%s is proved in %s, but built from %s", name, proof.Name, f.Name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(undeclared)) {
		return fmt.Errorf("%s: %s has no Go declaration", undeclared[name].Name, name)
	}
	return nil
}

// forwardsTo returns the function whose call is the whole body of decl, or "".
// So one architecture's kernel may share its name with a wrapper of the other's.
func forwardsTo(decl *ast.FuncDecl) string {
	if decl != nil && decl.Body != nil && len(decl.Body.List) == 1 {
		if statement, ok := decl.Body.List[0].(*ast.ExprStmt); ok {
			if call, ok := statement.X.(*ast.CallExpr); ok {
				if name, ok := call.Fun.(*ast.Ident); ok {
					return name.Name
				}
			}
		}
	}
	return ""
}
