package spec

import (
	"math/big"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

const CurveRoot = "curves"

// Curves are the packages that have fused kernels.
var Curves = map[string]Curve{
	CurveRoot + "/internal/curve25519": Curve25519(),
	CurveRoot + "/internal/p224":       weierstrass("p224"),
	CurveRoot + "/internal/p256":       weierstrass("p256"),
	CurveRoot + "/internal/p384":       weierstrass("p384"),
	CurveRoot + "/internal/p521":       weierstrass("p521"),
}

// A Curve is the specification of one package under CurveRoot.
type Curve struct {
	Field
	Kernels   map[string]PointClaim
	LimbFiles map[string]map[string]LimbClaim // Go on limbs, by file and function
	Lanes     []LaneSpec
}

// A poly is a polynomial in the coordinates of a kernel's inputs.
type poly = modpoly.Poly

// Values gives the elements of parameters, by name. A bit is one constant.
type Values map[string][]poly

// A ParamType is what a parameter points to.
type ParamType struct {
	Name     string
	Elements int // 0 for a word that is 0 or 1
	Lanes    int // of each bundle, in a vector kernel
}

var (
	BitType     = ParamType{Name: "bit"}
	elementType = ParamType{Name: "element", Elements: 1}
)

// A Param is one parameter of a fused kernel.
type Param struct {
	Name string
	ParamType
	Input, Output bool
}

func Input(name string, s ParamType) Param { return Param{name, s, true, false} }

func Output(name string, s ParamType) Param { return Param{name, s, false, true} }

func updated(name string, s ParamType) Param { return Param{name, s, true, true} }

// A PointClaim says that a kernel's outputs are some polynomials in its inputs.
type PointClaim struct {
	Params  []Param
	Outputs func(inputs Values) Values
}

// Representation returns how kernels hold x: as limbs in a layout, congruent to
// x times a factor.
func (f Field) Representation() (sym.Layout, poly) {
	if f.limbs64 != 0 {
		return f.saturated().Layout, f.Constant(1)
	}
	l := f.Reduced(64).Layout
	return l, modpoly.Const(f.P, Pow2(64*len(l.Limb)))
}

func (f Field) Constant(c int64) poly { return modpoly.Const(f.P, big.NewInt(c)) }

func Square(x poly) poly { return x.Times(x) }

// Choose returns ifZero or ifOne, for a bit that is 0 or 1.
func Choose(bit, ifZero, ifOne poly) poly { return ifZero.Plus(bit.Times(ifOne.Minus(ifZero))) }
