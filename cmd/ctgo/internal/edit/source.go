package edit

import (
	"cmp"
	"go/ast"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A Tree is the packages to edit.
type Tree struct {
	// Dir returns a package's folder, or "" if this build cannot have the package.
	Dir func(pkg string) string
	// Read returns a file's text, or nil if the build is not to see the file.
	Read func(name string) ([]byte, error)

	parsed map[string][]*file // by package
}

// A file is parsed source, with the changes to make to it.
type file struct {
	*ast.File
	name    string
	text    []byte
	splices []splice
	imports []string // that edits have added, each under the name that importName gives
}

// A splice replaces the text from one place to another.
type splice struct {
	from, to token.Pos
	with     string
}

// files returns a package's files for every target, but not its tests.
func (t *Tree) files(pkg string) ([]*file, error) {
	if files, ok := t.parsed[pkg]; ok {
		return files, nil
	}
	entries, err := os.ReadDir(t.Dir(pkg))
	if err != nil {
		return nil, err
	}
	var files []*file
	for _, e := range entries {
		if !strings.HasSuffix(e.Name(), ".go") || strings.HasSuffix(e.Name(), "_test.go") {
			continue
		}
		f := &file{name: filepath.Join(t.Dir(pkg), e.Name())}
		if f.text, err = t.Read(f.name); err != nil {
			return nil, err
		} else if f.text == nil {
			continue
		}
		if f.File, err = parser.ParseFile(token.NewFileSet(), f.name, f.text, parser.SkipObjectResolution|parser.ParseComments); err != nil {
			return nil, err
		}
		if !f.ignored() {
			files = append(files, f)
		}
	}
	t.parsed[pkg] = files
	return files, nil
}

// ignored reports whether f is a generator that lives beside the package.
func (f *file) ignored() bool {
	for _, group := range f.Comments {
		for _, c := range group.List {
			if c.Pos() < f.Package && constraint.IsGoBuild(c.Text) {
				return strings.Contains(c.Text, " ignore")
			}
		}
	}
	return false
}

// importOf returns f's import of a path, and the name by which f knows it.
func (f *file) importOf(imported string) (*ast.ImportSpec, string) {
	for _, spec := range f.Imports {
		if spec.Path.Value == strconv.Quote(imported) {
			if spec.Name != nil {
				return spec, spec.Name.Name
			}
			return spec, path.Base(imported)
		}
	}
	return nil, ""
}

// importName makes f import a path, and returns the name that it gets.
func (f *file) importName(imported string) string {
	name := "ctgo_" + path.Base(imported)
	if !slices.Contains(f.imports, imported) {
		f.imports = append(f.imports, imported)
		f.splices = append(f.splices, splice{f.Name.End(), f.Name.End(), "; import " + name + " " + strconv.Quote(imported)})
	}
	return name
}

// edited returns f's text after its splices.
func (f *file) edited() (text []byte) {
	slices.SortStableFunc(f.splices, func(a, b splice) int { return cmp.Compare(a.from, b.from) })
	done := 0
	for _, s := range f.splices {
		text = append(append(text, f.text[done:s.from-f.FileStart]...), s.with...)
		done = int(s.to - f.FileStart)
	}
	return append(text, f.text[done:]...)
}
