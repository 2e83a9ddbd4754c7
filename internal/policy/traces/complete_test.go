package traces

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// outsideLibrary matches the folders that hold no exported part of the library.
var outsideLibrary = regexp.MustCompile(`^(cmd|ctlint|gen|testvectors)$|(^|/)(internal|testdata|\.[^/]+)$`)

// noSecret matches the exported functions and methods that need no trace.
var noSecret = regexp.MustCompile(strings.Join([]string{
	`VarTime`, // as their names say
	`^(ecdsa|ed25519|rsa)\.Verify|PublicKey`,
	`^mldsa\.(Verify|MLDSA\d+|Parameters\..*)$`,
	`\.(Size|BlockSize|Block|Curve|String|Error|HashFunc|Format|LogValue|MarshalText|UnmarshalText|UnmarshalJSON|Public)$`,
	`^mlkem\..*\.EncapsulationKey$|^mlkem\.NewEncapsulationKey`,
	`\.(Zero|One|NewGeneratorPoint|SetGenerator)$|^ctcrypto\.Backends$`, // constants
	`^keys\.LoadX509KeyPair$`, // X509KeyPair, after reading two files
}, "|"))

func parseFolder(t *testing.T, folder string, tests bool) (files []*ast.File) {
	for _, entry := range must(os.ReadDir(folder)) {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && strings.HasSuffix(name, "_test.go") == tests {
			file, err := parser.ParseFile(token.NewFileSet(), path.Join(folder, name), nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
	}
	return files
}

// untraced lists what a library file exports and the traces never mention. A
// function must be named with its package. A method is known by name alone,
// but its package must be in use.
func untraced(file *ast.File, mentioned map[string]bool) (missing []string) {
	pkg := file.Name.Name
	for _, decl := range file.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok || !f.Name.IsExported() {
			continue
		}
		name := pkg + "." + f.Name.Name
		found := mentioned[name]
		if f.Recv != nil {
			receiver := strings.TrimPrefix(types.ExprString(f.Recv.List[0].Type), "*")
			name = pkg + "." + receiver + "." + f.Name.Name
			found = !ast.IsExported(receiver) || mentioned[pkg+"."] && mentioned["."+f.Name.Name]
		}
		if !found && !noSecret.MatchString(name) {
			missing = append(missing, name)
		}
	}
	return missing
}

func TestEveryExportIsTraced(t *testing.T) {
	if testutil.Emulated() {
		t.Skip("it reads only source files")
	}
	mentioned := map[string]bool{}
	for _, file := range parseFolder(t, ".", true) {
		for node := range ast.Preorder(file) {
			if s, ok := node.(*ast.SelectorExpr); ok {
				prefix := types.ExprString(s.X) + "."
				mentioned[prefix], mentioned["."+s.Sel.Name], mentioned[prefix+s.Sel.Name] = true, true, true
			}
		}
	}
	const root = "../../.."
	var library []*ast.File
	succeed(fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || !entry.IsDir():
			return err
		case outsideLibrary.MatchString(name):
			return fs.SkipDir
		}
		library = append(library, parseFolder(t, path.Join(root, name), false)...)
		return nil
	}))
	all := func() (missing []string) {
		for _, file := range library {
			missing = append(missing, untraced(file, mentioned)...)
		}
		return missing
	}
	for _, name := range all() {
		t.Errorf("%s has no trace: add one, or list it in noSecret", name)
	}

	// The control: a lost function and a lost package must show.
	delete(mentioned, "hc.New128")
	delete(mentioned, "p256.")
	if missing := all(); !slices.Contains(missing, "hc.New128") || !slices.Contains(missing, "p256.Element.Invert") {
		t.Errorf("with two traces left out, it found %v", missing)
	}
}
