package listing

import (
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

const sample = "github.com/ctcrypto/ctcrypto/ctlint/internal/listing/testdata/sample"

func compileSample(t *testing.T, goarch string) map[string]*Func {
	if goarch != runtime.GOARCH {
		testutil.Full(t)
	}
	env := append(os.Environ(), "GOOS=linux", "CGO_ENABLED=0")
	pkgs, err := Compile(Config{GOARCH: goarch, Env: env}, "./testdata/sample")
	if err != nil {
		t.Fatal(err)
	}
	if len(pkgs) != 1 || pkgs[0].Path != sample {
		t.Fatalf("got %v, want the one package", pkgs)
	}
	funcs := map[string]*Func{}
	for _, f := range pkgs[0].Funcs {
		funcs[strings.TrimPrefix(f.Name, sample+".")] = f
	}
	return funcs
}

// summary lists, sorted, what a caller would have to account for, but for the calls that raise panics.
func summary(f *Func) string {
	var items []string
	for _, in := range f.Insts {
		if in.Kind != Plain && in.Idiom == 0 && !noReturn.MatchString(in.Symbol) {
			item := strings.TrimSpace(in.Kind.String() + " " + in.Symbol + in.Panic)
			items = append(items, strings.ReplaceAll(item, sample+".", ""))
		}
	}
	slices.Sort(items)
	return strings.Join(items, "; ")
}

func first(t *testing.T, f *Func, kind Kind) Inst {
	i := slices.IndexFunc(f.Insts, func(in Inst) bool { return in.Kind == kind && in.Idiom == 0 })
	if i < 0 {
		t.Fatalf("%s has no %v", f.Name, kind)
	}
	return f.Insts[i]
}

func TestCompile(t *testing.T) {
	for _, goarch := range slices.Sorted(maps.Keys(archs)) {
		t.Run(goarch, func(t *testing.T) {
			funcs := compileSample(t, goarch)
			want := map[string]string{
				"Arithmetic": "",
				"Global":     "",
				"Outer":      "table reference table",
				"Index":      "conditional branch runtime.panicBounds",
				"Divide":     "conditional branch runtime.panicdivide; division",
				"Shift":      "conditional branch runtime.panicshift",
				"Float":      "floating-point instruction",
				"Indirect":   "call",
				"Store":      "",
				"StoreIf":    "conditional branch",
				"Explicit":   "call; conditional branch runtime.gopanic",
				"Zero":       "",
				"ZeroBytes":  "",
				"Copy":       "call opaque",
				"Frame":      "call opaque",
				"ZeroSome":   "conditional branch",
			}
			if goarch == "arm" {
				want["Divide"] = "call runtime.udiv; conditional branch runtime.panicdivide"
			}
			for name, want := range want {
				if got := summary(funcs[name]); got != want {
					t.Errorf("%s has %q, want %q", name, got, want)
				}
			}

			if goarch == "amd64" || goarch == "arm64" || goarch == "loong64" {
				if jump := first(t, funcs["Switch"], IndirectJump); len(jump.Succs) != 8 {
					t.Errorf("the jump table leads to %v, want 8 cases", jump.Succs)
				}
			}

			if pos := first(t, funcs["Directive"], Branch).Pos; filepath.Base(pos.File) != "other.go" || pos.Line != 70 {
				t.Errorf("after a line directive, a branch is at %v", pos)
			}

			lookup := first(t, funcs["Outer"], Data)
			var calls []InlinedCall
			for c := lookup.Inlined; c != nil; c = c.Parent {
				calls = append(calls, InlinedCall{Callee: c.Callee, Pos: c.Pos})
			}
			file := funcs["Outer"].Pos.File
			wantCalls := []InlinedCall{
				{Callee: sample + ".inner", Pos: Pos{file, 11, 40}},
				{Callee: sample + ".middle", Pos: Pos{file, 12, 41}},
			}
			if lookup.Pos != (Pos{File: file, Line: 10}) || !slices.Equal(calls, wantCalls) {
				t.Errorf("the lookup is at %v in %v, want line 10 in %v", lookup.Pos, calls, wantCalls)
			}

			var wrappers, shapes int
			for name, f := range funcs {
				if strings.Contains(summary(f), Unknown.String()) {
					t.Errorf("%s has %s", name, summary(f))
				}
				if strings.HasPrefix(name, "generic[struct") && f.Wrapper {
					wrappers++
				} else if strings.HasPrefix(name, "generic[go.shape.") && summary(f) == "call opaque" {
					shapes++
				}
			}
			if wrappers != 1 || shapes != 1 {
				t.Errorf("the generic function has %d wrappers and %d instances, want one of each", wrappers, shapes)
			}
		})
	}
}

func TestCompileErrors(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module broken\n", "a.go": "package a\nvar _ = missing\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for goarch, want := range map[string]string{"amd64": "undefined: missing", "wasm": "GOARCH=wasm"} {
		if _, err := Compile(Config{GOARCH: goarch, Dir: dir}, "."); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", goarch, err, want)
		}
	}
}
