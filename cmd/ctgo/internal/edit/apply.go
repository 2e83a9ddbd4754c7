package edit

import (
	"fmt"
	"go/ast"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Packages lists those that the edits change.
func (s Set) Packages() (all []string) {
	for _, e := range s.Imports {
		all = append(all, e.In...)
	}
	for _, e := range s.Funcs {
		all = append(all, e.In)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Apply returns the new text of each file that the edits change.
func (s Set) Apply(t Tree) (map[string][]byte, error) {
	t.parsed = map[string][]*file{}
	for _, e := range s.Imports {
		if err := e.apply(&t); err != nil {
			return nil, err
		}
	}
	for _, e := range s.Funcs {
		if err := e.apply(&t); err != nil {
			return nil, err
		}
	}
	changed := map[string][]byte{}
	for _, files := range t.parsed {
		for _, f := range files {
			if f.splices != nil {
				changed[f.name] = f.edited()
			}
		}
	}
	return changed, nil
}

func (e Import) apply(t *Tree) error {
	used := map[string]bool{}
	for _, pkg := range e.In {
		if t.Dir(pkg) == "" {
			continue
		}
		files, err := t.files(pkg)
		if err != nil {
			return err
		}
		found := false
		for _, f := range files {
			spec, name := f.importOf(e.Of)
			if spec == nil {
				continue
			}
			found = true
			f.splices = append(f.splices, splice{spec.Pos(), spec.Path.End(), name + " " + strconv.Quote(e.Ours)})
			for node := range ast.Preorder(f.File) {
				if s, ok := node.(*ast.SelectorExpr); ok && s.Sel.IsExported() {
					if x, ok := s.X.(*ast.Ident); ok && x.Name == name {
						used[s.Sel.Name] = true
					}
				}
			}
		}
		if !found {
			return fmt.Errorf("%s does not import %s", pkg, e.Of)
		}
	}
	if len(used) == 0 {
		return nil
	}
	return e.checkUses(t, used)
}

// checkUses holds each declaration of the old package that is used to its line in the table.
func (e Import) checkUses(t *Tree, used map[string]bool) error {
	files, err := t.files(e.Of)
	if err != nil {
		return err
	}
	for _, f := range files {
		for _, declaration := range f.declarations() {
			name := nameIn(declaration)
			if !used[name] || slices.Contains(e.Uses, declaration) {
				continue
			}
			if i := slices.IndexFunc(e.Uses, func(u string) bool { return nameIn(u) == name }); i >= 0 {
				return fmt.Errorf("%s has %q, want %q", e.Of, declaration, e.Uses[i])
			}
			return fmt.Errorf("%s has %q, which is used and has no counterpart", e.Of, declaration)
		}
	}
	return nil
}

// declarations lists f's functions and types as the table spells them.
func (f *file) declarations() (all []string) {
	for _, d := range f.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			all = append(all, signature(d))
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if t, ok := spec.(*ast.TypeSpec); ok {
					all = append(all, "type "+t.Name.Name)
				}
			}
		}
	}
	return all
}

var placeholder = regexp.MustCompile(`\$\d|\bours\.`)

func (e Func) apply(t *Tree) error {
	if t.Dir(e.In) == "" {
		return nil
	}
	files, err := t.files(e.In)
	if err != nil {
		return err
	}
	found := false
	for _, f := range files {
		for _, d := range f.Decls {
			fn, ok := d.(*ast.FuncDecl)
			if !ok || fn.Name.Name != lastName(e.Signature) || nameIn(signature(fn)) != nameIn(e.Signature) {
				continue
			}
			if signature(fn) != e.Signature {
				return fmt.Errorf("%s has %q, want %q", e.In, signature(fn), e.Signature)
			}
			if fn.Body == nil {
				return fmt.Errorf("%s has %q in assembly", e.In, e.Signature)
			}
			statement := placeholder.ReplaceAllStringFunc(e.Do, func(p string) string {
				if p[0] == '$' {
					return operands(fn)[p[1]-'0']
				}
				return f.importName(e.Ours) + "."
			})
			f.splices = append(f.splices, splice{fn.Body.Lbrace + 1, fn.Body.Lbrace + 1, " " + statement + ";"})
			found = true
		}
	}
	if !found {
		return fmt.Errorf("%s has no %q", e.In, e.Signature)
	}
	return nil
}

// lastName is nameIn without the receiver.
func lastName(declaration string) string {
	name := nameIn(declaration)
	return name[strings.LastIndex(name, ".")+1:]
}
