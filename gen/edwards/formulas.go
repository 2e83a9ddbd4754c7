package main

import "github.com/ctcrypto/ctcrypto/gen/internal/formula"

// The types of package curve25519, which describes them.
var (
	element    = formula.Type{Name: "element"}
	completed  = formula.Type{Name: "elementPoint", Fields: []string{"X", "Y", "Z", "T"}}
	cached     = formula.Type{Name: "cached", Fields: []string{"Sum", "Diff", "Z2", "T2d"}}
	affine     = formula.Type{Name: "affine", Fields: []string{"Sum", "Diff", "T2d"}}
	ladder     = formula.Type{Name: "ladder", Fields: []string{"X2", "Z2", "X3", "Z3"}}
	wideLadder = formula.Type{Name: "wideLadder", Fields: []string{"X2", "Z2", "X3", "Z3", "UX", "UZ"}}

	result = formula.Pointer("out", completed, "X3 Y3 Z3 T3")
	input  = formula.Pointer("p", completed, "X1 Y1 Z1 T1")
)

// A documented formula has a comment, which follows its function's name.
// One without is a single method of the field, and needs no Go of its own.
type documented struct {
	*formula.Formula
	doc string
}

// Steps are ordered so that independent work lies between a result and its
// first use. Lower-case x, y, z and t are the extended coordinates of p.
var formulas = []documented{
	{formula.MustParse("double", `
		x = X1 * T1
		y = Y1 * Z1
		z = Z1 * T1
		s = x + y
		x = x^2
		y = y^2
		z = z^2
		s = s^2
		Y3 = x + y
		Z3 = x - y
		X3 = Y3 - s
		T3 = 2*z + Z3
	`, result, input), "sets out = 2p (RFC 8032, section 5.1.4)."},

	{formula.MustParse("cache", `
		t = X1 * Y1
		x = X1 * T1
		y = Y1 * Z1
		z = Z1 * T1
		T2d = t * D2
		Sum = y + x
		Diff = y - x
		Z2 = z + z
	`, formula.Pointer("out", cached, "Sum Diff Z2 T2d"), input, formula.Pointer("d2", element, "D2")),
		"makes p ready to be added, given twice the curve's d."},

	{formula.MustParse("addCached", `
		x = X1 * T1
		t = X1 * Y1
		z = Z1 * T1
		m = negative ? Sum : Diff
		y = Y1 * Z1
		n = negative ? Diff : Sum
		t = t * T2d
		a = y - x
		z = z * Z2
		Z3 = z + t
		b = y + x
		a = a * m
		T3 = z - t
		b = b * n
		swap Z3, T3 if negative
		Y3 = b + a
		X3 = b - a
	`, result, input, formula.Pointer("q", cached, "Sum Diff Z2 T2d"), formula.Bit("negative")),
		"sets out = p + q, or p - q if negative is 1 (RFC 8032,\n// section 5.1.4). Negating q exchanges Sum and Diff, and the sign of T2d."},

	{formula.MustParse("addAffine", `
		x = X1 * T1
		n = negative ? Diff : Sum
		m = negative ? Sum : Diff
		y = Y1 * Z1
		a = y - x
		t = X1 * Y1
		b = y + x
		z = Z1 * T1
		t = t * T2d
		b = b * n
		Z3 = z + t
		T3 = z - t
		a = a * m
		swap Z3, T3 if negative
		Y3 = b + a
		X3 = b - a
	`, result, input, formula.Pointer("q", affine, "Sum Diff T2d"), formula.Bit("negative")),
		"is the cached addition for Z2 = 1."},

	{formula.MustParse("ladderStep", `
		b = X2 - Z2
		c = X3 + Z3
		d = X3 - Z3
		a = X2 + Z2
		bb = flip ? d : b
		cb = c * b
		aa = flip ? c : a
		da = d * a
		bb = bb^2
		d = da - cb
		aa = aa^2
		c = da + cb
		e = aa - bb
		X2 = aa * bb
		X3 = c^2
		b = 121666*e + bb
		d = d^2
		Z2 = e * b
		Z3 = X1 * d
	`, formula.Pointer("s", ladder, "X2 Z2 X3 Z3"), formula.Pointer("u", element, "X1"), formula.Bit("flip")),
		"is the loop body of RFC 7748, section 5, for points whose\n// difference is u. Their sum does not depend on their order, so the swap comes\n// down to choosing which to double."},

	{formula.MustParse("square", "A = A^2", formula.Pointer("a", element, "A")), ""},
	{formula.MustParse("multiply", "A = A * B", formula.Pointer("a", element, "A"), formula.Pointer("b", element, "B")), ""},
}
