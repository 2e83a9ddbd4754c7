package directive

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// An Assume is a //ct:assume.
type Assume struct {
	Pos    token.Pos
	Name   string // as written
	Secret bool   // the type is secret; otherwise the function takes constant time
	Reason string
}

// An AssumeFact carries to importers the names of all that a package and its
// imports assume. A type's name means that it is secret, and a function's that it
// takes constant time.
type AssumeFact struct{ Names []string }

func (*AssumeFact) AFact()           {}
func (f *AssumeFact) String() string { return fmt.Sprint("assumes ", f.Names) }

// decoration matches what the full name of a method has beyond path.Type.Method.
var decoration = regexp.MustCompile(`[(*)]|\[.*\]`)

// IsAssumedConstant reports whether a directive in this package or an import vouches
// for a function, which is named as by types.Func.FullName.
func (x *Index) IsAssumedConstant(name string) bool {
	return len(x.assumed) > 0 && x.assumed[decoration.ReplaceAllString(name, "")]
}

func qualified(obj types.Object) string { return obj.Pkg().Path() + "." + obj.Name() }

func (r *reader) assume(c *ast.Comment, d *comment) {
	a := Assume{Pos: c.Pos(), Name: d.names[0], Secret: d.reason == "", Reason: d.reason}
	obj := r.resolve(a.Name)
	fn, _ := obj.(*types.Func)
	var named *types.Named
	if obj, ok := obj.(*types.TypeName); ok {
		named, _ = types.Unalias(obj.Type()).(*types.Named)
	}
	switch {
	case obj == nil:
		r.fault(c, "%q names nothing in this package's imports; write import/path.Name or import/path.Type.Method", a.Name)
		return
	case a.Secret && named != nil && named.Obj().Pkg() != nil:
		r.assumed[qualified(named.Obj())] = true
	case !a.Secret && fn != nil:
		r.assumed[decoration.ReplaceAllString(fn.Origin().FullName(), "")] = true
	default:
		r.fault(c, "only a defined type can be assumed secret, and only a function or method constant")
		return
	}
	r.Assumes = append(r.Assumes, a)
}

// resolve returns what a qualified name stands for in the package's imports, direct
// or not, or nil.
func (r *reader) resolve(name string) types.Object {
	packages := slices.Clone(r.pass.Pkg.Imports())
	for i := 0; i < len(packages); i++ {
		pkg := packages[i]
		if rest, ok := strings.CutPrefix(name, pkg.Path()+"."); ok {
			first, method, isMethod := strings.Cut(rest, ".")
			obj := pkg.Scope().Lookup(first)
			if _, isType := obj.(*types.TypeName); isType && isMethod {
				obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, pkg, method)
				return obj
			}
			if obj != nil && !isMethod {
				return obj
			}
		}
		for _, next := range pkg.Imports() {
			if !slices.Contains(packages, next) {
				packages = append(packages, next)
			}
		}
	}
	return nil
}

// shareAssumed takes in what the imports assume, and passes all of it on: a driver
// need not show a package the facts of its indirect imports.
func (r *reader) shareAssumed() {
	var all AssumeFact
	for _, pkg := range r.pass.Pkg.Imports() {
		var fact AssumeFact
		r.pass.ImportPackageFact(pkg, &fact)
		for _, name := range fact.Names {
			r.assumed[name] = true
		}
	}
	if all.Names = slices.Sorted(maps.Keys(r.assumed)); all.Names != nil {
		r.pass.ExportPackageFact(&all)
	}
}
