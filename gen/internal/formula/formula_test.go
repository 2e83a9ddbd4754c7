package formula

import (
	"go/format"
	"math/big"
	"strings"
	"testing"
)

var (
	pair       = Type{Name: "pair", Fields: []string{"x", "y"}}
	testParams = []Param{
		Pointer("out", pair, "X3 Y3"), Pointer("p", pair, "X1 Y1"), Pointer("e", Type{Name: "Element"}, "E"),
		Bit("s"), Constant("k", big.NewInt(7)),
	}
)

func TestGo(t *testing.T) {
	f := MustParse("f", `
		a = X1 * E // a comment
		sum = Y1^2

		a=a+k
		a = a - sum
		b = -a
		b = b / 2
		swap a, b if s
		b = 121666 * b
		b = 17*a + b
		X3 = a - 2*sum
		Y3 = s ? a : X3
		a = b
	`, testParams...)
	got, err := format.Source([]byte(f.Go("twin", "Element")))
	if err != nil {
		t.Fatal(err)
	}
	const want = `func twin(out *pair, p *pair, e *Element, s int) {
		var a, sum, b, sum0 Element
		a.Multiply(&p.x, e) // a = X1 * E
		sum.Square(&p.y) // sum = Y1^2
		a.Add(&a, &k) // a=a+k
		a.Subtract(&a, &sum) // a = a - sum
		b.Negate(&a) // b = -a
		halve(&b, &b) // b = b / 2
		a.Swap(&b, s) // swap a, b if s
		scale(&b, &b, 121666) // b = 121666 * b
		scale(&sum0, &a, 17)
		b.Add(&sum0, &b) // b = 17*a + b
		sum0.Add(&sum, &sum)
		out.x.Subtract(&a, &sum0) // X3 = a - 2*sum
		out.y.Select(&a, &out.x, s) // Y3 = s ? a : X3
		a.Set(&b) // a = b
	}`
	if words := func(s string) string { return strings.Join(strings.Fields(s), " ") }; words(string(got)) != words(want) {
		t.Errorf("got\n%s", got)
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"X3":                  "not a step",
		"X3 = X1^3":           "not a step",
		"X3 = X1 / 3":         "not a step",
		"X3 = X1 * Y1 + E":    "not a step",
		"X3 = X1 Y1":          "not a step",
		"X3 = 0*X1":           "coefficient 0",
		"X3 = E - 121667*X1":  "coefficient 121667",
		"X3 = t":              "t is read before",
		"t = t + E":           "t is read before",
		"k = E":               "k is a constant",
		"p = E":               "p is a parameter",
		"X3 = E ? X1 : Y1":    "E is not a bit",
		"swap X3, X3 if s":    "with itself",
		"X3 = E \n Y3 = X1^2": "X1 is read after X3",
	} {
		if _, err := Parse("f", text, testParams...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	for want, params := range map[string][]Param{
		"2 elements, but 1 names":  {Pointer("p", pair, "X")},
		"two elements are named X": {Pointer("p", pair, "X Y"), Pointer("q", pair, "X Z")},
	} {
		if _, err := Parse("f", "", params...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// TestExpand runs expansions on integers, with the output over an argument.
func TestExpand(t *testing.T) {
	const a, b = 1 << 20, 1
	for _, i := range []int{-MaxCoefficient, -8, -3, -2, -1, 1, 2, 3, 9, MaxCoefficient} {
		for j := -17; j <= 17; j++ {
			sum := Step{Op: Sum, Out: "a", Args: []string{"a", "b"}, Coefficients: []int{i, j}}
			if i == 1 && j == 0 {
				continue // a copy
			}
			v := map[string]int64{"a": a, "b": b}
			for _, s := range sum.Expand("scratch") {
				switch s.Op {
				case Add:
					v[s.Out] = v[s.Args[0]] + v[s.Args[1]]
				case Sub:
					v[s.Out] = v[s.Args[0]] - v[s.Args[1]]
				case Negate:
					v[s.Out] = -v[s.Args[0]]
				default:
					t.Fatalf("the expansion has operation %d", s.Op)
				}
			}
			if want := int64(i)*a + int64(j)*b; v["a"] != want || v["b"] != b {
				t.Errorf("%d*a + %d*b: got %v, want a = %d", i, j, v, want)
			}
		}
	}
}
