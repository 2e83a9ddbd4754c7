package directive

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// Read indexes the directives in files and exports them as facts. It also
// returns a finding for each that is malformed or misplaced.
func Read(pass *analysis.Pass, files []*ast.File) (*Index, []finding.Finding) {
	r := &reader{Index: &Index{
		pass: pass, marks: map[types.Object]Mark{}, funcs: map[types.Object]*Func{},
		calls: map[token.Pos]token.Pos{}, ignored: map[place][]*Ignore{}, assumed: map[string]bool{},
	}}
	for _, file := range files {
		r.file(file)
	}
	for _, name := range pass.OtherFiles {
		if strings.HasSuffix(name, ".s") && len(files) > 0 {
			r.assembly(name)
		}
	}
	r.shareAssumed()
	r.local = map[token.Pos]*types.Var{}
	for obj, mark := range r.marks {
		if v, ok := obj.(*types.Var); ok && v.Kind() == types.LocalVar {
			r.local[v.Pos()] = v
		}
		pass.ExportObjectFact(obj, &MarkFact{mark})
	}
	for fn, marks := range r.funcs {
		pass.ExportObjectFact(fn, marks)
	}
	for fn, marks := range r.Funcs() {
		for i, mark := range marks.Results { // a named result is secret from the start
			if v := fn.Signature().Results().At(i); mark == Secret && v.Name() != "" {
				r.marks[v], r.local[v.Pos()] = Secret, v
			}
		}
	}
	return r.Index, r.faults
}

type reader struct {
	*Index
	loose  map[*ast.Comment]*comment // directives of this file that nothing has claimed
	faults []finding.Finding
}

func (r *reader) fault(c *ast.Comment, format string, args ...any) {
	r.faults = append(r.faults, finding.Finding{Pos: c.Pos(), Fault: fmt.Sprintf(format, args...)})
}

var places = map[verb]string{
	secret:     "on a function, interface method, type, field or variable",
	public:     "on a function, interface method, type, field or variable",
	varTime:    "in the doc comment of a function",
	appends:    "in the doc comment of a function",
	strict:     "in the doc comment of the package",
	declassify: "on the first line of an assignment, call, return, if or switch, or on the line above",
	assume:     "at the top level of a file",
}

func (r *reader) file(file *ast.File) {
	r.loose = map[*ast.Comment]*comment{}
	var all []*ast.Comment
	for _, group := range file.Comments {
		for _, c := range group.List {
			if d, err := parse(c.Text); err != nil {
				r.fault(c, "%v", err)
			} else if d != nil {
				r.loose[c] = d
				all = append(all, c)
			}
		}
	}
	if len(all) == 0 {
		return
	}
	r.claim(func(_ *ast.Comment, d *comment) bool {
		r.Strict = r.Strict || d.verb == strict
		return d.verb == strict
	}, file.Doc)
	r.declarations(file)
	statements := r.statements(file)
	for _, c := range all {
		within := func(decl ast.Decl) bool { return decl.Pos() < c.Pos() && c.Pos() < decl.End() }
		switch d := r.loose[c]; {
		case d == nil:
		case d.verb == ignore:
			r.ignore(c, d)
		case d.verb == assume && !slices.ContainsFunc(file.Decls, within):
			r.assume(c, d)
		case d.verb == declassify && statements[r.coveredLine(c)] != nil:
			r.declassify(c, d, statements[r.coveredLine(c)])
		default:
			r.fault(c, "//ct:%s belongs %s", d.verb, places[d.verb])
		}
	}
}

// claim offers take each directive in the groups, and removes those it accepts.
func (r *reader) claim(take func(*ast.Comment, *comment) bool, groups ...*ast.CommentGroup) {
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, c := range group.List {
			if d := r.loose[c]; d != nil && take(c, d) {
				delete(r.loose, c)
			}
		}
	}
}

// declarations attaches directives to the declarations in file.
func (r *reader) declarations(file *ast.File) {
	defs := r.pass.TypesInfo.Defs
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncDecl:
			r.function(defs[n.Name], n.Doc)
		case *ast.InterfaceType:
			for _, m := range n.Methods.List {
				if len(m.Names) == 1 {
					r.function(defs[m.Names[0]], m.Doc, m.Comment)
				}
			}
		case *ast.StructType:
			for _, field := range n.Fields.List {
				names := field.Names
				if names == nil {
					names = []*ast.Ident{embeddedName(field.Type)}
				}
				if len(field.Names) == 1 {
					r.function(defs[names[0]], field.Doc, field.Comment)
				}
				r.objects(names, field.Doc, field.Comment)
			}
		case *ast.GenDecl:
			r.specs(n)
		}
		return true
	})
}

// specs marks types and variables. A directive on a group covers all of it.
func (r *reader) specs(decl *ast.GenDecl) {
	var all []*ast.Ident
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if !spec.Assign.IsValid() {
				r.function(r.pass.TypesInfo.Defs[spec.Name], spec.Doc, spec.Comment)
				if len(decl.Specs) == 1 {
					r.function(r.pass.TypesInfo.Defs[spec.Name], decl.Doc)
				}
				r.objects([]*ast.Ident{spec.Name}, spec.Doc, spec.Comment)
				all = append(all, spec.Name)
			}
		case *ast.ValueSpec:
			if decl.Tok == token.VAR {
				r.objects(spec.Names, spec.Doc, spec.Comment)
				all = append(all, spec.Names...)
			}
		}
	}
	if len(all) > 0 {
		r.objects(all, decl.Doc)
	}
}

func embeddedName(e ast.Expr) *ast.Ident {
	for {
		switch t := e.(type) {
		case *ast.StarExpr:
			e = t.X
		case *ast.IndexExpr:
			e = t.X
		case *ast.IndexListExpr:
			e = t.X
		case *ast.SelectorExpr:
			return t.Sel
		default:
			id, _ := e.(*ast.Ident)
			return id
		}
	}
}

var verbMarks = map[verb]Mark{secret: Secret, public: Public}

func (r *reader) objects(names []*ast.Ident, groups ...*ast.CommentGroup) {
	r.claim(func(c *ast.Comment, d *comment) bool {
		mark := verbMarks[d.verb]
		if mark == None {
			return false
		}
		if d.names != nil {
			r.fault(c, "//ct:%s takes no names here, but only on a function, a func type or a single field of one", d.verb)
			return true
		}
		for _, name := range names {
			if obj := r.pass.TypesInfo.Defs[name]; obj != nil {
				r.marks[obj] = r.merge(c, name.Name, r.marks[obj], mark)
			}
		}
		return true
	}, groups...)
}

// merge combines two marks on one thing. If they disagree it is secret.
func (r *reader) merge(c *ast.Comment, name string, old, mark Mark) Mark {
	if old != None && old != mark {
		r.fault(c, "%s is marked both secret and public", name)
		return Secret
	}
	return mark
}
