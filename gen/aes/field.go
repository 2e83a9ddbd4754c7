package main

// Multiplication in POLYVAL's field (RFC 8452, section 3), where a product is
// a*b/x^128 modulo x^128 + x^127 + x^126 + x^121 + 1. GHASH is the same on
// reversed blocks (appendix A).
//
// A run of n blocks is hashed as (y + X1)*H^n + X2*H^(n-1) + ... + Xn*H, with
// one reduction at the end. Each product takes three carry-less
// multiplications, by Karatsuba's method.

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// The layout of ghash.Powers. The powers descend to H, so that one load gives
// consecutive blocks theirs. Padding lets a whole vector be loaded at H.
//
// Karatsuba's method also needs each power folded: the XOR of its halves. The
// time to set up a key is mostly that of allocating it, so the wide kernels fold
// as they go. SSE uses half of the table, and keeps the folds in the other.
const (
	powersEnd    = (strideVectors + 1) * 64 // the widest stride, and GCM's lengths
	foldedOffset = -2 * strideVectors * blockSize
)

// longestRun returns the length in bytes of the longest run of blocks for which
// this width has powers: two strides, if the table can hold them. 386 has one,
// to keep its code small.
func (k kernel) longestRun() int {
	if k.Is386() {
		return k.stride()
	}
	return min(2*k.stride(), powersEnd)
}

// powerOf returns the address of H^n.
func powerOf(n int) operand.Mem { return at(table, powersEnd-n*blockSize) }

// The halves that a carry-less multiplication takes from its operands.
const (
	lowHalves   = operand.U8(0x00)
	highHalves  = operand.U8(0x11)
	mixedHalves = operand.U8(0x01)
)

// clmul sets out, which must not be x, to a product of halves of x and m.
func (k kernel) clmul(halves operand.U8, m operand.Op, x, out reg.Register) {
	if operand.IsRegister(m) {
		k.Op("VPCLMULQDQ", halves, x, m, out)
		return
	}
	k.Move(m, out) // SSE would need m aligned, and Zen 3 is faster this way.
	k.Op("VPCLMULQDQ", halves, x, out, out)
}

func (k kernel) swapHalves(in, out reg.Register) { k.Emit("VPSHUFD", operand.U8(0x4e), in, out) }

// foldHalves sets both halves of each lane of data to their XOR.
func (k kernel) foldHalves() {
	k.swapHalves(k.data, k.temp)
	k.xor(k.temp, k.data)
}

// A summand says how a product joins the sum in lo, mid and hi.
type summand int

const (
	starts  summand = iota // it replaces the sum
	adds                   // it is added
	waits                  // it is set aside, in registers that only AVX-512 has
	addsTwo                // it is added together with the one set aside
)

// asideEnd is the end of the registers, from 16, of a product that waits.
const asideEnd = 19

// foldsEnd is the end of the registers, from asideEnd, that loadFolds fills.
const foldsEnd = asideEnd + strideVectors

// loadFolds folds the powers for a stride into registers, which only AVX-512
// has, if any of the lengths has a stride. It overwrites scratch.
func (k kernel) loadFolds(lengths ...reg.Register) {
	if !k.HasAVX512() {
		return
	}
	k.MOVQ(lengths[0], scratch)
	for _, n := range lengths[1:] {
		k.ORQ(n, scratch)
	}
	k.ifAtLeast("folds", scratch, k.stride(), func() {
		for i := range strideVectors {
			k.Move(powerOf((strideVectors-i)*k.Lanes()), k.data)
			k.swapHalves(k.data, k.temp)
			k.Op("VPXOR", k.temp, k.data, k.Reg(asideEnd+i))
		}
	})
}

// multiply multiplies data by the powers in h, which for SSE are in the table.
// It overwrites data and temp.
func (k kernel) multiply(h operand.Op, how summand) { k.multiplyFolded(h, nil, how) }

// multiplyFolded is multiply, given the folds of the powers if they are not nil.
func (k kernel) multiplyFolded(h operand.Op, folds reg.Register, how summand) {
	part := func(halves operand.U8, factor operand.Op, sum reg.Register, aside int) {
		switch how {
		case starts:
			k.clmul(halves, factor, k.data, sum)
		case adds:
			k.clmul(halves, factor, k.data, k.temp)
			k.xor(k.temp, sum)
		case waits:
			k.clmul(halves, factor, k.data, k.Reg(aside))
		case addsTwo:
			k.clmul(halves, factor, k.data, k.temp)
			k.Xor3(k.temp, k.Reg(aside), sum)
		}
	}
	part(lowHalves, h, k.lo, asideEnd-3)
	part(highHalves, h, k.hi, asideEnd-2)
	switch {
	case folds != nil:
		k.foldHalves()
		part(lowHalves, folds, k.mid, asideEnd-1)
	case k.HasAVX(): // Fold both factors at once, each into a half of data.
		k.Op("VPUNPCKLQDQ", h, k.data, k.temp)
		k.Op("VPUNPCKHQDQ", h, k.data, k.data)
		k.xor(k.temp, k.data)
		part(mixedHalves, k.data, k.mid, asideEnd-1)
	default:
		k.foldHalves()
		part(lowHalves, h.(operand.Mem).Offset(foldedOffset), k.mid, asideEnd-1)
	}
}

func (k kernel) clearSum() {
	for _, r := range []reg.Register{k.lo, k.mid, k.hi} {
		k.Zero(lane0(r))
	}
}

const modulusWord = 0xc2 << 56 // x^63 + x^62 + x^57

// reduceLanes reduces each lane of the sum into hi, by two Montgomery steps
// that each cancel the lowest 64 bits.
func (k kernel) reduceLanes() {
	modulus := k.near(k.everyLane("modulus", x86.Words[uint64](modulusWord, 0)))
	step := func(low, next reg.Register) {
		k.clmul(lowHalves, modulus, low, k.temp)
		k.swapHalves(low, low)
		k.Xor3(low, k.temp, next)
	}
	k.Xor3(k.lo, k.hi, k.mid) // Karatsuba's middle term
	step(k.lo, k.mid)
	step(k.mid, k.hi)
}

// reduce sets hash to the reduced sum of all the lanes.
func (k kernel) reduce() {
	k.Comment("Reduce.")
	k.reduceLanes()
	if k.Lanes() == 1 {
		k.Move(k.hi, k.hash)
		return
	}
	half := k.File.Vector(32)
	if k.Lanes() == 4 {
		k.VEXTRACTI64X4(imm(1), k.hi, half.As(k.temp))
		k.xor(half.As(k.temp), half.As(k.hi))
	}
	k.VEXTRACTI128(imm(1), half.As(k.hi), lane0(k.temp))
	k.Op("VPXOR", lane0(k.temp), lane0(k.hi), lane0(k.hash))
}

const powersSignature = "func(table *byte, h *[16]byte, blocks int)"

// powersFunc emits the filling of the table, doubling the number of known
// powers at each step so that few products wait for one another. It stops
// once it has as many as the longest input has blocks.
func (k kernel) powersFunc(name string, features cpu.Features) {
	k.Func(name, features, powersSignature)
	k.Load(k.Param("table"), table)
	k.Load(k.Param("h"), src)
	k.Load(k.Param("blocks"), k.left)
	done := k.NewLabel("powers_done")
	total := k.longestRun() / blockSize
	// The wide kernels keep the powers that are factors of others in the state, in
	// the table's order: a load would wait long for several narrower stores.
	held := func(n int) reg.Register { return k.state[(n-1)/k.Lanes()] }
	store := func(v kernel, n int) {
		v.Move(v.hi, powerOf(n))
		switch {
		case !k.HasAVX():
			v.Move(v.hi, v.data)
			v.foldHalves()
			v.Move(v.data, powerOf(n).Offset(foldedOffset))
		case n == 2:
			wide := k.File.Vector(32)
			k.VINSERTI128(imm(1), lane0(held(1)), wide.As(v.hi), wide.As(held(n)))
		case n == 4 && k.Lanes() == 4:
			k.VINSERTI64X4(imm(1), v.As(held(1)), k.hi, held(n))
		case n < total && n <= len(k.state)*k.Lanes():
			v.Move(v.hi, v.As(held(n)))
		}
	}
	one := newHashKernel(k.File, blockSize)
	one.loadHalves(src, one.hi)
	store(one, 1)
	for known := 1; known < total; known *= 2 {
		v := newHashKernel(k.File, min(known*blockSize, k.Bytes))
		for n := v.Lanes(); n <= known && known+n <= total; n += v.Lanes() {
			v.Commentf("Up to H^%d.", known+n)
			v.jumpIfBelow(k.left, known+n-v.Lanes()+1, done)
			if k.HasAVX() {
				factor := min(known, 16) // H^32 would be ready too late
				v.spread(held(factor), v.data)
				v.multiply(v.As(held(known+n-factor)), starts)
			} else {
				v.Move(powerOf(known), v.data)
				v.multiply(powerOf(n), starts)
			}
			v.reduceLanes()
			store(v, known+n)
		}
	}
	k.Label(done)
	k.Ret()
}
