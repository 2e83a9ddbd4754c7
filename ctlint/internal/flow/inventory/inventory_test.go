package inventory

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/ssautil"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/lower"
)

func take(t *testing.T, source string) *Inventory {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", "package p\n"+source, 0)
	if err != nil {
		t.Fatal(err)
	}
	files := []*ast.File{file}
	pkg, info, err := ssautil.BuildPackage(new(types.Config), fset, types.NewPackage("p", "p"), files, ssa.InstantiateGenerics)
	if err != nil {
		t.Fatal(err)
	}
	return Take(&lower.Program{Package: pkg}, info, files, func(fn *ssa.Function) bool { return fn.Name() == "Assembly" })
}

func (c *Inventory) lookup(name string) types.Object { return c.pkg.Scope().Lookup(name) }

// same compares a list, in any order, with the words of want.
func same[T any](t *testing.T, what string, list []T, want string) {
	t.Helper()
	var words []string
	for _, v := range list {
		words = append(words, strings.ReplaceAll(fmt.Sprint(v), "p.", ""))
	}
	slices.Sort(words)
	if got := strings.Join(words, " "); got != want {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func TestEntries(t *testing.T) {
	c := take(t, `
func Exported() func() { called(); generic(1); box[int]{}.Get(); return taken }
func called()          {}
func taken()           {}
func unused()          { unused() }
func generic[T any](T) {}
func Assembly()
func Missing()

type box[T any] struct{}

func (box[T]) Get() {}`)
	same(t, "entries", c.Entries, "(box[int]).Get Assembly Exported init taken unused")
	same(t, "bodies", c.Bodies, "(box[int]).Get Assembly Exported called generic[int] init taken unused")
	same(t, "templates", c.Templates, "(box[T]).Get")
}

func TestTargets(t *testing.T) {
	c := take(t, `
func a() {}
func b() {}

var fixed, open, Exported = a, a, a

func Set(f func()) { fixed, open = b, f }`)
	for name, want := range map[string]string{"fixed": "a b", "open": "<nil> a", "Exported": ""} {
		same(t, name, c.Targets[c.lookup(name).(*types.Var)], want)
	}
}

func TestKindsOfStruct(t *testing.T) {
	c := take(t, `
type Num struct{ limbs []uint64 }
type Key struct{ key [4]byte }
type Text struct{ text string }
type Pair struct{ a, b, c *Text; d, e Key }

func (z *Num) Add(x, y *Num)   { z.limbs[0] = x.limbs[0] + y.limbs[0] }
func (k *Key) Set(l *Key) *Key { *k = *l; return k }
func (k Key) Equal(l Key) bool { return k == l }
func Join(a, b Text) Text      { return Text{a.text + b.text} }`)
	names := func(set map[*types.Var]bool) (all []string) {
		for v := range set {
			all = append(all, v.Name())
		}
		return all
	}
	same(t, "arithmetic", names(c.Arithmetic), "limbs")
	same(t, "reused", names(c.Reused), "text")
}

func TestIsOption(t *testing.T) {
	c := take(t, `
type config struct{}
type Option func(*config)
type Visitor func(*config)
type Hook func(*[4]byte)

func Defaults() (Option, Hook) { return nil, nil }`)
	for name, want := range map[string]bool{"Option": true, "Visitor": false, "Hook": false, "config": false} {
		if got := c.IsOption(c.lookup(name).Type()); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestImplementations(t *testing.T) {
	c := take(t, `
type Real interface{ Do([]int) }
type Wrapped interface{ Pass() }
type Sealed interface{ private() }
type Generic[T any] interface{ Do([]T) }

type value struct{}
type pointer struct{}
type other struct{}
type param[T any] struct{}
type embeds struct{ Real }
type wrapper struct{ next Wrapped }

func (value) Do([]int)    {}
func (*pointer) Do([]int) {}
func (other) Do(*int)     {}
func (param[T]) Do(T)     {}
func (wrapper) Pass()     {}`)
	for _, k := range []struct {
		name, want string
		complete   bool
	}{
		{"Real", "*pointer param[T any] value", true},
		{"Generic", "*pointer param[T any] value", true},
		{"Wrapped", "wrapper", false},
		{"Sealed", "", true},
	} {
		all, complete := c.Implementations(c.lookup(k.name).Type().Underlying().(*types.Interface).Method(0))
		if same(t, k.name, all, k.want); complete != k.complete {
			t.Errorf("%s: complete is %v", k.name, complete)
		}
	}
}
