package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// The shape of edwards25519's table, and of the lanes that it fills.
const (
	edwardsLanes = 8
	rowEntries   = 32
	coordinates  = 3 // of four words each
	entryBytes   = 32 * coordinates
	edwardsLimbs = 5
	edwardsRadix = 51
)

// edwardsKernel emits selectEdwardsAVX512: it scans each row into the frame, and
// then turns each coordinate from rows of words into lanes of limbs.
func edwardsKernel(f *x86.File) {
	f.Func("selectEdwardsAVX512", backend.TableScan.Needs(backend.AVX512), "func(out *[3][5][8]uint64, rows []uint64, identity *[12]uint64, digits *[8]int8)")
	z := f.Vector(64)
	sizes := f.AlignedLocal(reg.RBX, 8*edwardsLanes+edwardsLanes*entryBytes, 64)
	picked := sizes.Offset(8 * edwardsLanes)
	negative := reg.K1

	f.VPMOVSXBQ(f.Pointer("digits", entry), z.Reg(0))
	f.VPMOVQ2M(z.Reg(0), negative)
	f.VPABSQ(z.Reg(0), z.Reg(0))
	f.VMOVDQA64(z.Reg(0), sizes)
	scanRows(z, sizes, picked)

	f.Load(f.Param("out"), out)
	store := func(v reg.Register, coordinate, limb int) {
		f.VMOVDQU64(v, operand.Mem{Base: out, Disp: 8 * edwardsLanes * (edwardsLimbs*coordinate + limb)})
	}
	constant := func(name string, x uint64, r reg.Register) reg.Register {
		f.VPBROADCASTQ(f.Const(name, x86.Words(x)), r)
		return r
	}
	sum, diff, t := [4]reg.Register{}, [4]reg.Register{}, z.Reg(8)
	for i := range sum {
		sum[i], diff[i] = z.Reg(i), z.Reg(4+i)
	}
	ones := constant("limbMask", 1<<edwardsRadix-1, z.Reg(15))

	f.Comment("A negative digit exchanges the first two coordinates.")
	transpose(z, sum, picked)
	transpose(z, diff, picked.Offset(32))
	for i := range sum {
		f.VMOVDQA64(sum[i], t)
		f.VMOVDQA64(diff[i], negative, sum[i])
		f.VMOVDQA64(t, negative, diff[i])
	}
	for i := range edwardsLimbs {
		store(cutLimb(z, sum, i, ones), 0, i)
		store(cutLimb(z, diff, i, ones), 1, i)
	}

	f.Comment("It takes each limb of the third from that of 2^255 - 19.")
	transpose(z, sum, picked.Offset(64))
	for i := range edwardsLimbs {
		limb, prime := cutLimb(z, sum, i, ones), ones
		if i == 0 {
			prime = constant("primeLow", 1<<edwardsRadix-19, z.Reg(14))
		}
		f.VPSUBQ(limb, prime, negative, limb)
		store(limb, 2, i)
	}
	f.Ret()
}

// scanRows picks an entry for each lane. A lane keeps the identity if its digit
// is 0, or if it has no row.
//
// Two entries fill three vectors, so it picks a pair, and then one of the two.
func scanRows(z x86.Vector, sizes, picked operand.Mem) {
	identity, lane, slot, rowEnd := first, reg.RCX, out, reg.R8
	count, mask, two, odd := z.Reg(12), z.Reg(11), z.Reg(13), z.Reg(14)
	pair, y := [3]reg.Register{z.Reg(0), z.Reg(1), z.Reg(2)}, z.Vector(32)
	z.Load(z.Param("rows").Base(), entry)
	z.Load(z.Param("rows").Len(), last)
	z.LEAQ(operand.Mem{Base: entry, Index: last, Scale: 8}, last)
	z.Load(z.Param("identity"), identity)
	z.LEAQ(picked, slot)
	z.XORQ(lane, lane)
	z.VPBROADCASTQ(z.Const("two", x86.Words[uint64](2)), two)

	z.Label("lanes")
	z.VPBROADCASTQ(sizes.Idx(lane, 8), odd)
	z.Zero(count)
	z.VPSUBQ(odd, count, count)
	z.VPSLLQ(operand.U8(63), odd, odd)
	z.VPSRAQ(operand.U8(63), odd, odd)
	z.Comment("The digit 0 is even, so the identity is the second of a pair.")
	z.Zero(pair[0])
	z.VBROADCASTI64X4(operand.Mem{Base: identity}, pair[1])
	z.VMOVDQU64(operand.Mem{Base: identity, Disp: 32}, pair[2])
	z.CMPQ(entry, last)
	z.JCC(operand.LabelRef("picked"))
	z.LEAQ(operand.Mem{Base: entry, Disp: rowEntries * entryBytes}, rowEnd)

	z.Comment("Each pair up to the one wanted replaces the one before.")
	z.AlignLoop(32)
	z.Label("pairs")
	z.VPSRAQ(operand.U8(63), count, mask)
	z.VPADDQ(two, count, count)
	for i, v := range pair {
		z.VPTERNLOGQ(operand.U8(0xb8), operand.Mem{Base: entry, Disp: 64 * i}, mask, v) // mask ? entry : old
	}
	z.ADDQ(operand.U32(2*entryBytes), entry)
	z.CMPQ(entry, rowEnd)
	z.JCS(operand.LabelRef("pairs"))

	z.Label("picked")
	head, tail := z.Reg(3), z.Reg(4) // two coordinates, and the third
	z.VALIGNQ(operand.U8(4), pair[1], pair[2], head)
	z.VALIGNQ(operand.U8(4), pair[2], pair[2], tail)
	z.VPTERNLOGQ(operand.U8(0xb8), pair[0], odd, head)
	z.VPTERNLOGQ(operand.U8(0xb8), pair[1], odd, tail)
	z.VMOVDQU64(head, operand.Mem{Base: slot})
	z.VMOVDQU(y.As(tail), operand.Mem{Base: slot, Disp: 64})
	z.ADDQ(operand.U8(entryBytes), slot)
	z.INCQ(lane)
	z.CMPQ(lane, operand.U8(edwardsLanes))
	z.JCS(operand.LabelRef("lanes"))
}

// transpose sets words[i] to word i of the coordinate at each of eight entries.
func transpose(z x86.Vector, words [4]reg.Register, at operand.Mem) {
	for i, lane := range []int{0, 1, 4, 5} { // with the lane two above
		z.VMOVDQU(at.Offset(lane*entryBytes), z.Vector(32).As(words[i]))
		z.VINSERTI64X4(operand.U8(1), at.Offset((lane+2)*entryBytes), words[i], words[i])
	}
	for half := range 2 {
		z.VPUNPCKLQDQ(words[2*half+1], words[2*half], z.Reg(8+half))
		z.VPUNPCKHQDQ(words[2*half+1], words[2*half], z.Reg(10+half))
	}
	for i, w := range words {
		pairs := []operand.U8{0x88, 0xdd}[i/2] // the even ones, or the odd
		z.VSHUFI64X2(pairs, z.Reg(9+i%2*2), z.Reg(8+i%2*2), w)
	}
}

// cutLimb returns a scratch register that holds limb i of the words.
func cutLimb(z x86.Vector, words [4]reg.Register, i int, ones reg.Register) reg.Register {
	limb, high := z.Reg(8), z.Reg(9)
	word, shift := edwardsRadix*i/64, edwardsRadix*i%64
	z.VPSRLQ(operand.U8(shift), words[word], limb)
	if shift+edwardsRadix > 64 {
		z.VPSLLQ(operand.U8(64-shift), words[word+1], high)
		z.VPORQ(high, limb, limb)
	}
	z.VPANDQ(ones, limb, limb)
	return limb
}
