package policy

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

const module = "github.com/ctcrypto/ctcrypto"

// glueFolder holds what ctgo makes the standard library import. It is no API, but cannot be internal.
const glueFolder = "cmd/ctgo/glue/"

// The layers of the module, from the bottom. A package may import from its
// own layer and those below it, but no tool from another: so the prover and the
// generators share no code.
const (
	shared = iota
	fields
	primitives
	schemes
	keyFiles
	vectors
	tools // outside the library
)

// layers places each folder; the longest match counts. Any other is a primitive.
var layers = map[string]int{
	"internal": shared,
	"field":    fields,

	"chacha20/chacha20poly1305": schemes, "chacha20/openssh": schemes, "rsa": schemes,
	"curves/curve25519": schemes, "curves/ecdh": schemes, "curves/ecdsa": schemes, "curves/ed25519": schemes,
	"internal/lattice/kem": schemes, "lattice/mlkem": schemes, "internal/lattice/dsa": schemes, "lattice/mldsa": schemes,

	"keys":        keyFiles,
	"testvectors": vectors, "internal/backend/trial": vectors,

	"cmd": tools, "ctlint": tools, "gen": tools, "gen/prove": tools, "internal/testutil": tools, "internal/policy": tools,
	"internal/asmparse": tools, "internal/neon": tools,
}

// outside lists all that the library, but for keysOutside, imports from other
// modules: interfaces and plumbing, but no cipher, hash or big number.
var outside = []string{
	"bytes", "cmp", "crypto", "crypto/cipher", "crypto/rand", "crypto/subtle", "encoding", "encoding/binary",
	"errors", "fmt", "hash", "io", "iter", "log/slog", "math", "math/bits", "os", "reflect", "runtime", "runtime/debug",
	"slices", "strconv", "strings", "sync", "sync/atomic", "unsafe", "golang.org/x/sys/cpu",
}

// keysOutside lists what else package keys imports, and in which files. Only
// the convert_vartime files hand these packages a private value.
var keysOutside = map[string][]string{
	"keys/authorized_keys.go": {"encoding/base64"},
	"keys/convert.go":         {"crypto/ecdh", "crypto/ecdsa", "crypto/ed25519", "crypto/elliptic", "crypto/mlkem", "crypto/rsa", "math/big"},
	"keys/convert_vartime.go": {"crypto/ecdh", "crypto/ecdsa", "crypto/ed25519", "crypto/mlkem", "crypto/rsa", "math/big"},
	"keys/file.go":            {"io/fs", "unicode", "unicode/utf8"},
	"keys/exchange.go":        {"crypto/ecdh"},
	"keys/signer.go":          {"crypto/ed25519", "crypto/rsa"},
	"keys/ssh_public.go":      {"math/big"},
	"keys/tls.go":             {"crypto/tls", "crypto/x509"},

	"keys/convert_go127.go":         {"crypto/mldsa"},
	"keys/convert_vartime_go127.go": {"crypto/mldsa"},
	"keys/signer_go127.go":          {"crypto/mldsa"},
}

// place returns the entry of layers that covers a folder.
func place(folder string) (entry string, layer int) {
	for entry = folder; entry != "."; entry = path.Dir(entry) {
		if layer, ok := layers[entry]; ok {
			return entry, layer
		}
	}
	return folder, primitives
}

// checkImport says why the package in folder may not import a path, if so.
func checkImport(folder, imported string) error {
	from, layer := place(folder)
	target, ours := strings.CutPrefix(imported, module)
	if !ours {
		if imported == "C" || layer <= keyFiles && !slices.Contains(outside, imported) {
			return fmt.Errorf("%s may not import %s", folder, imported)
		}
		return nil
	}
	target = path.Clean("." + target)
	to, targetLayer := place(target)
	checkerReadsAssembly := (to == "internal/asmparse" || to == "internal/neon") && (from == "ctlint" || from == "gen/prove")
	if targetLayer > layer || targetLayer == tools && from != to && !checkerReadsAssembly {
		return fmt.Errorf("%s may not import %s", folder, target)
	}
	return nil
}

// eachSourceFile calls visit with the path of every Go file that is not a
// test, whatever its build tags.
func eachSourceFile(t *testing.T, visit func(name string)) {
	seen := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == ".git"):
			return fs.SkipDir
		case strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go"):
			seen++
			visit(name)
		}
		return nil
	})
	if err != nil || seen == 0 {
		t.Fatalf("read %d files (error: %v)", seen, err)
	}
}

func TestImportsPointDown(t *testing.T) {
	eachSourceFile(t, func(name string) {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if err := checkImport(path.Dir(name), imported); err != nil && !slices.Contains(keysOutside[name], imported) {
				t.Errorf("%s: %v", name, err)
			}
		}
	})
}

func TestWrongImportsAreRefused(t *testing.T) {
	for _, c := range [][2]string{
		{"internal/ct", module + "/aesct"},
		{"chacha20", module + "/chacha20/chacha20poly1305"},
		{"aesct", module + "/internal/testutil"},
		{"cmd/ctcrypto", module + "/gen/internal/x86"},
		{"gen/aes", module + "/ctlint/analyzer"},
		{"gen/aes", module + "/internal/asmparse"},
		{"gen/internal/a32", module + "/internal/neon"},
		{"aesct/internal/fixslice", "crypto/aes"},
		{"rsa", "math/big"},
		{"keys", "encoding/pem"},
		{"keys/internal/der", "math/big"},
		{"cmd/ctcrypto", "C"},
		{"unplaced", module + "/rsa"},
		{"gen/prove", module + "/gen/internal/fieldspec"},
		{"gen/prove/internal/sym", module + "/gen/internal/x86"},
		{"gen/field", module + "/gen/prove/internal/sym"},
	} {
		if checkImport(c[0], c[1]) == nil {
			t.Errorf("%s may import %s", c[0], c[1])
		}
	}
}

func TestLibraryPackagesAreStrict(t *testing.T) {
	strict := map[string]bool{}
	eachSourceFile(t, func(name string) {
		folder := path.Dir(name)
		if _, layer := place(folder); layer > keyFiles && !strings.HasPrefix(name, glueFolder) {
			return
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.PackageClauseOnly|parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		found := strict[folder]
		if file.Doc != nil {
			for _, comment := range file.Doc.List {
				found = found || comment.Text == "//ct:strict"
			}
		}
		strict[folder] = found
	})
	for folder, found := range strict {
		if !found {
			t.Errorf("%s lacks the strict directive", folder)
		}
	}
}
