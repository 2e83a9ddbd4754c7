package flow

import (
	"cmp"
	"go/constant"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

func is(t types.Type, kind types.BasicInfo) bool {
	b, ok := t.Underlying().(*types.Basic)
	return ok && b.Info()&kind != 0
}

func integral(t types.Type) bool { return is(t, types.IsInteger|types.IsBoolean) }

func signed(t types.Type) bool { return !is(t, types.IsUnsigned) }

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func literal(c *ssa.Const) Value {
	switch {
	case c.Value == nil:
		return pack(c.Type(), zero(c.Type()))
	case is(c.Type(), types.IsBoolean):
		return truth(constant.BoolVal(c.Value))
	case is(c.Type(), types.IsUnsigned):
		return c.Uint64()
	case is(c.Type(), types.IsInteger):
		return uint64(c.Int64())
	}
	return nil
}

// wrap cuts x to the target's width of t.
func (m *Machine) wrap(x uint64, t types.Type) uint64 {
	spare := 64 - 8*m.sizes.Sizeof(t)
	if signed(t) {
		return uint64(int64(x<<spare) >> spare)
	}
	return x << spare >> spare
}

func order(x, y uint64, t types.Type) int {
	if signed(t) {
		return cmp.Compare(int64(x), int64(y))
	}
	return cmp.Compare(x, y)
}

func (m *Machine) binary(e *ssa.BinOp, a, b Value) Value {
	if p, ok := a.(Pointer); ok && b == (Pointer{}) {
		return truth((p.object == nil) == (e.Op == token.EQL))
	}
	x, knowX := a.(uint64)
	y, knowY := b.(uint64)
	t := e.X.Type()
	if !knowX || !knowY {
		if a != nil && b != nil && m.Operate != nil && is(t, types.IsUnsigned) && m.sizes.Sizeof(t) == 8 {
			return m.Operate(e.Op, a, b)
		}
		return nil
	}
	switch e.Op {
	case token.EQL, token.NEQ:
		return truth((x == y) == (e.Op == token.EQL))
	case token.LSS, token.GEQ:
		return truth((order(x, y, t) < 0) == (e.Op == token.LSS))
	case token.GTR, token.LEQ:
		return truth((order(x, y, t) > 0) == (e.Op == token.GTR))
	case token.QUO, token.REM, token.SHL, token.SHR:
		if order(y, 0, e.Y.Type()) < 0 || y == 0 && (e.Op == token.QUO || e.Op == token.REM) {
			m.Fail("not understood: %s by %d", e.Op, int64(y))
		}
	}
	if signed(t) {
		return m.wrap(uint64(compute(e.Op, int64(x), y)), t)
	}
	return m.wrap(compute(e.Op, x, y), t)
}

func compute[T int64 | uint64](op token.Token, x T, y uint64) T {
	switch op {
	case token.ADD:
		return x + T(y)
	case token.SUB:
		return x - T(y)
	case token.MUL:
		return x * T(y)
	case token.QUO:
		return x / T(y)
	case token.REM:
		return x % T(y)
	case token.AND:
		return x & T(y)
	case token.AND_NOT:
		return x &^ T(y)
	case token.OR:
		return x | T(y)
	case token.XOR:
		return x ^ T(y)
	case token.SHL:
		return x << y
	case token.SHR:
		return x >> y
	}
	panic("flow: no such operator: " + op.String())
}

func (m *Machine) unary(e *ssa.UnOp, a Value) Value {
	switch x, known := a.(uint64); {
	case !known:
		return nil
	case e.Op == token.NOT:
		return x ^ 1
	case e.Op == token.SUB:
		return m.wrap(-x, e.Type())
	default:
		return m.wrap(^x, e.Type())
	}
}
