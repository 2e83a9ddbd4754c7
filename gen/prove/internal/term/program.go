package term

import "encoding/binary"

// An operation is an expression without its operands.
type operation struct {
	op            Op
	width, aWidth int
	k             uint64
	table         string // the options of a Pick
}

func (e expression) operation() operation {
	o := operation{op: e.Op, width: e.Width, k: e.K}
	if e.A != nil {
		o.aWidth = e.A.Width
	}
	return o
}

// apply computes o for many operands at once. It is the meaning of each Op.
func (o operation) apply(out, a, b []uint64) {
	mask, shift := ones(o.width), uint(o.aWidth)
	a, b = a[:len(out)], b[:len(out)]
	each := func(f func(x, y uint64) uint64) {
		for i := range out {
			out[i] = f(a[i], b[i]) & mask
		}
	}
	switch o.op {
	case Const:
		each(func(_, _ uint64) uint64 { return o.k })
	case Slice:
		each(func(x, _ uint64) uint64 { return x >> o.k })
	case Concat:
		each(func(x, y uint64) uint64 { return x | y<<shift })
	case SignExtend:
		each(func(x, _ uint64) uint64 { return uint64(int64(x) << (64 - shift) >> (64 - shift)) })
	case Pick:
		each(func(x, _ uint64) uint64 { return uint64(o.table[x]) })
	case Add:
		each(func(x, y uint64) uint64 { return x + y })
	case Sub:
		each(func(x, y uint64) uint64 { return x - y })
	case Mul:
		each(func(x, y uint64) uint64 { return x * y })
	case And:
		each(func(x, y uint64) uint64 { return x & y })
	case Or:
		each(func(x, y uint64) uint64 { return x | y })
	case Xor:
		each(func(x, y uint64) uint64 { return x ^ y })
	case Min:
		each(func(x, y uint64) uint64 { return min(x, y) })
	case Max:
		each(func(x, y uint64) uint64 { return max(x, y) })
	default:
		panic("term: no program has this operation")
	}
}

// A Program computes a term from its inputs. Two that are equal step for step
// are the same function.
type Program []step

type step struct {
	operation
	a, b int // earlier steps; for an Input, a is its number
}

// computable reports whether a program can have t's operation.
func computable(t *Term) bool {
	return t.Op == Const || t.Op >= Add || t.Op >= Slice && t.Op <= Pick && t.Width <= 64 && t.A.Width <= 64
}

// Compile returns t's program, and the terms that it takes as inputs: each that is not
// computable, each Pick of anything but constant bytes, and whatever cut accepts, unless cut is nil.
func Compile(t *Term, cut func(*Term) bool) (p Program, inputs []*Term) {
	index := map[*Term]int{nil: 0}
	var visit func(t *Term) int
	visit = func(t *Term) int {
		if i, done := index[t]; done {
			return i
		}
		var table []byte
		for _, o := range t.Options {
			if o.Op == Const && o.Width == 8 {
				table = append(table, byte(o.K))
			}
		}
		s := step{operation: operation{op: Input, width: t.Width}, a: len(inputs)}
		if !computable(t) || len(table) < len(t.Options) || cut != nil && cut(t) {
			inputs = append(inputs, t)
		} else {
			s = step{t.operation(), visit(t.A), visit(t.B)}
			s.table = string(table)
		}
		index[t], p = len(p), append(p, s)
		return index[t]
	}
	visit(t)
	return p, inputs
}

// Evaluator returns a function that runs p on n values of each input. Its result
// lasts until its next call.
func (p Program) Evaluator(n int) func(inputs ...[]uint64) []uint64 {
	values, memory := make([][]uint64, len(p)), make([]uint64, n*len(p))
	for i, s := range p {
		if values[i] = memory[i*n:][:n]; s.op == Const {
			s.apply(values[i], memory, memory)
		}
	}
	return func(inputs ...[]uint64) []uint64 {
		for i, s := range p {
			if s.op == Input {
				values[i] = inputs[s.a]
			} else if s.op != Const {
				s.apply(values[i], values[s.a], values[s.b])
			}
		}
		return values[len(p)-1]
	}
}

// Key returns a string that only equal programs share.
func (p Program) Key() string {
	var key []byte
	for _, s := range p {
		for _, field := range [...]int{int(s.op), s.width, s.aWidth, s.a, s.b, len(s.table)} {
			key = binary.AppendUvarint(key, uint64(field))
		}
		key = append(binary.AppendUvarint(key, s.k), s.table...)
	}
	return string(key)
}
