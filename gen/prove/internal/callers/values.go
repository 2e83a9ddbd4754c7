package callers

import (
	"go/constant"
	"go/token"
	"go/types"
	"math/big"
	"strconv"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/contract"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/linear"
)

var zero, one = linear.Int(0), linear.Int(1)

func (p *path) learn(facts ...linear.Fact) { p.facts = append(p.facts, facts...) }

func (p *path) within(lo, s, hi linear.Sum) bool {
	return linear.Refutes(p.facts, linear.Less(s, lo)) && linear.Refutes(p.facts, linear.Less(hi, s))
}

func (p *path) unknown() linear.Sum {
	p.unknowns++
	return linear.Unknown("u" + strconv.Itoa(p.unknowns))
}

func is(t types.Type, kind types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&kind != 0
}

// limits returns the range of an integer or a bool, or else of a length.
func (p *path) limits(t types.Type) (lo, hi linear.Sum) {
	switch {
	case is(t, types.IsBoolean):
		return zero, one
	case is(t, types.IsUnsigned):
		return zero, linear.Power(8 * int(p.Sizes.Sizeof(t))).Sub(one)
	case is(t, types.IsInteger):
		half := linear.Power(8*int(p.Sizes.Sizeof(t)) - 1)
		return zero.Sub(half), half.Sub(one)
	}
	longest := int64(1)<<(8*p.Sizes.Sizeof(types.Typ[types.Int])-1) - 1
	if s, ok := t.Underlying().(*types.Slice); ok && p.sizeOf(s.Elem()) > 0 {
		longest = min(longest, contract.MaxLength/p.sizeOf(s.Elem()))
	}
	return zero, linear.Int(longest)
}

// sum returns an integer's value, or the length of a slice or of a pointer's array.
func (p *path) sum(v value) linear.Sum {
	v = p.resolve(v)
	if s := p.sums[v]; s != nil {
		return s
	}
	s := p.exact(v)
	lo, hi := p.limits(v.Type())
	switch {
	case s == nil:
		s = p.unknown()
	case is(v.Type(), types.IsInteger) && !p.within(lo, s, hi):
		s = s.Sub(p.unknown().Mul(hi.Sub(lo).Add(one))) // it may wrap
	}
	if s.Constant() == nil {
		p.learn(linear.Between(lo, s, hi))
	}
	p.sums[v] = s
	return s
}

// exact is sum before any wrapping, or nil where nothing is known.
func (p *path) exact(v value) linear.Sum {
	of := func(x ssa.Value) linear.Sum { return p.sum(v.beside(x)) }
	if pointer, ok := v.Type().Underlying().(*types.Pointer); ok {
		if array, ok := pointer.Elem().Underlying().(*types.Array); ok {
			return linear.Int(array.Len())
		}
	}
	switch x := v.Value.(type) {
	case *ssa.Const:
		switch {
		case x.Value == nil:
			return zero
		case is(x.Type(), types.IsInteger):
			n, _ := new(big.Int).SetString(constant.ToInt(x.Value).ExactString(), 10)
			return linear.Big(n)
		case is(x.Type(), types.IsBoolean):
			return map[bool]linear.Sum{false: zero, true: one}[constant.BoolVal(x.Value)]
		}
	case *ssa.Slice:
		low, high := p.bounds(x, v.in)
		return high.Sub(low)
	case *ssa.Phi:
		// A loop's counter is its start and some multiple of its step.
		if next, ok := x.Edges[len(x.Edges)-1].(*ssa.BinOp); ok && len(x.Edges) == 2 && next.Op == token.ADD && next.X == x {
			_, constantStart := x.Edges[0].(*ssa.Const)
			if _, constantStep := next.Y.(*ssa.Const); constantStart && constantStep && is(x.Type(), types.IsInteger) {
				return of(x.Edges[0]).Add(p.unknown().Mul(of(next.Y)))
			}
		}
	case *ssa.MakeSlice:
		return of(x.Len)
	case *ssa.Convert:
		if is(x.Type(), types.IsInteger) && is(x.X.Type(), types.IsInteger) {
			return of(x.X)
		} else if from, ok := x.X.(*ssa.Convert); ok && is(x.Type(), types.IsInteger) && p.sizeOf(pointee(from.X)) > 0 {
			return p.unknown().Mul(linear.Int(p.Sizes.Alignof(pointee(from.X)))) // an address
		}
	case *ssa.UnOp:
		if x.Op == token.SUB && is(x.Type(), types.IsInteger) {
			return zero.Sub(of(x.X))
		}
	case *ssa.BinOp:
		if is(x.Type(), types.IsInteger) {
			return p.arithmetic(x.Op, of(x.X), of(x.Y))
		}
	case *ssa.Call:
		switch name, args := builtin(x); {
		case name == "len" && isSlice(args[0]):
			return of(args[0])
		case name == "Slice":
			return of(args[1])
		case name == "Sizeof" && p.sizeOf(args[0].Type()) > 0:
			return linear.Int(p.sizeOf(args[0].Type()))
		case (name == "min" || name == "max") && is(x.Type(), types.IsInteger):
			result, sign := p.unknown(), linear.Int(map[string]int64{"min": 1, "max": -1}[name])
			var some linear.Fact
			for _, arg := range args {
				p.learn(linear.AtMost(result.Mul(sign), of(arg).Mul(sign)))
				some = linear.Or(some, linear.Equal(result, of(arg)))
			}
			p.learn(some)
			return result
		}
	}
	return nil
}

func builtin(v ssa.Value) (name string, args []ssa.Value) {
	if call, ok := v.(*ssa.Call); ok {
		if b, ok := call.Call.Value.(*ssa.Builtin); ok {
			return b.Name(), call.Call.Args
		}
	}
	return "", nil
}

func isSlice(v ssa.Value) bool {
	_, ok := v.Type().Underlying().(*types.Slice)
	return ok
}

func (p *path) arithmetic(op token.Token, x, y linear.Sum) linear.Sum {
	switch op {
	case token.ADD:
		return x.Add(y)
	case token.SUB:
		return x.Sub(y)
	case token.MUL:
		return p.product(x, y)
	}
	c := y.Constant()
	if c == nil || c.Sign() <= 0 {
		return nil
	}
	lowBits := new(big.Int).And(c, y.Add(one).Constant()).Sign() == 0
	switch {
	case op == token.SHL && c.BitLen() <= 6:
		return x.Mul(linear.Power(int(c.Int64())))
	case op == token.SHR && c.BitLen() <= 6:
		return p.quotient(x, linear.Power(int(c.Int64())))
	case op == token.AND && lowBits:
		return p.remainder(x, y.Add(one))
	case op == token.AND_NOT && lowBits:
		return x.Sub(p.remainder(x, y.Add(one)))
	case op == token.QUO && linear.Refutes(p.facts, linear.Less(x, zero)):
		return p.quotient(x, y)
	case op == token.REM && linear.Refutes(p.facts, linear.Less(x, zero)):
		return p.remainder(x, y)
	}
	return nil
}

// quotient returns x divided by a positive constant, rounded down.
func (p *path) quotient(x, divisor linear.Sum) linear.Sum {
	if c := x.Constant(); c != nil {
		return linear.Big(new(big.Int).Div(c, divisor.Constant()))
	}
	q := p.unknown()
	p.learn(linear.Between(zero, x.Sub(q.Mul(divisor)), divisor.Sub(one)))
	return q
}

func (p *path) remainder(x, divisor linear.Sum) linear.Sum {
	return x.Sub(p.quotient(x, divisor).Mul(divisor))
}

// product returns xy, with a bound if one factor is small and neither is negative.
func (p *path) product(x, y linear.Sum) linear.Sum {
	xy, small := x.Mul(y), linear.Power(12)
	if x.Constant() == nil && y.Constant() == nil {
		for _, f := range [][2]linear.Sum{{x, y}, {y, x}} {
			if p.within(zero, f[0], small) && linear.Refutes(p.facts, linear.Less(f[1], zero)) {
				p.learn(linear.Between(zero, xy, f[1].Mul(small)))
			}
		}
	}
	return xy
}

func (p *path) bounds(s *ssa.Slice, f *frame) (low, high linear.Sum) {
	low, high = zero, p.sum(value{s.X, f})
	if s.Low != nil {
		low = p.sum(value{s.Low, f})
	}
	if s.High != nil {
		high = p.sum(value{s.High, f})
	}
	return low, high
}

// survive learns that an instruction's bounds check passed.
func (p *path) survive(in ssa.Instruction, f *frame) {
	switch in := in.(type) {
	case *ssa.Slice:
		low, high := p.bounds(in, f)
		if p.learn(linear.Between(zero, low, high)); pointee(in.X) != nil {
			p.learn(linear.AtMost(high, p.sum(value{in.X, f})))
		}
	case *ssa.SliceToArrayPointer:
		p.learn(linear.AtMost(p.sum(value{in, f}), p.sum(value{in.X, f})))
	case *ssa.IndexAddr:
		if isSlice(in.X) {
			p.learn(linear.Between(zero, p.sum(value{in.Index, f}), p.sum(value{in.X, f}).Sub(one)))
		}
	}
}

// condition returns what it means for a bool to have an outcome.
func (p *path) condition(v value, outcome bool) linear.Fact {
	v = p.resolve(v)
	if not, ok := v.Value.(*ssa.UnOp); ok && not.Op == token.NOT {
		return p.condition(v.beside(not.X), !outcome)
	}
	c, ok := v.Value.(*ssa.BinOp)
	if !ok || !is(c.X.Type(), types.IsInteger) {
		return linear.Equal(p.sum(v), map[bool]linear.Sum{false: zero, true: one}[outcome])
	}
	x, y := p.sum(v.beside(c.X)), p.sum(v.beside(c.Y))
	if c.Op == token.GTR || c.Op == token.LEQ {
		x, y = y, x
	}
	switch c.Op {
	case token.EQL, token.NEQ:
		if outcome == (c.Op == token.EQL) {
			return linear.Equal(x, y)
		}
		return linear.Outside(y, x, y)
	default:
		if outcome == (c.Op == token.LSS || c.Op == token.GTR) {
			return linear.Less(x, y)
		}
		return linear.AtMost(y, x)
	}
}
