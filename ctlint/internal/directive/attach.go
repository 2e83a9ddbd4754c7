package directive

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
)

// Read indexes the directives in files and exports them as facts. It also
// returns a finding for each that is malformed or misplaced.
func Read(pass *analysis.Pass, files []*ast.File) (*Index, []finding.Finding) {
	r := &reader{Index: &Index{pass: pass, marks: map[types.Object]Mark{}, funcs: map[*types.Func]*Func{}}}
	for _, file := range files {
		r.file(file)
	}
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
	declassify: "on the first line of an assignment, return, if or switch, or on the line above",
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
	statements := r.declarations(file)
	for _, c := range all {
		d := r.loose[c]
		if d == nil {
			continue
		}
		if d.verb == declassify {
			if stmt := statements[r.coveredLine(c)]; stmt != nil {
				r.Declassify = append(r.Declassify, Declassification{c.Pos(), stmt, d.reason})
				continue
			}
		}
		r.fault(c, "//ct:%s belongs %s", d.verb, places[d.verb])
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

// declarations attaches directives to the declarations in file. It returns,
// by line, the first statement there that a declassify could cover.
func (r *reader) declarations(file *ast.File) map[int]ast.Stmt {
	statements := map[int]ast.Stmt{}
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
				r.objects(names, field.Doc, field.Comment)
			}
		case *ast.GenDecl:
			r.specs(n)
		case *ast.AssignStmt, *ast.DeclStmt, *ast.ReturnStmt, *ast.IfStmt, *ast.SwitchStmt:
			if line := r.line(n.Pos()); statements[line] == nil {
				statements[line] = n.(ast.Stmt)
			}
		}
		return true
	})
	return statements
}

// specs marks types and variables. A directive on a group covers all of it.
func (r *reader) specs(decl *ast.GenDecl) {
	var all []*ast.Ident
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			if !spec.Assign.IsValid() {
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
			r.fault(c, "//ct:%s takes no names on a type, field or variable", d.verb)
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

func (r *reader) function(obj types.Object, groups ...*ast.CommentGroup) {
	fn, ok := obj.(*types.Func)
	if !ok {
		return
	}
	params, results := Params(fn.Signature()), fn.Signature().Results()
	r.claim(func(c *ast.Comment, d *comment) bool {
		mark := verbMarks[d.verb]
		if mark == None && d.verb != varTime && d.verb != appends {
			return false
		}
		f := r.funcs[fn]
		if f == nil {
			f = &Func{Params: make([]Mark, len(params)), Results: make([]Mark, results.Len())}
			r.funcs[fn] = f
		}
		if d.verb == appends {
			i := slices.IndexFunc(params, func(p *types.Var) bool { return p.Name() == d.names[0] })
			if i < 0 || results.Len() == 0 || !isBytes(params[i].Type()) || !isBytes(results.At(0).Type()) {
				r.fault(c, "//ct:appends needs a parameter and a first result of type []byte")
			} else {
				f.Appends = 1 + i
			}
			return true
		}
		if d.verb == varTime {
			f.VarTime = d.reason
		} else if d.names == nil {
			r.fault(c, "//ct:%s on a function needs the names of parameters or results", d.verb)
		}
		for _, name := range d.names {
			found := false
			for i, p := range params {
				if p.Name() == name {
					f.Params[i], found = r.merge(c, name, f.Params[i], mark), true
				}
			}
			for i := range results.Len() {
				if v := results.At(i); v.Name() == name || name == "return" && !IsError(v.Type()) {
					f.Results[i], found = r.merge(c, name, f.Results[i], mark), true
				}
			}
			if !found {
				r.fault(c, "%q names no parameter or result of %s", name, fn.Name())
			}
		}
		return true
	}, groups...)
}

func isBytes(t types.Type) bool { return types.Identical(t, types.NewSlice(types.Typ[types.Byte])) }

func (r *reader) line(pos token.Pos) int { return r.pass.Fset.PositionFor(pos, false).Line }

// coveredLine returns the comment's own line if it follows code, or else the next.
func (r *reader) coveredLine(c *ast.Comment) int {
	at := r.pass.Fset.PositionFor(c.Pos(), false)
	text, err := r.pass.ReadFile(at.Filename)
	if err == nil && at.Offset <= len(text) && len(bytes.TrimSpace(text[at.Offset-at.Column+1:at.Offset])) == 0 {
		return at.Line + 1
	}
	return at.Line
}
