package main

import (
	"crypto/elliptic"
	"fmt"
	"go/parser"
	"go/token"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/spec"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

func TestModuli(t *testing.T) {
	for name, c := range map[string]elliptic.Curve{
		"p224": elliptic.P224(), "p256": elliptic.P256(), "p384": elliptic.P384(), "p521": elliptic.P521(),
	} {
		if spec.Fields[name].P.Cmp(c.Params().P) != 0 || spec.Fields[name+"scalar"].P.Cmp(c.Params().N) != 0 {
			t.Errorf("the moduli of %s differ from crypto/elliptic's", name)
		}
	}
	for name, f := range spec.Fields {
		if !f.P.ProbablyPrime(0) {
			t.Errorf("the modulus of %s is not prime", name)
		}
	}
}

// A Go type must have one set of bounds, whichever function takes or gives it.
func TestBoundsCompose(t *testing.T) {
	for name := range spec.Fields {
		bounds := map[string]string{}
		for file, w := range limbFiles {
			for fn, c := range spec.Fields[name].LimbClaims(w) {
				for _, k := range c.Params {
					key, got := fmt.Sprint(k.Name, w), fmt.Sprint(k.Layout)
					if want, seen := bounds[key]; seen && k.Name != "" && got != want {
						t.Errorf("%s/%s:%s gives %s other bounds", name, file, fn, k.Name)
					}
					bounds[key] = got
				}
			}
		}
	}
}

func plant(t *testing.T, root, name, src string) {
	t.Helper()
	name = filepath.Join(root, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(src), 0o666); err != nil {
		t.Fatal(err)
	}
}

const solinasSample = `package limbs
type word uint64
type tightFieldElement [5]uint64
type looseFieldElement [5]uint64
func add(out *looseFieldElement, a, b *tightFieldElement) {
	x := a[0] + b[0]
	out[1], out[2], out[3], out[4] = a[1]+b[1], a[2]+b[2], a[3]+b[3], a[4]+b[4]
	out[0] = x
}`

const montgomerySample = `package limbs
import "math/bits"
type montgomeryDomainFieldElement [4]uint64
func sub(out, a, b *montgomeryDomainFieldElement) {
	d0, c := bits.Sub64(a[0], b[0], 0)
	d1, c := bits.Sub64(a[1], b[1], c)
	d2, c := bits.Sub64(a[2], b[2], c)
	d3, c := bits.Sub64(a[3], b[3], c)
	m := -c
	out[0], c = bits.Add64(d0, m, 0)
	out[1], c = bits.Add64(d1, m&0xffffffff, c)
	out[2], c = bits.Add64(d2, 0, c)
	out[3], _ = bits.Add64(d3, m&0xffffffff00000001, c)
}`

// parseLimbs returns the functions of a limb file's text.
func parseLimbs(src string) ([]*sym.Function, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "limbs.go", src, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	return limbFunctions(fset, file)
}

func TestPlantedFaults(t *testing.T) {
	const solinas, montgomery = "f25519", "p256"
	samples := map[string]string{solinas: solinasSample, montgomery: montgomerySample}
	for _, c := range []struct{ field, old, new, want string }{
		{solinas, "", "", "^$"},
		{solinas, "a[0] + b[0]", "a[0] + b[1]", "^add .*congruence"},
		{solinas, "a[0] + b[0]", "a[0] - b[0]", "^add .*:6: no overflow"},
		{solinas, "a[0] + b[0]", "a[0] * b[0]", "^add .*:6: no overflow"},
		{solinas, "a[0] + b[0]", "a[0]&(1<<51-1) + b[0]", "^add .*:6: congruence"},
		{solinas, "out[0] = x", "out[0] = x + a[1]&0", "^add .*:8: aliasing"},
		{solinas, "out[0] = x", "out[0] = x; a[0] = 0", "^add .*:8: aliasing"},
		{solinas, "out[0] = x", "_ = x", "^add .*limb 0 is never written"},
		{solinas, "out[0] = x", "if x > 0 { out[0] = x }", "^add .*:8: not understood"},
		{solinas, "out[0] = x", "out[0] = uint64(int64(x))", "^add .*:8: not understood"},
		{solinas, "out[0] = x", "out[0] = x / 1", "^add .*:8: not understood"},
		{solinas, "a, b *tight", "a, b *loose", "^add .*composition"},
		{solinas, "add(out *loose", "carryAdd(out *tight", "^carryAdd .*:8: output bound"},
		{solinas, "add(", "Sum(", "^Sum .*no claim"},
		{solinas, "type word uint64", "type word uint64; type uint32 = uint64", "predeclared"},
		{solinas, "out[0] = x", "out[0] = x & uint64(^uint(0))", "depends on the target"},
		{solinas, "package limbs", `package limbs; import _ "os"`, "import of os"},
		{montgomery, "", "", "^$"},
		{montgomery, "d2, 0, c", "d2, 0, 0", "^sub .*congruence"},
		{montgomery, "d2, 0, c", "d2, 0, 2", "^sub .*:12: no overflow"},
		{montgomery, "m := -c", "m := -(c ^ 1)", "^sub .*(congruence|output bound)"},
	} {
		f := spec.Fields[c.field]
		claims := f.LimbClaims(64)
		if c.field == solinas {
			claims["add"] = spec.Must(f.Congruent(spec.APlusB, 0), f.Loose(64), f.Tight(64), f.Tight(64))
		}
		got := ""
		fns, err := parseLimbs(strings.Replace(samples[c.field], c.old, c.new, 1))
		if err != nil {
			got = err.Error()
		}
		for _, fn := range fns {
			if err := proveAmong(claims, fn); err != nil {
				got += fn.Name + " " + err.Error() + "\n"
			}
		}
		if !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%q for %q: got %q, want %q", c.new, c.old, got, c.want)
		}
	}
}

// A result that is congruent and fits its limbs must still be below p.
func TestUnreducedOutput(t *testing.T) {
	p := spec.Fields["p256"].P
	for _, c := range []struct {
		one  *big.Int
		want string
	}{
		{new(big.Int).Mod(spec.Pow2(256), p), "<nil>"},
		{spec.Sum(p, big.NewInt(-1)), "congruence"},
	} {
		if got := proveSetOne(t, "p256", c.one); !strings.Contains(got, c.want) {
			t.Errorf("SetOne = %#x: got %s, want %s", c.one, got, c.want)
		}
	}
	p = spec.Fields["p224"].P
	if got := proveSetOne(t, "p224", spec.Sum(p, new(big.Int).Mod(spec.Pow2(256), p))); !strings.Contains(got, "output bound") {
		t.Errorf("SetOne = R mod p + p: got %s", got)
	}
}

func proveSetOne(t *testing.T, field string, one *big.Int) string {
	src := "package limbs\nfunc setOne(out *[4]uint64) {\n"
	for i := range 4 {
		src += fmt.Sprintf("out[%d] = %d >> %d & (1<<64 - 1)\n", i, one, 64*i)
	}
	fns, err := parseLimbs(src + "}")
	if err != nil {
		t.Fatal(err)
	}
	f, justOne := spec.Fields[field], spec.Formula{Text: "1", Of: func(m *sym.Machine, _ []*sym.Value) *sym.Value { return m.Uint(1) }}
	return fmt.Sprint(proveAmong(map[string]spec.LimbClaim{"setOne": spec.Must(f.Congruent(justOne, 256), f.Reduced(64))}, fns[0]))
}

func TestReport(t *testing.T) {
	root := t.TempDir()
	plant(t, root, fieldRoot+"/f25519/limbs_64bit.go", solinasSample)
	plant(t, root, fieldRoot+"/p256/limbs_64bit.go", montgomerySample)
	var out strings.Builder
	if proveAll(&out, root, regexp.MustCompile(""), false) {
		t.Error("an incomplete checkout passed")
	}
	for _, want := range []string{
		`FAIL field/f25519/limbs_64bit.go:add: .*no claim`,
		`FAIL field/p256/limbs_64bit.go: add is missing`,
		`FAIL field/p384: `,
		`FAIL curves/internal/p224/limbs_32bit.go: `,
		`bignum\S+montMul16/arm64 is missing`,
		`FAIL internal/lattice/kemring:bounds: `,
		`\n3 passed, \d+ failed\n$`,
	} {
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("the report lacks %q:\n%s", want, &out)
		}
	}
}
