package main

import (
	"fmt"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/formula"
	"github.com/ctcrypto/ctcrypto/gen/internal/fuse"
)

var (
	jacobian = formula.Type{Name: "jacobian", Fields: []string{"x", "y", "z"}}

	result = formula.Pointer("out", jacobian, "X3 Y3 Z3")
	p      = formula.Pointer("p", jacobian, "X1 Y1 Z1")
	q      = formula.Pointer("q", jacobian, "X2 Y2 Z2")
)

// A routine is a formula with the comment that follows its name in Go.
type routine struct {
	*formula.Formula
	Doc string
}

// Steps are ordered so that, where possible, a product does not wait for the
// one before it.
var routines = []routine{
	{formula.MustParse("double", `
		zz = Z1^2
		yy = Y1^2
		u = X1 - zz
		v = X1 + zz
		yyyy = yy^2
		t = u * v
		s = X1 * yy
		l = t / 2
		l = l + t
		u = s + s
		w = l^2
		X3 = w - u
		Z3 = Y1 * Z1
		w = s - X3
		w = l * w
		Y3 = w - yyyy
	`, result, p), `sets out = 2p, for every p. It is the usual formula for
a = -3 with the result scaled by 1/2, which removes its small multiples.`},

	{formula.MustParse("addAffine", `
		zz = Z1^2
		s = Y2 * Z1
		h = X2 * zz
		s = s * zz
		h = h - X1
		r = s - Y1
		hh = h^2
		w = r^2
		hhh = hh * h
		v = X1 * hh
		w = w - hhh
		t = Y1 * hhh
		s = v + v
		X3 = w - s
		w = v - X3
		Z3 = Z1 * h
		w = r * w
		Y3 = w - t
	`, result, p, q), `sets out = p + q, taking q.z to be 1, if p is finite and
p ≠ q (Cohen, Miyaji and Ono, 1998). For p = ±q, out.z is 0, and out.x is 0
exactly if p = q.`},

	{formula.MustParse("addSameZ", `
		h = X1 - X2
		r = Y1 - Y2
		hh = h^2
		w = r^2
		u = X1 * hh
		X2 = X2 * hh
		Z2 = Z2 * h
		hhh = u - X2
		w = w - u
		X3 = w - X2
		w = X2 - X3
		Y2 = Y2 * hhh
		w = r * w
		Z3 = h
		Y3 = w - Y2
	`, result, p, q), `adds p and q, taking p.z to be q.z, if they are finite and
p ≠ ±q (Meloni, 2007). It rescales q so that q.z is the sum's z too. The sum's
x and y go to out, and out.z is the factor by which q.z grew.`},

	{formula.MustParse("rescale", `
		zz = Z2^2
		y = Y1 * Z2
		X3 = X1 * zz
		Z3 = Z1 * Z2
		Y3 = y * zz
	`, result, p, q), `sets out to the point p, with its z multiplied by q.z.`},

	{formula.MustParse("negateIf", `
		t = -Y3
		Y3 = cond ? t : Y3
	`, result, formula.Bit("cond")), `sets out = -out if cond is 1.`},

	{formula.MustParse("copyIf", `
		X3 = cond ? X1 : X3
		Y3 = cond ? Y1 : Y3
		Z3 = cond ? Z1 : Z3
	`, result, p, formula.Bit("cond")), `sets out = p if cond is 1.`},
}

// Routines lists the formulas for the templates.
func (curve) Routines() []routine { return routines }

// Signature returns the parameters of a routine's kernel.
func (c curve) Signature(r routine) string { return fuse.Signature(c.Field, r.Formula) }

// Method returns the routine in Go, as a method of its output.
func (r routine) Method() string {
	code := r.Go(r.Name, "field.Element")
	_, rest, _ := strings.Cut(code, ", ")
	return fmt.Sprintf("// %s %s\nfunc (out *jacobian) %[1]s(%[3]s", r.Name, strings.ReplaceAll(r.Doc, "\n", "\n// "), rest)
}

// Operands joins the parameters after out, writing each name by the format for its kind.
func (r routine) Operands(pointer, bit string) string {
	var list []string
	for _, param := range r.Params[1:] {
		format := pointer
		if param.Kind == formula.KindBit {
			format = bit
		}
		list = append(list, fmt.Sprintf(format, param.Name))
	}
	return strings.Join(list, ", ")
}

// Outputs returns how many of out, p and q, in that order, may be the output.
func (r routine) Outputs() int {
	if _, _, used := r.Find("X2"); used && r.Writes(q) {
		return 2
	}
	return 3
}
