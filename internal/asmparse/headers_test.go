package asmparse

import (
	"errors"
	"go/ast"
	goparser "go/parser"
	gotoken "go/token"
	"go/types"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

func TestGoAsmHeader(t *testing.T) {
	fset := gotoken.NewFileSet()
	file, err := goparser.ParseFile(fset, "p.go", `package p
		const rounds, ratio = -10, 1.5
		type key struct { n byte; _ int16; words [3]uint64 }
		type box[T any] struct { v T }
		type pair = box[[2]int32]`, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("p", fset, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	h := Headers{Package: pkg, Sizes: types.SizesFor("gc", "arm64")}
	src := "#include \"go_asm.h\"\n" + text + "OP $const_rounds, key_words(R0), $key__size, $pair__size"
	f, err := Parse("a.s", []byte(src), Config{Arch: "arm64", Include: h.Include})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := f.Funcs[0].Instrs[0].String(), "OP $-10, 8(R0), $32, $8"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestHeaderMustBeAFile(t *testing.T) {
	if _, _, err := (Headers{Dirs: []string{t.TempDir()}}).Include("."); err == nil || !strings.Contains(err.Error(), "regular file") {
		t.Errorf("including a directory gives %v", err)
	}
}

func goCommand(t *testing.T, args ...string) []string {
	if testing.Short() {
		t.Skip("runs the go command")
	}
	out, err := exec.Command("go", args...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSpace(string(out)), "\n")
}

func TestBuiltInHeadersMatchTheToolchain(t *testing.T) {
	src := "#include \"textflag.h\"\n#include \"funcdata.h\"\n" + text
	for _, m := range regexp.MustCompile(`#define (\w+) +(.)`).FindAllStringSubmatch(textflagHeader+funcdataHeader, -1) {
		if m[2] != "F" && m[2] != "P" {
			src += "OP $"
		}
		src += m[1] + "\n"
	}
	var got [2][]string
	for i, dirs := range [][]string{nil, {filepath.Join(goCommand(t, "env", "GOROOT")[0], "pkg", "include")}} {
		f, err := Parse("a.s", []byte(src), Config{Arch: "amd64", Include: Headers{Dirs: dirs}.Include})
		if err != nil {
			t.Fatal(err)
		}
		for _, in := range f.Funcs[0].Instrs {
			got[i] = append(got[i], in.String())
		}
	}
	if !reflect.DeepEqual(got[0], got[1]) {
		t.Errorf("built in: %q\ntoolchain: %q", got[0], got[1])
	}
}

func TestPublishedAssemblyParses(t *testing.T) {
	goroot := goCommand(t, "env", "GOROOT")[0]
	roots := goCommand(t, "list", "-m", "-f", "{{.Dir}}", "golang.org/x/crypto", "golang.org/x/sys")
	name := regexp.MustCompile(`(?:_(windows|darwin|ios|openbsd|android|plan9))?_(386|amd64|arm|arm64)\.s$`)
	count := 0
	for _, root := range append(roots, filepath.Join(goroot, "src")+string(filepath.Separator)) {
		err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
			if err == nil && d.Name() == "testdata" {
				return fs.SkipDir
			}
			if m := name.FindStringSubmatch(path); m != nil {
				count++
				if err := parseWithoutTypes(path, goroot, m[1], m[2]); err != nil {
					t.Error(err)
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if count < 250 {
		t.Errorf("found only %d files", count)
	}
}

// parseWithoutTypes spares type-checking the runtime for every system: each name
// in the style of go_asm.h that turns out to be missing is added to it.
func parseWithoutTypes(path, goroot, goos, goarch string) error {
	src, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	missing := regexp.MustCompile(`^(\w+_\w+) is not (defined as a constant|a register or a macro)`)
	var goAsm []byte
	h := Headers{Dirs: []string{filepath.Dir(path), filepath.Join(goroot, "pkg", "include")}}
	h.ReadFile = func(path string) ([]byte, error) {
		if filepath.Base(path) == "go_asm.h" {
			return goAsm, nil
		}
		return os.ReadFile(path)
	}
	for added := map[string]bool{}; ; {
		_, err := Parse(path, src, Config{Arch: goarch, Defines: Predefined(goos, goarch, ""), Include: h.Include})
		e, ok := errors.AsType[*Error](err)
		if !ok {
			return err
		}
		m := missing.FindStringSubmatch(e.Msg)
		if m == nil || added[m[1]] {
			return err
		}
		added[m[1]] = true
		goAsm = append(goAsm, "#define "+m[1]+" 8\n"...)
	}
}
