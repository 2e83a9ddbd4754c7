package plant

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
)

// A Site is the start of a Go function that handles a secret. It names the
// function, not its text, so that it outlives changes to the body.
type Site struct {
	Package string // directory, from the root of the module
	Func    string // "name", or "Type.name" for a method
	Secret  string // an integer expression over the parameters
}

// KeySites finds the functions of public packages that take bytes named key, and
// have no directive about them.
func (m *Module) KeySites() (sites []Site, err error) {
	for _, name := range m.files {
		if path.Ext(name) != ".go" || slices.Contains(strings.Split(name, "/"), "internal") {
			continue
		}
		text, err := m.read(name)
		if err != nil {
			return nil, err
		}
		for _, match := range takesKey.FindAllSubmatch(text, -1) {
			if !bytes.Contains(match[1], []byte("//ct:")) {
				sites = append(sites, Site{path.Dir(name), string(match[2]), "key[0]"})
			}
		}
	}
	return sites, nil
}

var takesKey = regexp.MustCompile(`(?m)((?:^//.*\n)*)^func ([A-Z]\w*)\([^()]*\bkey(?:, \w+)* \*?\[\w*\]byte`)

// InGo makes perSite mutants at each site. A route gets the secret as the byte
// "in", and hands it to the leak as the byte "v".
func (m *Module) InGo(sites []Site, perSite int, routes []Route, leaks []Leak) ([]Mutant, error) {
	var mutants []Mutant
	var errs []error
	for _, site := range sites {
		file, offset, err := m.locate(site)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		for range perSite {
			route, leak := pair(len(mutants), routes, leaks)
			route.Code, route.Decls = scoped.Replace(route.Code), scoped.Replace(route.Decls)
			enter := "{ in := byte(" + site.Secret + ")"
			mutants = append(mutants, newMutant(site.Package+"."+site.Func, file, offset, enter, "}", route, leak))
		}
	}
	return mutants, errors.Join(errs...)
}

// scoped keeps a leak's variables apart from its route's.
var scoped = strings.NewReplacer("LEAK", "{LEAK}")

// locate finds where the body of the site's function starts.
func (m *Module) locate(site Site) (name string, offset int, err error) {
	secret, err := parser.ParseExpr(site.Secret)
	if err != nil {
		return "", 0, fmt.Errorf("site %v: %w", site, err)
	}
	for _, name := range m.files {
		if path.Dir(name) != site.Package || path.Ext(name) != ".go" {
			continue
		}
		text, err := m.read(name)
		if err != nil {
			return "", 0, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
		if err != nil {
			return "", 0, err
		}
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Body == nil || funcName(fn) != site.Func {
				continue
			}
			if param := firstName(secret); !hasParam(fn, param) {
				return "", 0, fmt.Errorf("site %v: the function has no parameter %s; update the site's secret", site, param)
			}
			return name, int(fn.Body.Lbrace-file.FileStart) + 1, nil
		}
	}
	return "", 0, fmt.Errorf("site %v: the package has no such function; point the site at the one that now handles this secret", site)
}

func funcName(fn *ast.FuncDecl) string {
	if fn.Recv == nil {
		return fn.Name.Name
	}
	return firstName(fn.Recv.List[0].Type) + "." + fn.Name.Name
}

func firstName(e ast.Expr) (name string) {
	for n := range ast.Preorder(e) {
		if id, ok := n.(*ast.Ident); ok {
			name = cmp.Or(name, id.Name)
		}
	}
	return name
}

func hasParam(fn *ast.FuncDecl, name string) bool {
	fields := fn.Type.Params.List
	if fn.Recv != nil {
		fields = slices.Concat(fields, fn.Recv.List)
	}
	return slices.ContainsFunc(fields, func(f *ast.Field) bool {
		return slices.ContainsFunc(f.Names, func(id *ast.Ident) bool { return id.Name == name })
	})
}

var quotedImport = regexp.MustCompile(`«([\w/]+)»`)

// addImports imports each package that the mutants name in angle quotes, under
// a name that nothing in the file can shadow.
func addImports(name string, text []byte) ([]byte, error) {
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.PackageClauseOnly)
	if err != nil {
		return nil, err
	}
	var imports []string
	text = quotedImport.ReplaceAllFunc(text, func(quoted []byte) []byte {
		pkg := strings.Trim(string(quoted), "«»")
		alias := "planted_" + strings.ReplaceAll(pkg, "/", "_")
		imports = append(imports, fmt.Sprintf("; import %s %q", alias, pkg))
		return []byte(alias)
	})
	slices.Sort(imports)
	clause := strings.Join(slices.Compact(imports), "")
	return slices.Insert(text, int(file.Name.End()-file.FileStart), []byte(clause)...), nil
}
