package amd64

import (
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// lanewise has the instructions that work on each lane alone.
var lanewise = map[string]meaning{
	"VPADDW":  apply(2, 2, term.Add),
	"VPADDD":  apply(4, 4, term.Add),
	"VPADDQ":  apply(8, 8, term.Add),
	"VPSUBW":  apply(2, 2, term.Sub),
	"VPSUBD":  apply(4, 4, term.Sub),
	"VPSUBQ":  apply(8, 8, term.Sub),
	"VPMULLW": apply(2, 2, term.Mul),
	"VPMULLD": apply(4, 4, term.Mul),
	"VPMINUW": apply(2, 2, term.Min),
	"VPMINUD": apply(4, 4, term.Min),
	"VPMAXUD": apply(4, 4, term.Max),
	"VPAND":   apply(0, 8, term.And),
	"VPANDD":  apply(4, 8, term.And),
	"VPANDQ":  apply(8, 8, term.And),
	"VPOR":    apply(0, 8, term.Or),
	"VPORD":   apply(4, 8, term.Or),
	"VPORQ":   apply(8, 8, term.Or),
	"VPXOR":   apply(0, 8, term.Xor),
	"VPXORD":  apply(4, 8, term.Xor),
	"VPXORQ":  apply(8, 8, term.Xor),
	"VPANDN":  zip(8, andNot),
	"VPANDNQ": zip(8, andNot),

	"VPTERNLOGD": {4, "v", ternary},
	"VPTERNLOGQ": {8, "v", ternary},

	"VPADDUSB": zip(1, func(c cpu, x, y word) word { return c.Apply(term.Add, x, c.Apply(term.Min, c.Not(x), y)) }),
	"VPABSQ": {8, "v", func(v *operands) vector {
		return v.Map(8, v.one(), func(x word) word { return v.Select(v.sign(x), v.Apply(term.Sub, v.Number(0), x), x) })
	}},
	"VPMULHRSW": zip(2, func(c cpu, x, y word) word { return c.RoundedProduct(x, y) }),
	"VPMULUDQ":  zip(8, func(c cpu, x, y word) word { return c.Product(c.Slice(x, 0, 32), c.Slice(y, 0, 32)) }),
	"VPMULDQ":   zip(8, func(c cpu, x, y word) word { return c.SignedProduct(c.Slice(x, 0, 32), c.Slice(y, 0, 32)) }),
	"VPMADDWD": zip(4, func(c cpu, x, y word) word {
		half := func(low int) word { return c.SignedProduct(c.Slice(x, low, 16), c.Slice(y, low, 16)) }
		return c.Apply(term.Add, half(0), half(16))
	}),
	"VPMADD52LUQ": multiplyAdd52(0),
	"VPMADD52HUQ": multiplyAdd52(52),

	"VPSLLW":  shift(2, cpu.Left),
	"VPSLLD":  shift(4, cpu.Left),
	"VPSLLQ":  shift(8, cpu.Left),
	"VPSRLW":  shift(2, cpu.Right),
	"VPSRLD":  shift(4, cpu.Right),
	"VPSRLQ":  shift(8, cpu.Right),
	"VPSRAD":  shift(4, cpu.SignedRight),
	"VPSRAQ":  shift(8, cpu.SignedRight),
	"VPROLD":  rotate(4, -1),
	"VPROLQ":  rotate(8, -1),
	"VPRORD":  rotate(4, 1),
	"VPRORQ":  rotate(8, 1),
	"VPSLLVD": zip(4, func(c cpu, x, y word) word { return c.shiftBy(c.Left, x, y) }),
	"VPSLLVQ": zip(8, func(c cpu, x, y word) word { return c.shiftBy(c.Left, x, y) }),
	"VPSRLVD": zip(4, func(c cpu, x, y word) word { return c.shiftBy(c.Right, x, y) }),

	"VPCMPEQD": {0, "v", func(v *operands) vector {
		a, b := v.differing()
		return v.Zip(4, a, b, func(x, y word) word { return v.SignExtend(v.equal(x, y), 32) })
	}},
	"VPTESTMD":  test(4, func(v *operands, x, y word) word { return v.Not(v.IsZero(v.Apply(term.And, x, y))) }),
	"VPTESTNMQ": test(8, func(v *operands, x, y word) word { return v.IsZero(v.Apply(term.And, x, y)) }),
	"VPCMPUQ":   test(8, compare),
}

// apply is op on words of that size.
func apply(lane, size int, op term.Op) meaning {
	sources := (*operands).two
	if op == term.Xor || op == term.Sub {
		sources = (*operands).differing
	}
	return meaning{lane, "v", func(v *operands) vector {
		a, b := sources(v)
		return v.Zip(size, a, b, v.Binary(op))
	}}
}

func zip(lane int, f func(c cpu, x, y word) word) meaning {
	return meaning{lane, "v", func(v *operands) vector {
		a, b := v.two()
		return v.Zip(lane, a, b, func(x, y word) word { return f(v.cpu, x, y) })
	}}
}

func andNot(c cpu, x, y word) word { return c.Apply(term.And, c.Not(x), y) }

func ternary(v *operands) vector {
	a, b := v.two()
	x, y, z := v.Lanes(v.old(), 8), v.Lanes(a, 8), v.Lanes(b, 8)
	for i := range x {
		x[i] = v.truthTable(v.control(), x[i], y[i], z[i])
	}
	return machine.Join(x...)
}

// truthTable looks up each bit of the inputs, of which the first is the top bit of the index.
func (c cpu) truthTable(table int, inputs ...word) word {
	if len(inputs) == 0 {
		return c.Number(int64(-table))
	}
	x, rest := inputs[0], inputs[1:]
	half := 1 << len(rest)
	unset, set := table&(1<<half-1), table>>half
	switch {
	case set == unset:
		return c.truthTable(set, rest...)
	case set == 0:
		return andNot(c, x, c.truthTable(unset, rest...))
	case set == 1<<half-1:
		return c.Apply(term.Or, x, c.truthTable(unset, rest...))
	}
	return c.Apply(term.Xor, c.Apply(term.And, x, c.truthTable(set^unset, rest...)), c.truthTable(unset, rest...))
}

func multiplyAdd52(low int) meaning {
	return meaning{8, "v", func(v *operands) vector {
		a, b := v.two()
		halves := v.Zip(8, a, b, func(x, y word) word {
			return v.ZeroExtend(v.Slice(v.Product(v.Slice(x, 0, 52), v.Slice(y, 0, 52)), low, 52), 64)
		})
		return v.Zip(8, v.old(), halves, v.Binary(term.Add))
	}}
}

// shifted returns the source of a shift by a constant.
func (v *operands) shifted() vector {
	if v.sse && v.sources == 0 {
		return v.old()
	}
	v.Require(!v.sse)
	return v.one()
}

// shift is by a constant, or by the low 64 bits of a register.
func shift(lane int, f func(cpu, word, uint64) word) meaning {
	return meaning{lane, "v", func(v *operands) vector {
		var a vector
		var count word
		if v.constant {
			a, count = v.shifted(), v.Number(int64(v.control()))
		} else {
			i, j := v.both()
			v.Require(v.kind(j) == 'v')
			a, count = v.whole(i), v.Word(v.part(j, 8))
		}
		by := func(x word, n uint64) word { return f(v.cpu, x, n) }
		return v.Map(lane, a, func(x word) word { return v.shiftBy(by, x, count) })
	}}
}

func rotate(lane, direction int) meaning {
	return meaning{lane, "v", func(v *operands) vector {
		right := direction * v.control()
		return v.Map(lane, v.one(), func(x word) word { return v.RotateRight(x, right) })
	}}
}

func (c cpu) equal(x, y word) word { return c.IsZero(c.Apply(term.Sub, x, y)) }

// test sets a bit of a mask for each lane.
func test(lane int, f func(v *operands, x, y word) word) meaning {
	return meaning{0, "k", func(v *operands) vector {
		a, b := v.two()
		bits := v.Lanes(a, lane)
		for i, y := range v.Lanes(b, lane) {
			bits[i] = f(v, bits[i], y)
		}
		return v.bits(bits)
	}}
}

func compare(v *operands, x, y word) word {
	switch v.control() {
	case 0:
		return v.equal(x, y)
	case 1:
		return v.Less(x, y)
	case 2:
		return v.Not(v.Less(y, x))
	case 4:
		return v.Not(v.equal(x, y))
	case 5:
		return v.Not(v.Less(x, y))
	}
	v.Require(v.control() == 6)
	return v.Less(y, x)
}
