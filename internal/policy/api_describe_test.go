package policy

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// A description lists all that code outside a package can depend on, one fact
// a line. The names of parameters are no such fact.
type description struct {
	pkg   *types.Package
	lines []string
}

func describePackage(pkg *types.Package) []string {
	d := description{pkg: pkg}
	d.add("package %s", pkg.Name())
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Const:
			d.add("const %s %s = %s", name, d.format(object.Type()), object.Val().ExactString())
		case *types.Var:
			d.add("var %s %s", name, d.format(object.Type()))
		case *types.Func:
			d.add("func %s%s", name, d.signature(object.Signature()))
		case *types.TypeName:
			d.addType(name, object.Type())
		}
	}
	return d.lines
}

// shortPath drops the module's path from that of a package below its root.
func shortPath(pkg *types.Package) string { return strings.TrimPrefix(pkg.Path(), module+"/") }

func (d *description) add(format string, args ...any) {
	prefix := shortPath(d.pkg)
	if prefix == module {
		prefix = "."
	}
	d.lines = append(d.lines, prefix+": "+fmt.Sprintf(format, args...))
}

func (d *description) addType(name string, t types.Type) {
	named, ok := t.(*types.Named)
	if !ok {
		d.add("type %s = %s", name, d.format(types.Unalias(t)))
		return
	}
	declared := name + d.typeParams(named.TypeParams())
	switch under := named.Underlying().(type) {
	case *types.Struct:
		d.add("type %s struct", declared)
		if types.Comparable(named) {
			d.add("type %s is comparable", name)
		}
		d.addFields(name, under)
	case *types.Interface:
		d.add("type %s interface", declared)
		if slices.ContainsFunc(slices.Collect(under.Methods()), func(m *types.Func) bool { return !m.Exported() }) {
			d.add("type %s has unexported methods", name)
		}
	default:
		d.add("type %s %s", declared, d.format(under))
	}
	onValue := types.NewMethodSet(named)
	for method := range onValue.Methods() {
		d.addMethod(name, method.Obj().(*types.Func))
	}
	for method := range types.NewMethodSet(types.NewPointer(named)).Methods() {
		if m := method.Obj().(*types.Func); onValue.Lookup(m.Pkg(), m.Name()) == nil {
			d.addMethod("*"+name, m)
		}
	}
}

// addFields includes the fields that an embedded struct promotes.
func (d *description) addFields(name string, s *types.Struct) {
	for field := range s.Fields() {
		if field.Exported() {
			d.add("field %s.%s %s", name, field.Name(), d.format(field.Type()))
		}
		t := field.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if inner, ok := t.Underlying().(*types.Struct); ok && field.Embedded() {
			d.addFields(name, inner)
		}
	}
}

func (d *description) addMethod(receiver string, m *types.Func) {
	if m.Exported() {
		d.add("func (%s) %s%s", receiver, m.Name(), d.signature(m.Signature()))
	}
}

func (d *description) format(t types.Type) string {
	if s, ok := t.(*types.Signature); ok {
		return "func" + d.signature(s)
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == d.pkg {
			return ""
		}
		return shortPath(pkg)
	})
}

func (d *description) signature(s *types.Signature) string {
	params, results := d.tuple(s.Params()), d.tuple(s.Results())
	if last := len(params) - 1; s.Variadic() {
		params[last] = "..." + strings.TrimPrefix(params[last], "[]")
	}
	text := d.typeParams(s.TypeParams()) + "(" + strings.Join(params, ", ") + ")"
	switch len(results) {
	case 0:
		return text
	case 1:
		return text + " " + results[0]
	}
	return text + " (" + strings.Join(results, ", ") + ")"
}

func (d *description) tuple(tuple *types.Tuple) (list []string) {
	for v := range tuple.Variables() {
		list = append(list, d.format(v.Type()))
	}
	return list
}

func (d *description) typeParams(params *types.TypeParamList) string {
	var list []string
	for p := range params.TypeParams() {
		list = append(list, p.Obj().Name()+" "+d.format(p.Constraint()))
	}
	if list == nil {
		return ""
	}
	return "[" + strings.Join(list, ", ") + "]"
}
