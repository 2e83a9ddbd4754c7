package policy

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A source type-checks the module's declarations for any target, without
// compiling for it: other modules and the standard library are the host's.
type source struct {
	t       *testing.T
	text    map[string]string // by path
	fset    *token.FileSet
	parsed  map[string]*ast.File // by path and text
	outside types.Importer
}

// pluginFolder exports nothing, and compiles only in golangci-lint's build.
const pluginFolder = "ctlint/golangci"

func readSource(t *testing.T) source {
	goCommand := testutil.Program(t, "go")
	s := source{t: t, text: map[string]string{}, fset: token.NewFileSet(), parsed: map[string]*ast.File{}}
	imports := map[string]bool{}
	eachSourceFile(t, func(name string) {
		if strings.HasPrefix(name, "gen/") || path.Dir(name) == pluginFolder {
			return // no API
		}
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		s.text[name] = string(text)
		for _, spec := range s.parse(name, parser.ImportsOnly).Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); !strings.HasPrefix(imported, module) {
				imports[imported] = true
			}
		}
	})
	args := slices.AppendSeq([]string{"list", "-e", "-export", "-f", "{{.ImportPath}}={{.Export}}"}, maps.Keys(imports))
	exports := map[string]string{}
	host := shell{t, ".", []string{"GOOS=", "GOARCH="}}
	for line := range strings.Lines(host.run(goCommand, args...)) {
		imported, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		exports[imported] = file
	}
	s.outside = importer.ForCompiler(s.fset, "gc", func(imported string) (io.ReadCloser, error) { return os.Open(exports[imported]) })
	return s
}

// publicFolders lists the folders that another module may import from.
func publicFolders(t *testing.T) []string {
	folders := map[string]bool{}
	eachSourceFile(t, func(name string) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly)
		if err != nil {
			t.Fatal(err)
		}
		if file.Name.Name != "main" && path.Dir(name) != pluginFolder && !strings.HasPrefix(name, glueFolder) && !slices.Contains(strings.Split(name, "/"), "internal") {
			folders[path.Dir(name)] = true
		}
	})
	return slices.Sorted(maps.Keys(folders))
}

// with returns a copy of s in which one file has the given text.
func (s source) with(name, text string) source {
	s.text = maps.Clone(s.text)
	s.text[name] = text
	return s
}

func (s source) parse(name string, mode parser.Mode) *ast.File {
	file, err := parser.ParseFile(s.fset, name, s.text[name], mode|parser.SkipObjectResolution)
	if err != nil {
		s.t.Fatal(err)
	}
	return file
}

// describe returns the API of the packages in folders, as built for b.
func (s source) describe(b target, folders ...string) (lines []string) {
	c := checker{s, b, map[string]*types.Package{}}
	for _, folder := range folders {
		pkg, err := c.Import(path.Join(module, folder))
		if err != nil {
			s.t.Fatalf("%s on %v: %v", folder, b, err)
		}
		lines = append(lines, describePackage(pkg)...)
	}
	return lines
}

// A checker is the types.Importer of one target.
type checker struct {
	source
	target  target
	checked map[string]*types.Package
}

func (c checker) Import(imported string) (*types.Package, error) {
	below, ours := strings.CutPrefix(imported, module)
	if !ours {
		return c.outside.Import(imported)
	}
	if pkg := c.checked[imported]; pkg != nil {
		return pkg, nil
	}
	files, err := c.files(path.Clean("." + below))
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: c, IgnoreFuncBodies: true, Sizes: types.SizesFor("gc", c.target.arch)}
	c.checked[imported], err = config.Check(imported, c.fset, files, nil)
	return c.checked[imported], err
}

func (c checker) files(folder string) (files []*ast.File, err error) {
	context := c.target.context()
	for name, text := range c.text {
		if path.Dir(name) != folder {
			continue
		}
		context.OpenFile = func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(text)), nil }
		match, err := context.MatchFile(path.Split(name))
		if err != nil {
			return nil, err
		}
		if match {
			key := name + text
			if c.parsed[key] == nil {
				c.parsed[key] = c.parse(name, 0)
			}
			files = append(files, c.parsed[key])
		}
	}
	return files, nil
}
