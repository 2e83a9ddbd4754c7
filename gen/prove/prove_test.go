package main

import (
	"crypto/elliptic"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestModuli(t *testing.T) {
	for name, c := range map[string]elliptic.Curve{
		"p224": elliptic.P224(), "p256": elliptic.P256(), "p384": elliptic.P384(), "p521": elliptic.P521(),
	} {
		if fields[name].p.Cmp(c.Params().P) != 0 || fields[name+"scalar"].p.Cmp(c.Params().N) != 0 {
			t.Errorf("the moduli of %s differ from crypto/elliptic's", name)
		}
	}
	for name, f := range fields {
		if !f.p.ProbablyPrime(0) {
			t.Errorf("the modulus of %s is not prime", name)
		}
	}
}

// A Go type must have one set of bounds, whichever function takes or gives it.
func TestBoundsCompose(t *testing.T) {
	for name := range fields {
		bounds := map[string]string{}
		for pkg, w := range packages {
			for fn, c := range claims(name + "/" + pkg) {
				for _, k := range c.params {
					key, got := fmt.Sprint(k.name, w), fmt.Sprint(k.Layout)
					if want, seen := bounds[key]; seen && k.name != "" && got != want {
						t.Errorf("%s/%s.%s gives %s other bounds", name, pkg, fn, k.name)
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

const solinasSample = `package limbs64
type uint1 uint64
type TightFieldElement [5]uint64
type LooseFieldElement [5]uint64
func Add(out *LooseFieldElement, a, b *TightFieldElement) {
	x := a[0] + b[0]
	out[1], out[2], out[3], out[4] = a[1]+b[1], a[2]+b[2], a[3]+b[3], a[4]+b[4]
	out[0] = x
}
func Selectznz(out *[5]uint64, cond uint1, y, z *[5]uint64) {
	m := -uint64(cond)
	out[0], out[1], out[2] = y[0]&^m|z[0]&m, y[1]&^m|z[1]&m, y[2]&^m|z[2]&m
	out[3], out[4] = y[3]&^m|z[3]&m, y[4]&^m|z[4]&m
}`

const montgomerySample = `package limbs64
import "math/bits"
type MontgomeryDomainFieldElement [4]uint64
func Nonzero(out *uint64, a *[4]uint64) {
	*out = a[0] | a[1] | a[2] | a[3]
}
func Opp(out, a *MontgomeryDomainFieldElement) {
	d0, c := bits.Sub64(0, a[0], 0)
	d1, c := bits.Sub64(0, a[1], c)
	d2, c := bits.Sub64(0, a[2], c)
	d3, c := bits.Sub64(0, a[3], c)
	m := -c
	out[0], c = bits.Add64(d0, m, 0)
	out[1], c = bits.Add64(d1, m&0xffffffff, c)
	out[2], c = bits.Add64(d2, 0, c)
	out[3], _ = bits.Add64(d3, m&0xffffffff00000001, c)
}`

func TestPlantedFaults(t *testing.T) {
	const solinas, montgomery = "f25519", "p256"
	samples := map[string]string{solinas: solinasSample, montgomery: montgomerySample}
	for _, c := range []struct{ field, old, new, want string }{
		{solinas, "", "", "^$"},
		{solinas, "a[0] + b[0]", "a[0] + b[1]", "^Add .*congruence"},
		{solinas, "a[0] + b[0]", "a[0] - b[0]", "^Add .*:6: no overflow"},
		{solinas, "a[0] + b[0]", "a[0] * b[0]", "^Add .*:6: no overflow"},
		{solinas, "a[0] + b[0]", "a[0]&(1<<51-1) + b[0]", "^Add .*:6: congruence"},
		{solinas, "out[0] = x", "out[0] = x + a[1]&0", "^Add .*:8: aliasing"},
		{solinas, "out[0] = x", "out[0] = x; a[0] = 0", "^Add .*:8: aliasing"},
		{solinas, "out[0] = x", "_ = x", "^Add .*limb 0 is never written"},
		{solinas, "out[0] = x", "if x > 0 { out[0] = x }", "^Add .*:8: not understood"},
		{solinas, "out[0] = x", "out[0] = uint64(int64(x))", "^Add .*:8: not understood"},
		{solinas, "out[0] = x", "out[0] = x / 1", "^Add .*:8: not understood"},
		{solinas, "a, b *Tight", "a, b *Loose", "^Add .*composition"},
		{solinas, "Add(out *Loose", "CarryAdd(out *Tight", "^CarryAdd .*:8: output bound"},
		{solinas, "Add(", "Sum(", "^Sum .*no claim"},
		{solinas, "z[3]&m", "z[4]&m", "^Selectznz .*:13: selection"},
		{solinas, "type uint1 uint64", "type uint1 uint64; type uint32 = uint64", "predeclared"},
		{solinas, "out[0] = x", "out[0] = x & uint64(^uint(0))", "depends on the target"},
		{montgomery, "", "", "^$"},
		{montgomery, " | a[3]", "", "^Nonzero .*:5: zero test"},
		{montgomery, "| a[3]", "| a[3] | 1", "^Nonzero .*:5: zero test"},
		{montgomery, "*out = a[0] |", "*out = a[0]; *out = *out |", "^Nonzero .*:5: aliasing"},
		{montgomery, "d2, 0, c", "d2, 0, 0", "^Opp .*congruence"},
		{montgomery, "d2, 0, c", "d2, 0, 2", "^Opp .*:15: no overflow"},
		{montgomery, "m := -c", "m := -(c ^ 1)", "^Opp .*(congruence|output bound)"},
	} {
		root, dir := t.TempDir(), limbRoot+"/"+c.field+"/limbs64"
		plant(t, root, dir+"/limbs.go", strings.Replace(samples[c.field], c.old, c.new, 1))
		got := ""
		fns, err := load(root, dir, nil)
		if err != nil {
			got = err.Error()
		}
		for _, fn := range fns {
			if err := prove(dir, fn); err != nil {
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
	p := fields["p256"].p
	for _, c := range []struct {
		one  *big.Int
		want string
	}{
		{new(big.Int).Mod(pow2(256), p), "<nil>"},
		{sum(p, big.NewInt(-1)), "congruence"},
	} {
		if got := proveSetOne(t, "p256", c.one); !strings.Contains(got, c.want) {
			t.Errorf("SetOne = %#x: got %s, want %s", c.one, got, c.want)
		}
	}
	p = fields["p224"].p
	if got := proveSetOne(t, "p224", sum(p, new(big.Int).Mod(pow2(256), p))); !strings.Contains(got, "output bound") {
		t.Errorf("SetOne = R mod p + p: got %s", got)
	}
}

func proveSetOne(t *testing.T, field string, one *big.Int) string {
	src := "package limbs64\ntype MontgomeryDomainFieldElement [4]uint64\nfunc SetOne(out *MontgomeryDomainFieldElement) {\n"
	for i := range 4 {
		src += fmt.Sprintf("out[%d] = %d >> %d & (1<<64 - 1)\n", i, one, 64*i)
	}
	root, dir := t.TempDir(), limbRoot+"/"+field+"/limbs64"
	plant(t, root, dir+"/limbs.go", src+"}")
	fns, err := load(root, dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(prove(dir, fns[0]))
}

func TestReport(t *testing.T) {
	root := t.TempDir()
	plant(t, root, limbRoot+"/f25519/limbs64/limbs.go", solinasSample)
	plant(t, root, limbRoot+"/f25519/limbs64/limbs_386.go", "package limbs64\nfunc Relax(out *LooseFieldElement, a *TightFieldElement) {}")
	plant(t, root, limbRoot+"/p256/limbs64/limbs_riscv64.s", "")
	plant(t, root, limbRoot+"/p448/limbs64/limbs.go", solinasSample)
	var out strings.Builder
	if proveAll(&out, root, regexp.MustCompile(""), false) {
		t.Error("an incomplete checkout passed")
	}
	for _, want := range []string{
		`FAIL \S+/f25519/limbs64.Relax/fallback: .*not understood`,
		`FAIL \S+/p256/limbs64: .*neither Go nor amd64 or arm64 assembly`,
		`FAIL \S+/p448/limbs64.Add: .*no claim`,
		`FAIL \S+/p384/kernels: `,
		`FAIL curves: `,
		`FAIL rsa/internal/bignum: `,
		`\n2 passed, 36 failed\n$`,
	} {
		if !regexp.MustCompile(want).MatchString(out.String()) {
			t.Errorf("the report lacks %q:\n%s", want, &out)
		}
	}
}
