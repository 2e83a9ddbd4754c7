package main

import (
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// avx is AVX2 and AVX-512. With the second, K1 selects the even lanes.
type avx struct {
	x86.Vector
	needs cpu.Features
	m     *machine

	usesEven bool
}

// AX is scratch.
var avxScalars = []reg.GPPhysical{reg.RDI, reg.RSI, reg.RDX, reg.RCX, reg.RBX, reg.R8, reg.R9, reg.R10, reg.R11, reg.R12, reg.R13}

func (t *avx) wide() bool                     { return t.Bytes == 64 }
func (t *avx) size() int                      { return t.Bytes }
func (t *avx) registers() int                 { return t.Bytes / 2 }
func (t *avx) shortestPeriod() int            { return 4 }
func (t *avx) rightCount(count int) int64     { return int64(count) }
func (t *avx) copy(from, to int)              { t.Move(t.Reg(from), t.Reg(to)) }
func (t *avx) v(x *value) reg.Register        { return t.Reg(x.reg) }
func (t *avx) x(v *value) reg.Register        { return t.File.Vector(16).Reg(v.reg) }
func (t *avx) y(v *value) reg.Register        { return t.File.Vector(32).Reg(v.reg) }
func (t *avx) at(p scalar, n int) operand.Mem { return operand.Mem{Base: avxScalars[p], Disp: n} }

func (t *avx) begin(m *machine, signature string) {
	t.m = m
	t.Func(m.name, t.needs, signature)
	m.do(func() {
		if t.usesEven {
			t.MOVL(operand.U32(0x55555555), reg.EAX)
			t.KMOVD(reg.EAX, reg.K1)
		}
	})
}

func (t *avx) end(usedRegisters int) {
	t.ClearHigh(usedRegisters)
	t.Ret()
}

func (t *avx) param(name string) scalar {
	s := t.m.newScalar()
	t.m.do(func() {
		name, part, _ := strings.Cut(name, "_")
		c := t.Param(name)
		switch part {
		case "base":
			c = c.Base()
		case "len":
			c = c.Len()
		}
		t.Load(c, avxScalars[s])
	})
	return s
}

func (t *avx) address(table *table, to scalar) {
	t.m.do(func() {
		if data := table.data(); data != nil {
			t.LEAQ(t.Const(table.name, data), avxScalars[to])
		}
	})
}

func (t *avx) set(to scalar, c int) { t.m.do(func() { t.MOVL(operand.U32(c), avxScalars[to].As32()) }) }

func (t *avx) addScaled(to, index scalar, scale func() int) {
	t.m.do(func() {
		t.IMUL3Q(operand.U32(scale()), avxScalars[index], reg.RAX)
		t.ADDQ(reg.RAX, avxScalars[to])
	})
}

func (t *avx) advance(p scalar, bytes func() int) {
	t.m.do(func() {
		if bytes() != 0 {
			t.ADDQ(operand.I32(bytes()), avxScalars[p])
		}
	})
}

func (t *avx) field(to, from scalar, low, bits int) {
	t.m.do(func() {
		if to != from {
			t.MOVQ(avxScalars[from], avxScalars[to])
		}
		if low > 0 {
			t.SHRQ(operand.U8(low), avxScalars[to])
		}
		if low+bits < 64 {
			t.ANDQ(operand.I32(1<<bits-1), avxScalars[to])
		}
	})
}

func (t *avx) loadMask(to, p scalar) { t.m.do(func() { t.MOVWLZX(t.at(p, 0), avxScalars[to].As32()) }) }

func (t *avx) result(name string, s scalar) {
	t.m.do(func() { t.Store(avxScalars[s], t.Return(name)) })
}

func (t *avx) until(count scalar, body func()) {
	label := t.NewLabel("loop")
	t.m.loop(func() { t.Label(label) }, body, func() {
		t.DECQ(avxScalars[count])
		t.JNE(operand.LabelRef(label))
	})
}

func (t *avx) load(p scalar, offset func() int, period int) *value {
	name := map[int]string{4: "VPBROADCASTD", 16: "VBROADCASTI128", t.Bytes: "VMOVDQU"}[period]
	return t.m.define(func(out *value) { t.Emit(name, t.at(p, offset()), t.v(out)) })
}

func (t *avx) store(v *value, p scalar, offset int) {
	t.m.do(func() { t.Move(t.v(v), t.at(p, offset)) }, v)
}

// piece names the instruction that moves 16 bytes into or out of a vector.
func (t *avx) piece(verb string) string {
	if t.wide() {
		return verb + "I32X4"
	}
	return verb + "I128"
}

func (t *avx) loadPieces(p, stride scalar) *value {
	return t.m.define(func(out *value) {
		for i := range t.Lanes() {
			if i == 0 {
				t.Move(t.at(p, 0), t.x(out))
			} else {
				t.Emit(t.piece("VINSERT"), operand.U8(i), t.at(p, 0), t.v(out), t.v(out))
			}
			t.ADDQ(avxScalars[stride], avxScalars[p])
		}
	})
}

func (t *avx) storePieces(v *value, p, stride scalar) {
	t.m.do(func() {
		for i := range t.Lanes() {
			if i == 0 {
				t.Move(t.x(v), t.at(p, 0))
			} else {
				t.Emit(t.piece("VEXTRACT"), operand.U8(i), t.v(v), t.at(p, 0))
			}
			t.ADDQ(avxScalars[stride], avxScalars[p])
		}
	}, v)
}

func (t *avx) broadcast(param string) *value {
	return t.m.define(func(out *value) {
		t.Load(t.Param(param), reg.EAX)
		t.VMOVD(reg.EAX, t.x(out))
		t.VPBROADCASTD(t.x(out), t.v(out))
	})
}

// A star stands for the lane's size.
var avxNames = map[operation]string{
	plus: "VPADD*", minus: "VPSUB*", minimum: "VPMINU*", product: "VPMULL*", highProduct: "VPMULHRS*",
	and: "VPAND", or: "VPOR", xor: "VPXOR", shuffleBytes: "VPSHUFB",
	left: "VPSLLV*", right: "VPSRLV*", signedRight: "VPSRAV*",
}

func sized(name string, bits int) string {
	return strings.Replace(name, "*", map[int]string{16: "W", 32: "D", 64: "Q"}[bits], 1)
}

// apply appends an instruction whose first source, in Intel's order, is a.
func (t *avx) apply(name string, a, b *value, first ...operand.Op) *value {
	return t.m.define(func(out *value) { t.Emit(name, append(first, t.v(b), t.v(a), t.v(out))...) }, a, b)
}

func (t *avx) immediate(name string, a *value, c int) *value {
	return t.m.define(func(out *value) { t.Emit(name, operand.U8(c), t.v(a), t.v(out)) }, a)
}

func (t *avx) op(o operation, bits int, a, b *value) *value {
	return t.apply(sized(avxNames[o], bits), a, b)
}

func (t *avx) shift(o operation, bits int, a *value, count int) *value {
	if count == 0 {
		return a
	}
	return t.immediate(sized(strings.Replace(avxNames[o], "V*", "*", 1), bits), a, count)
}

func (t *avx) mulSub(a, b, c *value) *value { return t.op(minus, t.m.bits, a, t.m.mul(b, c)) }

func (t *avx) swapPairs(a *value) *value {
	return t.op(shuffleBytes, 8, a, t.m.pattern(8, func(i int) int64 { return int64(i%16 ^ 2) }))
}

// There is no high product of 32-bit lanes, but a whole one of the even lanes.
func (t *avx) estimation() (scale int, near bool) {
	if t.m.bits == 16 {
		return 15, true
	}
	return 32, false
}

// oddLanes makes VPSHUFD copy each odd word over the one below.
const oddLanes = 0b11_11_01_01

func (t *avx) estimate(x *value, w factor) *value {
	if t.m.bits == 16 {
		return t.op(highProduct, 16, x, w.scaled(same))
	}
	even := t.apply("VPMULDQ", x, w.scaled(same))
	odd := t.apply("VPMULDQ", t.immediate("VPSHUFD", x, oddLanes), w.scaled(func(lane int) int { return lane | 1 }))
	if !t.wide() {
		return t.blend(t.immediate("VPSHUFD", even, oddLanes), odd)
	}
	t.usesEven = true
	return t.m.overwrite(func(out *value) { t.VPSHUFD(operand.U8(oddLanes), t.v(even), reg.K1, t.v(out)) }, odd, even)
}

// blend takes the even lanes of one vector, and the odd lanes of another.
func (t *avx) blend(even, odd *value) *value {
	if !t.wide() {
		return t.apply(sized("VPBLEND*", t.m.bits), odd, even, operand.U8(0x55))
	}
	t.usesEven = true
	return t.m.define(func(out *value) { t.Emit(sized("VPBLENDM*", t.m.bits), t.v(even), t.v(odd), reg.K1, t.v(out)) }, even, odd)
}

// avxSums has the sums of the even lanes, and those of the odd.
type avxSums struct {
	*avx
	even, odd *value
}

func (t *avx) newSums() sums {
	zero := func(out *value) { t.Zero(t.x(out)) }
	return avxSums{t, t.m.define(zero), t.m.define(zero)}
}

func (s avxSums) add(a *value, b ...*value) {
	var even, odd *value
	if len(b) == 2 {
		even, odd = s.apply("VPMADDWD", a, b[0]), s.apply("VPMADDWD", a, b[1])
	} else {
		even = s.apply("VPMULDQ", a, b[0])
		odd = s.apply("VPMULDQ", s.immediate("VPSHUFD", a, oddLanes), s.immediate("VPSHUFD", b[0], oddLanes))
	}
	s.update(sized("VPADD*", 2*s.m.bits), s.even, even)
	s.update(sized("VPADD*", 2*s.m.bits), s.odd, odd)
}

func (t *avx) update(name string, sum, x *value) {
	t.m.do(func() { t.Emit(name, t.v(x), t.v(sum), t.v(sum)) }, sum, x)
}

func (s avxSums) finish() func(low int) *value {
	bits := s.m.bits
	return func(low int) *value {
		return s.blend(s.shift(right, 2*bits, s.even, low), s.shift(left, 2*bits, s.odd, bits-low))
	}
}

func (t *avx) shuffles() []shuffle {
	if t.wide() {
		permute := func(from []int) func(a, b *value) (c, d *value) {
			return func(a, b *value) (c, d *value) {
				half := func(from []int) *value {
					indexes := t.m.pattern(32, func(i int) int64 { return int64(from[i]) })
					return t.m.overwrite(func(out *value) { t.VPERMT2D(t.v(b), t.v(indexes), t.v(out)) }, a, indexes, b)
				}
				return half(from[:16]), half(from[16:])
			}
		}
		from := zipOrder(16, 16)
		return slices.Repeat([]shuffle{{from, permute(from), permute(inverted(from))}}, 5)
	}
	twice := func(name string, first, second uint8) func(a, b *value) (c, d *value) {
		return func(a, b *value) (c, d *value) {
			return t.apply(name, a, b, operand.U8(first)), t.apply(name, a, b, operand.U8(second))
		}
	}
	swap := twice("VPERM2I128", 0x20, 0x31)
	halves := shuffle{[]int{0, 1, 2, 3, 8, 9, 10, 11, 4, 5, 6, 7, 12, 13, 14, 15}, swap, swap}
	zip := shuffle{zipOrder(8, 4), func(a, b *value) (c, d *value) {
		return t.apply("VPUNPCKLDQ", a, b), t.apply("VPUNPCKHDQ", a, b)
	}, twice("VSHUFPS", 0b10_00_10_00, 0b11_01_11_01)}
	return []shuffle{halves, zip, zip, zip, halves}
}

func (t *avx) raise(greatest, v *value) { t.update("VPMAXUD", greatest, v) }

func (t *avx) resultGreatest(name string, v *value) {
	if t.wide() {
		t.raise(v, t.m.define(func(out *value) { t.VEXTRACTI64X4(operand.U8(1), t.v(v), t.y(out)) }, v))
	}
	t.raise(v, t.m.define(func(out *value) { t.VEXTRACTI128(operand.U8(1), t.y(v), t.x(out)) }, v))
	t.raise(v, t.immediate("VPSHUFD", v, 0b11_10))
	t.raise(v, t.immediate("VPSHUFD", v, 0b01))
	t.m.do(func() {
		t.VMOVD(t.x(v), reg.EAX)
		t.Store(reg.EAX, t.Return(name))
	}, v)
}

func (t *avx) signs(to scalar, v *value) {
	t.m.do(func() {
		if t.wide() {
			t.VPMOVD2M(t.v(v), reg.K2)
			t.KMOVW(reg.K2, avxScalars[to].As32())
		} else {
			t.VMOVMSKPS(t.v(v), avxScalars[to].As32())
		}
	}, v)
}

func (t *avx) keepWords(out, count, mask scalar, v *value) {
	m, bits := t.m, avxScalars[mask]
	if t.wide() {
		v = m.overwrite(func(kept *value) {
			t.KMOVW(bits.As32(), reg.K2)
			t.VPCOMPRESSD(t.v(kept), reg.K2, t.v(kept))
		}, v)
	} else {
		var orders []byte
		for mask := range 256 {
			var order [8]byte
			for i, word := range chosen(mask) {
				order[i] = byte(word)
			}
			orders = append(orders, order[:]...)
		}
		v = t.apply("VPERMD", m.define(func(order *value) {
			t.LEAQ(t.Const("keepOrders", orders), reg.RAX)
			t.VPMOVZXBD(operand.Mem{Base: reg.RAX, Index: bits, Scale: 8}, t.v(order))
		}), v)
	}
	next := operand.Mem{Base: avxScalars[out], Index: avxScalars[count], Scale: uint8(m.bits / 8)}
	switch {
	case m.bits == 32:
		m.do(func() { t.Move(t.v(v), next) }, v)
	case t.wide():
		m.do(func() { t.VPMOVDW(t.v(v), next) }, v)
	default:
		upper := m.define(func(upper *value) { t.VEXTRACTI128(operand.U8(1), t.v(v), t.x(upper)) }, v)
		narrow := t.apply("VPACKUSDW", v, upper)
		m.do(func() { t.Move(t.x(narrow), next) }, narrow)
	}
	m.do(func() {
		t.POPCNTL(bits.As32(), bits.As32())
		t.ADDQ(bits, avxScalars[count])
	})
}
