package main

import (
	"math/bits"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// neon is arm64's Advanced SIMD.
type neon struct {
	*a64.File
	needs cpu.Features
	m     *machine

	hasOrders bool // neonOrders points at keepWords' table
}

const neonScratch, neonOrders = a64.R(15), a64.R(16)

func (s scalar) r() a64.R { return a64.General[:neonScratch][s] }
func (v *value) v() a64.V { return a64.V(v.reg) }

// as arranges v in lanes of that many bits.
func (v *value) as(bits int) a64.Vector {
	return map[int]a64.Vector{8: v.v().B16(), 16: v.v().H8(), 32: v.v().S4(), 64: v.v().D2()}[bits]
}

func (t *neon) size() int                          { return 16 }
func (t *neon) registers() int                     { return 32 }
func (t *neon) shortestPeriod() int                { return 16 }
func (t *neon) rightCount(count int) int64         { return -int64(count) }
func (t *neon) estimation() (scale int, near bool) { return t.m.bits - 1, true }
func (t *neon) copy(from, to int)                  { t.Op("VMOV", a64.V(from).B16(), a64.V(to).B16()) }
func (t *neon) end(int)                            { t.Ret() }

func (t *neon) begin(m *machine, signature string) {
	t.m = m
	t.Func(m.name, t.needs, signature)
}

// scalarOp appends an instruction on general registers.
func (t *neon) scalarOp(mnemonic string, operands ...a64.Operand) {
	t.m.do(func() { t.Op(mnemonic, operands...) })
}

func (t *neon) param(name string) scalar {
	s := t.m.newScalar()
	t.scalarOp("MOVD", t.Param(name), s.r())
	return s
}

func (t *neon) set(to scalar, c int)         { t.scalarOp("MOVD", a64.Imm(c), to.r()) }
func (t *neon) loadMask(to, p scalar)        { t.scalarOp("MOVHU", p.r().At(0), to.r()) }
func (t *neon) result(name string, s scalar) { t.scalarOp("MOVD", s.r(), t.Param(name)) }

func (t *neon) address(table *table, to scalar) {
	t.m.do(func() {
		if data := table.data(); data != nil {
			t.Op("MOVD", t.Const(table.name, data), to.r())
		}
	})
}

func (t *neon) addScaled(to, index scalar, scale func() int) {
	t.m.do(func() {
		t.Op("MOVD", a64.Imm(scale()), neonScratch)
		t.Op("MUL", index.r(), neonScratch)
		t.Op("ADD", neonScratch, to.r())
	})
}

func (t *neon) advance(p scalar, bytes func() int) {
	t.m.do(func() {
		if n := bytes(); n > 0 {
			t.Op("ADD", a64.Imm(n), p.r())
		} else if n < 0 {
			t.Op("SUB", a64.Imm(-n), p.r())
		}
	})
}

func (t *neon) field(to, from scalar, low, bits int) {
	if bits == 64 {
		t.scalarOp("MOVD", from.r(), to.r())
	} else {
		t.scalarOp("UBFX", a64.Imm(low), from.r(), a64.Imm(bits), to.r())
	}
}

func (t *neon) until(count scalar, body func()) {
	label := t.NewLabel("loop")
	t.m.loop(func() { t.Place(label) }, body, func() {
		t.Op("SUB", a64.Imm(1), count.r())
		t.Op("CBNZ", count.r(), label)
	})
}

func (t *neon) load(p scalar, offset func() int, _ int) *value {
	return t.m.define(func(out *value) { t.Op("FMOVQ", p.r().At(offset()), out.v().F()) })
}

func (t *neon) store(v *value, p scalar, offset int) {
	t.m.do(func() { t.Op("FMOVQ", v.v().F(), p.r().At(offset)) }, v)
}

func (t *neon) loadPieces(p, stride scalar) *value {
	defer t.scalarOp("ADD", stride.r(), p.r())
	return t.load(p, fixed(0), 16)
}

func (t *neon) storePieces(v *value, p, stride scalar) {
	t.store(v, p, 0)
	t.scalarOp("ADD", stride.r(), p.r())
}

func (t *neon) broadcast(param string) *value {
	t.scalarOp("MOVWU", t.Param(param), neonScratch)
	return t.m.define(func(out *value) { t.Op("VDUP", neonScratch, out.as(32)) })
}

// apply appends an instruction whose first source, in Arm's order, is a.
func (t *neon) apply(mnemonic string, bits int, a, b *value) *value {
	return t.m.define(func(out *value) { t.Op(mnemonic, b.as(bits), a.as(bits), out.as(bits)) }, a, b)
}

func (t *neon) op(o operation, bits int, a, b *value) *value {
	switch o {
	case shuffleBytes:
		return t.m.define(func(out *value) { t.Op("VTBL", b.as(8), a64.List(a.as(8)), out.as(8)) }, a, b)
	case and, or, xor:
		bits = 8
	}
	return t.apply(map[operation]string{
		plus: "VADD", minus: "VSUB", minimum: "VUMIN", product: "VMUL", highProduct: "VSQRDMULH",
		and: "VAND", or: "VORR", xor: "VEOR", left: "VUSHL", right: "VUSHL",
	}[o], bits, a, b)
}

func (t *neon) shift(o operation, bits int, a *value, count int) *value {
	if count == 0 {
		return a
	}
	mnemonic := map[operation]string{left: "VSHL", right: "VUSHR", signedRight: "VSSHR"}[o]
	return t.m.define(func(out *value) { t.Op(mnemonic, a64.Imm(count), a.as(bits), out.as(bits)) }, a)
}

func (t *neon) mulSub(a, b, c *value) *value {
	bits := t.m.bits
	return t.m.overwrite(func(out *value) { t.Op("VMLS", c.as(bits), b.as(bits), out.as(bits)) }, a, b, c)
}

func (t *neon) swapPairs(a *value) *value {
	return t.m.define(func(out *value) { t.Op("VREV32", a.as(16), out.as(16)) }, a)
}

func (t *neon) estimate(x *value, w factor) *value {
	return t.op(highProduct, t.m.bits, x, w.scaled(same))
}

// neonSums has, for each b, the sums of the lower lanes and those of the upper.
type neonSums struct {
	*neon
	halves []*value
}

func (t *neon) newSums() sums {
	s := neonSums{neon: t}
	for range 2 * 32 / t.m.bits {
		s.halves = append(s.halves, t.m.define(func(out *value) { t.Op("VMOVI", a64.Imm(0), out.as(8)) }))
	}
	return s
}

func (s neonSums) add(a *value, b ...*value) {
	bits := s.m.bits
	half := func(v *value) a64.Vector { return map[int]a64.Vector{16: v.v().H4(), 32: v.v().S2()}[bits] }
	for i, b := range b {
		lower, upper := s.halves[2*i], s.halves[2*i+1]
		s.m.do(func() {
			s.Op("VSMLAL", half(b), half(a), lower.as(2*bits))
			s.Op("VSMLAL2", b.as(bits), a.as(bits), upper.as(2*bits))
		}, a, b, lower, upper)
	}
}

func (s neonSums) finish() func(low int) *value {
	bits, a, b, merge := s.m.bits, s.halves[0], s.halves[1], "VUZP1"
	if bits == 16 {
		a, b, merge = s.apply("VADDP", 32, a, b), s.apply("VADDP", 32, s.halves[2], s.halves[3]), "VTRN1"
	}
	return func(low int) *value {
		return s.apply(merge, bits, s.shift(right, 2*bits, a, low), s.shift(right, 2*bits, b, low))
	}
}

func (t *neon) shuffles() []shuffle {
	twice := func(mnemonic string) func(a, b *value) (c, d *value) {
		return func(a, b *value) (c, d *value) {
			return t.apply(mnemonic+"1", 32, a, b), t.apply(mnemonic+"2", 32, a, b)
		}
	}
	return slices.Repeat([]shuffle{{zipOrder(4, 4), twice("VZIP"), twice("VUZP")}}, 3)
}

func (t *neon) raise(greatest, v *value) {
	t.m.do(func() { t.Op("VUMAX", v.as(32), greatest.as(32), greatest.as(32)) }, greatest, v)
}

func (t *neon) resultGreatest(name string, v *value) {
	for _, bytes := range []a64.Imm{8, 4} {
		t.raise(v, t.m.define(func(out *value) { t.Op("VEXT", bytes, v.as(8), v.as(8), out.as(8)) }, v))
	}
	t.m.do(func() { t.Op("VMOV", v.v().S(0), neonScratch) }, v)
	t.scalarOp("MOVW", neonScratch, t.Param(name))
}

func (t *neon) signs(to scalar, v *value) {
	v = t.op(and, 32, t.shift(signedRight, 32, v, 31), t.m.pattern(32, func(word int) int64 { return 1 << word }))
	sum := t.m.define(func(out *value) { t.Op("VADDV", v.as(32), out.v()) }, v)
	t.m.do(func() { t.Op("VMOV", sum.v().S(0), to.r()) }, sum)
}

// keepWords has a row for each mask: the shuffle, and then the count.
func (t *neon) keepWords(out, count, mask scalar, v *value) {
	size := t.m.bits / 8
	var rows []byte
	for mask := range 16 {
		var row [32]byte
		for i, word := range chosen(mask) {
			for j := range size {
				row[i*size+j] = byte(4*word + j)
			}
		}
		row[16] = byte(bits.OnesCount(uint(mask)))
		rows = append(rows, row[:]...)
	}
	if !t.hasOrders {
		t.m.hoist(func() { t.scalarOp("MOVD", t.Const("keepOrders", rows), neonOrders) })
		t.hasOrders = true
	}
	t.scalarOp("ADD", mask.r().LSL(5), neonOrders, mask.r())
	v = t.op(shuffleBytes, 8, v, t.load(mask, fixed(0), 16))
	t.scalarOp("ADD", count.r().LSL(size/2), out.r(), neonScratch)
	t.m.do(func() { t.Op(map[int]string{2: "FMOVD", 4: "FMOVQ"}[size], v.v().F(), neonScratch.At(0)) }, v)
	t.scalarOp("MOVBU", mask.r().At(16), mask.r())
	t.scalarOp("ADD", mask.r(), count.r())
}
