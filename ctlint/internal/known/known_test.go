package known

import (
	"go/build"
	"go/token"
	"go/types"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"
)

// tooNew reports whether a name belongs to a later release of Go than the one in use.
func tooNew(name string) bool {
	added := strings.Fields("crypto/mldsa. bytes.CutLast strings.CutLast net/http/httptest.NewTestServer")
	return !slices.Contains(build.Default.ReleaseTags, "go1.27") &&
		slices.ContainsFunc(added, func(prefix string) bool { return strings.HasPrefix(strings.TrimLeft(name, "(*"), prefix) })
}

var loadPackages = sync.OnceValues(func() (map[string]*types.Package, error) {
	paths := maps.Clone(outlets)
	for name := range table {
		paths[packageOf(name)] = true
	}
	for _, method := range signatures {
		paths[packageOf(method)] = true
	}
	maps.DeleteFunc(paths, func(path string, _ bool) bool { return tooNew(path + ".") })
	config := &packages.Config{Mode: packages.NeedName | packages.NeedTypes}
	pkgs, err := packages.Load(config, slices.Collect(maps.Keys(paths))...)
	byPath := map[string]*types.Package{}
	for _, p := range pkgs {
		if len(p.Errors) > 0 {
			return nil, p.Errors[0]
		}
		byPath[p.PkgPath] = p.Types
	}
	return byPath, err
})

// declared returns the functions and methods of the packages that the table
// speaks of, under the names that Func is asked for.
func declared(t *testing.T) (map[string]*types.Func, map[string]*types.Package) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("runs the go command, for a Unix target")
	}
	pkgs, err := loadPackages()
	if err != nil {
		t.Fatal(err)
	}
	funcs := map[string]*types.Func{}
	var visit func(*types.Package)
	seen := map[*types.Package]bool{}
	visit = func(pkg *types.Package) {
		if seen[pkg] {
			return
		}
		seen[pkg] = true
		for _, name := range pkg.Scope().Names() {
			switch obj := pkg.Scope().Lookup(name).(type) {
			case *types.Func:
				funcs[obj.FullName()] = obj
			case *types.TypeName:
				if iface, ok := obj.Type().Underlying().(*types.Interface); ok {
					for m := range iface.Methods() {
						funcs[on(pkg.Path()+"."+name)+m.Name()] = m
					}
				} else if named, ok := obj.Type().(*types.Named); ok {
					for m := range named.Methods() {
						funcs[m.FullName()] = m
					}
				}
			}
		}
		for _, imported := range pkg.Imports() {
			visit(imported)
		}
	}
	for _, pkg := range pkgs {
		visit(pkg)
	}
	return funcs, pkgs
}

// A release of Go that adds a way to make or use a private key needs an entry.
func TestPrivateKeysAreCovered(t *testing.T) {
	funcs, _ := declared(t)
	for name, fn := range funcs {
		pkg := packageOf(name)
		if !strings.HasPrefix(pkg, "crypto/") || strings.Contains(pkg, "internal") || !fn.Exported() {
			continue
		}
		text := fn.Signature().String()
		if recv := fn.Signature().Recv(); recv != nil {
			typ := recv.Type().String()
			if !token.IsExported(typ[strings.LastIndexByte(typ, '.')+1:]) {
				continue
			}
			text += typ
		}
		if (strings.Contains(text, "PrivateKey") || strings.Contains(text, "DecapsulationKey")) && table[name] == nil {
			t.Errorf("%s has no entry", name)
		}
	}
}

func TestMarkedTypesAndFieldsExist(t *testing.T) {
	_, pkgs := declared(t)
	typeNames, fields := map[string]bool{}, map[string]bool{}
	for path, pkg := range pkgs {
		for _, name := range pkg.Scope().Names() {
			if obj, ok := pkg.Scope().Lookup(name).(*types.TypeName); ok {
				typeNames[path+"."+name] = true
				if st, ok := obj.Type().Underlying().(*types.Struct); ok {
					for f := range st.Fields() {
						fields[path+"."+f.Name()] = true
					}
				}
			}
		}
	}
	for _, c := range []struct{ marked, declared map[string]bool }{
		{secretTypes, typeNames}, {secretFields, fields}, {publicFields, fields},
	} {
		for name := range c.marked {
			if !c.declared[name] && !tooNew(name) {
				t.Errorf("%s does not exist", name)
			}
		}
	}
}

func TestClosed(t *testing.T) {
	for path, want := range map[string]bool{
		"crypto": true, "crypto/tls": true, "internal/abi": true, "sync/atomic": true,
		"sync": false, "internal/byteorder": false, "cryptography": false,
		"example.com/crypto": false, "golang.org/x/crypto/blowfish": false,
	} {
		if Closed(path) != want {
			t.Errorf("Closed(%q) = %v", path, !want)
		}
	}
}

func TestNamesCredential(t *testing.T) {
	for want, names := range map[bool]string{
		true:  "TOKEN api_key APIKEY PGPASSWORD AWS_SECRET_ACCESS_KEY ADMIN_TOKENS db.password KEY2 SECRET_KEY_BASE ADMIN_PASS",
		false: "HOME MONKEY KEYBOARD TOKENIZER TOKEN_FILE AWS_ACCESS_KEY_ID SSH_PUBLIC_KEY TOKEN_TTL REQUIRE_TOKEN SECRET_BACKEND MAX_TOKENS PASS _",
	} {
		for name := range strings.FieldsSeq(names) {
			if namesCredential(name) != want {
				t.Errorf("namesCredential(%q) = %v", name, !want)
			}
		}
	}
}
