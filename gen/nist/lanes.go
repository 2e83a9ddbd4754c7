package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/formula"
	"github.com/ctcrypto/ctcrypto/gen/internal/lanes"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// The types of the IFMA kernels, which lanes_limbs.tmpl describes, by
// the names that the tests give their twins.
var (
	projective = formula.Type{Name: "projectiveTwin", Fields: []string{"x", "y", "z"}}
	extended   = formula.Type{Name: "extendedTwin", Fields: []string{"x", "y", "z", "w"}}
	addend     = formula.Type{Name: "addendTwin", Fields: []string{"x", "y", "z", "w", "u", "d", "e", "n"}}
)

// All of these are the complete formulas of Renes, Costello and Batina for
// a = -3. Those on extended points are rearranged to be two products deep: the
// coordinate W = b·Z takes the place of the products by b.
const (
	doubleText = `
		y = 2*Y1
		yy = Y1^2
		xy = X1 * y
		yz = Z1 * y
		yw = W1 * y
		f = 3*Z1
		g = W1 - 2*X1
		t = f * g
		f = 3*X1 + 3*Z1
		g = X1 - Z1
		v = f * g
		f = 3*X1
		g = 2*W1 - X1
		u = f * g
		f = 9*Z1
		zz = f * Z1

		u = u - zz
		w = -u
		plus = yy - t
		minus = yy + t
		yy = 4*yy
		X3 = plus * xy
		Y3 = plus * minus
		Z3 = yy * yz
		W3 = yy * yw
		wyz = w * yz
		uv = u * v
		X3 = X3 + wyz
		Y3 = Y3 + uv`

	extendText = `
		W3 = Z1 * b
		X3 = X1
		Y3 = Y1
		Z3 = Z1`

	prepareText = `
		U2 = X1 * b
		X2 = X1
		Y2 = Y1
		Z2 = Z1
		W2 = W1
		D2 = X1 - W1
		E2 = 3*Z1 - U2
		N2 = -Z1`

	addText = `
		y = -Y2
		y = negative ? y : Y2
		x = 3*X1
		z = 3*Z1
		w = 3*W1
		yy = Y1 * y
		xy = X1 * y
		yz = Z1 * y
		byz = W1 * y
		t = x * Z2
		u = x * D2
		v = x * X2
		bv = x * U2
		s = Y1 * X2
		xy = xy + s
		s = Y1 * Z2
		yz = yz + s
		s = Y1 * W2
		byz = byz + s
		s = z * D2
		t = t + s
		s = z * E2
		w2 = u + s
		s = z * N2
		v = v + s
		s = w * N2
		bv = bv + s

		u = -w2
		plus = yy + t
		minus = yy - t
		X3 = xy * plus
		Y3 = minus * plus
		Z3 = minus * yz
		W3 = minus * byz
		s = w2 * yz
		X3 = X3 + s
		s = u * v
		Y3 = Y3 + s
		s = xy * v
		Z3 = Z3 + s
		s = xy * bv
		W3 = W3 + s`

	sumText = `
		xx = X1 * X2
		yy = Y1 * Y2
		zz = Z1 * Z2
		f = X1 + Z1
		g = X2 + Z2
		xz = f * g
		f = X1 + Y1
		g = X2 + Y2
		xy = f * g
		f = Y1 + Z1
		g = Y2 + Z2
		yz = f * g
		xy = xy - xx - yy
		yz = yz - yy - zz
		xz = xz - xx - zz
		bzz = zz * b
		bxz = xz * b
		plus = yy + 3*xz - 3*bzz
		minus = yy - 3*xz + 3*bzz
		u = 3*bxz - 3*xx - 9*zz
		v = 3*xx - 3*zz
		f = xy * plus
		g = u * yz
		X3 = f - g
		f = plus * minus
		g = u * v
		Y3 = f + g
		f = yz * minus
		g = xy * v
		Z3 = f + g`
)

// A laneRoutine is an IFMA kernel with its comment.
type laneRoutine struct {
	lanes.Kernel
	Formula *formula.Formula
	Doc     string
}

// LaneRoutines lists the IFMA kernels.
func (c curve) LaneRoutines() []laneRoutine {
	var (
		b   = formula.Constant("b", c.params.B)
		out = formula.Pointer("out", extended, "X3 Y3 Z3 W3")
		p   = formula.Pointer("p", extended, "X1 Y1 Z1 W1")
		q   = formula.Pointer("q", addend, "X2 Y2 Z2 W2 U2 D2 E2 N2")
	)
	onePoint := func(f *formula.Formula, doc string) laneRoutine {
		return laneRoutine{lanes.Across(f, c.Lanes(), 8), f, doc}
	}
	sum := formula.MustParse("sum", sumText, formula.Pointer("out", projective, "X3 Y3 Z3"),
		formula.Pointer("p", projective, "X1 Y1 Z1"), formula.Pointer("q", projective, "X2 Y2 Z2"), b)
	return []laneRoutine{
		onePoint(formula.MustParse("extend", extendText, out, p, b), "sets out = p, whose w it ignores"),
		onePoint(formula.MustParse("double", doubleText, out, p), "sets out = 2p"),
		onePoint(formula.MustParse("prepare", prepareText, q, p, b), "sets q = p, ready to be added"),
		onePoint(formula.MustParse("add", addText, out, p, q, formula.Bit("negative")), "sets out = p + q, or p - q if negative is 1"),
		{lanes.Parallel(sum, c.Lanes()), sum, "sets out = p + q in each of eight lanes"},
	}
}

func writeLanes(c curve) {
	f := x86.NewFile()
	for _, r := range c.LaneRoutines() {
		r.Emit(f)
	}
	f.Write(c.dir() + "lanes_amd64.s")
	write(c.dir()+"lanes_amd64.go", "lanes", layout{c, 64})
	write(c.dir()+"lanes_limbs_amd64.go", "lanes_limbs", layout{c, 64})
	write(c.dir()+"lanes_amd64_test.go", "lanes_test", layout{c, 64})
}
