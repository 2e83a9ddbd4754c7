package main

import (
	"fmt"
	"go/build"
	"go/token"
	"math/big"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/flow"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

// A witness is a file of Fiat-Crypto's output in Go's distribution, which was
// proved in Rocq. Each of its names starts with a prefix.
type witness struct{ field, file, prefix string }

var (
	witnessRoot = filepath.Join(build.Default.GOROOT, "src/crypto/internal/fips140")
	witnesses   = []witness{
		{"p224", "nistec/fiat/p224_fiat64.go", "p224"},
		{"p256", "nistec/fiat/p256_fiat64.go", "p256"},
		{"p384", "nistec/fiat/p384_fiat64.go", "p384"},
		{"p521", "nistec/fiat/p521_fiat64.go", "p521"},
		{"f25519scalar", "edwards25519/scalar_fiat.go", "fiatScalar"},
	}
)

func (w witness) path() string { return filepath.Join(witnessRoot, w.file) }

// selects is the relation that out is the first array if the bit is 0, and else the second.
func selects(m *sym.Machine, _ []spec.Kind, limbs [][]*sym.Value) {
	for i, out := range limbs[0] {
		if !out.Same(m.Select(limbs[1][0], limbs[2][i], limbs[3][i])) {
			m.Fail("selection: limb %d is not the chosen one", i)
		}
	}
}

// claims returns the postconditions that Fiat-Crypto states, but for Nonzero's.
func (w witness) claims() map[string]spec.LimbClaim {
	f := spec.Fields[w.field]
	plain, bytes, bit := f.Reduced(64), f.Reduced(8), spec.UpTo(big.NewInt(1), 64).Named(w.prefix+"Uint1")
	mont, non := plain.Named(w.prefix+"MontgomeryDomainFieldElement"), plain.Named(w.prefix+"NonMontgomeryDomainFieldElement")
	r, word, array := 64*len(plain.Limb), spec.Words(1, 64), spec.Words(len(plain.Limb), 64)
	one := spec.Formula{Text: "1", Of: func(m *sym.Machine, _ []*sym.Value) *sym.Value { return m.Uint(1) }}
	minusA := spec.Formula{Text: "-a", Of: func(m *sym.Machine, in []*sym.Value) *sym.Value { return m.Sub(m.Uint(0), in[0]) }}
	return map[string]spec.LimbClaim{
		w.prefix + "Mul":            spec.Must(f.Congruent(spec.ATimesB, -r), mont, mont, mont),
		w.prefix + "Square":         spec.Must(f.Congruent(spec.ATimesA, -r), mont, mont),
		w.prefix + "Add":            spec.Must(f.Congruent(spec.APlusB, 0), mont, mont, mont),
		w.prefix + "Sub":            spec.Must(f.Congruent(spec.AMinusB, 0), mont, mont, mont),
		w.prefix + "Opp":            spec.Must(f.Congruent(minusA, 0), mont, mont),
		w.prefix + "SetOne":         spec.Must(f.Congruent(one, r), mont),
		w.prefix + "FromMontgomery": spec.Must(f.Congruent(spec.JustA, -r), non, mont),
		w.prefix + "ToMontgomery":   spec.Must(f.Congruent(spec.JustA, r), mont, non),
		w.prefix + "ToBytes":        spec.Must(f.Congruent(spec.JustA, 0), bytes, plain),
		w.prefix + "FromBytes":      spec.Must(f.Congruent(spec.JustA, 0), plain, bytes),
		w.prefix + "Selectznz":      spec.Must(selects, array, bit, array, array),
		w.prefix + "CmovznzU64":     spec.Must(selects, word, bit, word, word),
	}
}

// prove proves a function of w's file, as if that held src.
func (w witness) prove(fn *sym.Function, src string) error {
	if fn.Name != w.prefix+"Nonzero" {
		return proveAmong(w.claims(), fn)
	}
	// Nonzero is no polynomial. It must be the OR of all the limbs.
	type orOf uint // a set of limbs
	dir := path.Dir(w.file)
	p, err := flow.Load(flow.Source{Root: witnessRoot, Module: "witness", Target: portable64, Overlay: map[string][]byte{w.path(): []byte(src)}}, dir)
	if err != nil {
		return err
	}
	return p.Run(func(m *flow.Machine) {
		m.Operate = func(op token.Token, x, y flow.Value) flow.Value {
			a, okA := x.(orOf)
			b, okB := y.(orOf)
			if op != token.OR || !okA || !okB {
				return nil
			}
			return a | b
		}
		var limbs []flow.Value
		for i := range fn.Params[1].Len {
			limbs = append(limbs, orOf(1)<<i)
		}
		out := flow.SliceOf(nil)
		if m.Call(m.Function(dir, fn.Name, 2), out.Pointer, flow.SliceOf(limbs...).Pointer); out.Cells(1)[0] != orOf(1)<<len(limbs)-1 {
			m.Fail("output: it is not the OR of all the limbs")
		}
	})
}

// What another prover has proved, this one must prove too.
func TestFiatIsProved(t *testing.T) {
	t.Parallel()
	for _, w := range witnesses {
		src := readText(t, w.path())
		fns, err := parseLimbs(src)
		if err != nil || len(fns) < 10 {
			t.Fatalf("%s has %d functions: %v", w.file, len(fns), err)
		}
		for _, fn := range fns {
			if err := w.prove(fn, src); err != nil {
				t.Errorf("%s: %v", fn.Name, err)
			}
		}
	}
}

func TestFiatFaults(t *testing.T) {
	t.Parallel()
	const carryIn = `(Add64|Sub64)\((\S+ \S+) uint64\(\w+Uint1\(x\d+\)\)\)`
	p256, scalar := witnesses[1], witnesses[4]
	for _, c := range []struct {
		witness
		function, old, new, want string
	}{
		{p256, "Mul", carryIn, "$1($2 0*uint64(x14))", "congruence|overflow"},
		{p256, "Add", `0xffffffff00000001`, "0xffffffff00000002", "congruence"},
		{p256, "Sub", `uint64\(0x0\), 0xffffffffffffffff`, "0xffffffffffffffff, 0", "congruence|bound"},
		{p256, "SetOne", `0xfffffffe`, "0xffffffff", "congruence"},
		{p256, "Selectznz", `arg2\[2\]`, "arg2[1]", "selection"},
		{p256, "CmovznzU64", `\^x1`, "x1", "selection"},
		{p256, "ToBytes", `>> 8`, ">> 7", "congruence"},
		{p256, "FromBytes", `<< 56`, "<< 55", "congruence"},
		{scalar, "Opp", `0x1000000000000000`, "0", "congruence"},
		{scalar, "ToMontgomery", `0xd2b51da312547e1b`, "0xd2b51da312547e1d", "congruence|overflow"},
		{scalar, "Nonzero", `arg1\[2\]`, "arg1[1]", "not the OR"},
		{scalar, "Nonzero", `\|`, "^", "not the OR"},
	} {
		src := plantAfter(t, readText(t, c.path()), "func "+c.prefix+c.function+"(", c.old, c.new)
		fns, err := parseLimbs(src)
		if err != nil {
			t.Fatal(err)
		}
		fn := fns[slices.IndexFunc(fns, func(fn *sym.Function) bool { return fn.Name == c.prefix+c.function })]
		if got := fmt.Sprint(c.prove(fn, src)); !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%s with %s: got %s, want %s", fn.Name, c.new, got, c.want)
		}
	}
}
