package known

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/model"
)

func arguments(sig *types.Signature) []*types.Var {
	args := slices.Collect(sig.Params().Variables())
	if sig.Recv() != nil {
		return slices.Insert(args, 0, sig.Recv())
	}
	return args
}

// A fitting holds a model against a signature.
type fitting struct {
	m        *model.Model
	sig      *types.Signature
	args     []*types.Var
	used     map[int]bool // the arguments that the model mentions
	followed map[int]bool // those whose code is called, handed on, or refused any secret
	faults   []string
}

func (f *fitting) fault(format string, args ...any) {
	f.faults = append(f.faults, fmt.Sprintf(format, args...))
}

// use notes an operand, and returns its type, or nil if that is not known.
func (f *fitting) use(operand int, followed bool) types.Type {
	kind, i, access := model.Split(operand)
	var path []string
	switch kind {
	case model.Argument:
	case model.Field:
		i, path = f.m.Fields[i].Arg, f.m.Fields[i].Names
	case model.Returned:
		if i >= len(f.m.Calls) || !f.m.Calls[i].Result {
			f.fault("call %d has no result", i)
		}
		return nil
	case model.Closure:
		if m := table[f.m.Closures[i]]; m == nil || !m.IsClosure {
			f.fault("there is no closure %s", f.m.Closures[i])
		}
		return nil
	default:
		return nil
	}
	if i >= len(f.args) {
		f.fault("there is no argument %d", i)
		return nil
	}
	f.used[i], f.followed[i] = true, f.followed[i] || followed
	t := f.args[i].Type()
	for _, name := range path {
		if slice, ok := t.Underlying().(*types.Slice); ok {
			t = slice.Elem()
		}
		obj, index, _ := types.LookupFieldOrMethod(t, true, nil, name)
		if _, ok := obj.(*types.Var); !ok || len(index) != 1 {
			f.fault("%s has no field %s", t, name)
			return nil
		}
		t = obj.Type()
	}
	if access != model.Whole {
		return nil
	}
	return t
}

func (f *fitting) flow(flow model.Flow) {
	for _, from := range flow.From {
		f.use(from, flow.Moves && flow.To.Kind != model.Inner)
	}
	results := f.sig.Results()
	switch i := flow.To.Index; flow.To.Kind {
	case model.Result, model.Inner:
		if i >= results.Len() || results.At(i).Type().String() == "error" {
			f.fault("result %d is missing or an error", i)
		}
	default:
		if t := f.use(i, false); t != nil {
			switch t.Underlying().(type) {
			case *types.Pointer, *types.Slice, *types.Map, *types.Interface:
			default:
				f.fault("nothing can be written through argument %d", i)
			}
		}
	}
}

// optional has the number of parameters of the methods that are found by a type assertion.
var optional = map[string]int{"Unwrap": 0, "Is": 1, "As": 1, "WriteTo": 1, "ReadFrom": 1, "Public": 0, "Sign": 3, "SignMessage": 3}

func (f *fitting) call(c model.Call) {
	for _, arg := range c.Args {
		f.use(arg, true)
	}
	t := f.use(c.On, true)
	if t == nil {
		return
	}
	n, ok := optional[c.Method]
	if obj, _, _ := types.LookupFieldOrMethod(t, true, nil, c.Method); obj != nil {
		t = obj.Type()
	} else if c.Method != "" && !types.IsInterface(t) {
		f.fault("%s is not an interface", t)
	}
	if sig, isFunc := t.Underlying().(*types.Signature); isFunc {
		n, ok = sig.Params().Len(), true
	}
	if !ok || n != len(c.Args) {
		f.fault("%q of %s cannot be called with %d arguments", c.Method, t, len(c.Args))
	}
}

// bringsCode reports whether a value of type t is there to be called.
func bringsCode(t types.Type) bool {
	if iface, ok := t.Underlying().(*types.Interface); ok {
		return iface.NumMethods() > 0
	}
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// misfit says how a model fails to fit a signature, or to account for an argument.
func misfit(m *model.Model, sig *types.Signature) []string {
	f := &fitting{m: m, sig: sig, args: arguments(sig), used: map[int]bool{}, followed: map[int]bool{}}
	for _, l := range m.Leaks {
		f.use(l.Arg, true)
	}
	for _, arg := range m.Harmless {
		f.use(arg, true)
	}
	for _, flow := range m.Flows {
		f.flow(flow)
	}
	for _, c := range m.Calls {
		f.call(c)
	}
	for i, arg := range f.args {
		if !f.used[i] {
			f.fault("nothing is said of argument %d", i)
		} else if bringsCode(arg.Type()) && !f.followed[i] && arg != sig.Recv() {
			f.fault("argument %d is never called", i)
		}
	}
	if m.Dynamic == "" {
		return f.faults
	}
	if sig.Results().Len() == 0 || !types.IsInterface(sig.Results().At(0).Type()) {
		return append(f.faults, "the first result is not an interface")
	}
	for method := range sig.Results().At(0).Type().Underlying().(*types.Interface).Methods() {
		if table[on(m.Dynamic)+method.Name()] == nil {
			f.fault("%s has no entry for %s", m.Dynamic, method.Name())
		}
	}
	return f.faults
}

func TestEntriesFitTheirFunctions(t *testing.T) {
	funcs, pkgs := declared(t)
	check := func(name, declaration string, m *model.Model) {
		if fn := funcs[declaration]; fn == nil {
			t.Errorf("%s does not exist", declaration)
		} else if faults := misfit(m, fn.Signature()); faults != nil {
			t.Errorf("%s: %s", name, strings.Join(faults, "; "))
		}
	}
	for name, m := range table {
		if method, ok := signatures[name]; ok {
			check(name, method, m)
		} else if !m.IsClosure && !tooNew(name) {
			check(name, name, m)
		}
	}
	for name := range getters {
		check(name, name, credential)
	}
	for name := range comparers {
		check(name, name, harmless)
	}
	for name := range printers {
		if fn := funcs[name]; fn == nil || !strings.Contains(fn.Signature().String(), "format string, ") {
			t.Errorf("%s does not take a format", name)
		}
	}
	for c, m := range special {
		pkg := pkgs[packageOf(c.global)]
		if _, ok := pkg.Scope().Lookup(c.global[len(pkg.Path())+1:]).(*types.Var); !ok {
			t.Errorf("%s does not exist", c.global)
		}
		check(c.name, c.name, m)
	}
	for name, fn := range funcs {
		if Func(name) == outlet && len(arguments(fn.Signature())) > maxArgs {
			t.Errorf("%s has more than %d arguments", name, maxArgs)
		}
	}
}

func TestMisfitsAreCaught(t *testing.T) {
	funcs, _ := declared(t)
	const aes, read, serve = "crypto/aes.NewCipher", "io.ReadFull", "(*net/http.Server).ListenAndServe"
	for _, c := range []struct {
		name  string
		wrong effect
		want  string
	}{
		{aes, all(), "nothing is said of argument 0"},
		{aes, computes(0, 1), "there is no argument 1"},
		{aes, varies(0, 1), "there is no argument 1"},
		{aes, safe(0, 1), "there is no argument 1"},
		{aes, gets(result(1), 0), "result 1 is missing or an error"},
		{aes, gets(result(2), 0), "result 2 is missing or an error"},
		{aes, computes(0, answer), "call 0 has no result"},
		{aes, all(computes(0), returns(digest)), "has no entry for Decrypt"},
		{read, reads(0), "nothing is said of argument 1"},
		{read, gets(pointee(1), 0), "argument 0 is never called"},
		{read, calls(0, "Write", 1), "cannot be called"},
		{read, calls(0, "Read", 1, 1), "cannot be called"},
		{serve, field(0, "Handle", serves), "has no field Handle"},
		{serve, field(0, "ConnState", hook(1)), "cannot be called"},
	} {
		faults := misfit(entry(c.wrong), funcs[c.name].Signature())
		if !slices.ContainsFunc(faults, func(s string) bool { return strings.Contains(s, c.want) }) {
			t.Errorf("a wrong entry for %s gives %q, want %q", c.name, faults, c.want)
		}
	}
}
