package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
)

// A vector kernel gives each of its n 64-bit lanes every nth block. With
// q = r^n, Horner's rule takes a row of n blocks at a time, h = h·q + m. A
// stride of several rows shares one carry pass:
//
//	h = h·q^3 + m1·q^2 + m2·q + m3
//
// At the end the lanes are multiplied by r^n, ..., r^1 and summed.

// A stride is the number of rows in one turn of a loop, with the number of
// rows from which it repays the computing of its powers of q.
type stride struct{ rows, from int }

// A polyKernel is a vector kernel being emitted.
type polyKernel struct {
	*limbs
	radix   radix
	scalar  polyScalar
	strides []stride // longest first, down to one row
	tables  operand.Mem
}

func vectorKernel(f *x86.File, name string, features cpu.Features, newRadix func(*x86.File) radix) {
	k := polyKernel{scalar: beginPoly(f, name, features), radix: newRadix(f)}
	k.limbs, k.strides = k.radix.layout(), k.radix.strides()
	k.loadConstants()
	k.powersOfR()
	k.oddBlocks()
	k.powersOfQ()
	k.firstRow()
	k.otherRows()
	k.sumLanes()
	k.Comment("Leave no power of r where a goroutine dump could print it.")
	k.Zero(k.t)
	for i := 0; i < (k.strides[0].rows+1)*k.tableSize(); i += k.Bytes {
		k.Move(k.t, k.tables.Offset(i))
	}
	k.scalar.Store(polyState(k.scalar))
	forgetKey(k.scalar)
	f.Ret()
}

func (k *polyKernel) rowSize() int { return k.lanes() * polyBlockSize }

// table returns the place of q^i, or for i = 0 that of the lanes' powers of r.
func (k *polyKernel) table(i int) operand.Mem { return k.tables.Offset(i * k.tableSize()) }

// powersOfR leaves r^n, ..., r^1 in h, in the lanes of a row's first to last
// blocks. The scalar step computes them, since one factor is always r.
func (k *polyKernel) powersOfR() {
	s, n := k.scalar, k.lanes()
	s.Load(polyState(s))
	s.MOVQ(s.R0, s.H[0])
	s.MOVQ(s.R1, s.H[1])
	s.XORQ(s.H[2], s.H[2])
	words := [3]reg.Register{k.a, k.b, k.x}
	for _, w := range words {
		k.Zero(w)
	}
	for power := 1; power <= n; power++ {
		k.Commentf("r^%d", power)
		if power > 1 {
			emit(s.Multiply())
		}
		// Unpacking interleaves the two halves of a row.
		block := n - power
		k.insert(s.H, words, block%(n/2)*2+block/(n/2))
	}
	k.splitWords(k.h)
}

// insert copies three general-purpose registers to one lane of three vectors.
func (k *polyKernel) insert(from, to [3]reg.Register, lane int) {
	if k.HasAVX512() {
		k.MOVL(operand.U32(1<<lane), reg.EAX)
		k.KMOVW(reg.EAX, reg.K1)
	}
	for i := range from {
		if k.HasAVX512() {
			k.VPBROADCASTQ(from[i], reg.K1, to[i])
		} else {
			k.broadcast(from[i], k.t)
			k.VPBLENDD(operand.U8(3<<(2*lane)), k.t, to[i], to[i])
		}
	}
}

// oddBlocks absorbs single blocks until whole rows remain. The processor
// overlaps this with the powers, which do not depend on it.
func (k *polyKernel) oddBlocks() {
	s := k.scalar
	k.Comment("Absorb single blocks until whole rows remain.")
	address := polyState(s)
	for i, h := range s.H {
		k.MOVQ(address.Offset(offsetH+8*i), h)
	}
	k.Label("block")
	k.TESTQ(operand.U32(k.rowSize()-1), remaining)
	k.JZ(operand.LabelRef("tables"))
	emit(s.Block(message))
	advance(k.File, polyBlockSize)
	k.JMP(operand.LabelRef("block"))
	k.Label("tables")
}

// powersOfQ fills the tables that the message is long enough to use.
func (k *polyKernel) powersOfQ() {
	k.tables = k.AlignedLocal(reg.R13, (k.strides[0].rows+1)*k.tableSize(), k.Bytes)
	k.storeTable(k.table(0))
	k.Comment("q, from the first lane")
	for _, h := range k.h {
		k.VPBROADCASTQ(xmm(h), h)
	}
	k.storeTable(k.table(1))
	power := 1
	for i := len(k.strides) - 2; i >= 0; i-- {
		k.jumpIfUnder(k.strides[i].from, "first")
		for power < k.strides[i].rows {
			power++
			k.Commentf("q^%d", power)
			k.product(k.table(1))
			k.radix.carry()
			k.storeTable(k.table(power))
		}
	}
	k.Label("first")
}

// firstRow sets h to the first row, plus the scalar accumulator in lane 0.
func (k *polyKernel) firstRow() {
	k.Comment("h = the first row, plus the accumulator in its first lane")
	for i, w := range []reg.Register{k.a, k.b, k.x} {
		k.VMOVQ(k.scalar.H[i], xmm(w))
	}
	k.splitWords(k.h)
	k.radix.loadRow(message)
	for i, h := range k.h {
		k.radix.rowLimb(i, k.x)
		k.VPADDQ(k.x, h, h)
	}
	advance(k.File, k.rowSize())
}

// otherRows absorbs the rest, from the longest stride that has its tables
// down to the shortest.
func (k *polyKernel) otherRows() {
	var loops []string
	for _, s := range k.strides {
		loops = append(loops, fmt.Sprintf("rows%d", s.rows))
	}
	loops = append(loops, "sum")
	for i := len(k.strides) - 2; i >= 0; i-- {
		// This is the test of powersOfQ, one row later.
		k.jumpIfUnder(k.strides[i].from-1, loops[i+1])
	}
	for i, s := range k.strides {
		k.Label(loops[i])
		k.jumpIfUnder(s.rows, loops[i+1])
		k.absorb(s.rows)
		k.JMP(operand.LabelRef(loops[i]))
	}
	k.Label("sum")
}

// absorb emits one stride. The product of h comes last, so that the others
// overlap the carries of the stride before.
func (k *polyKernel) absorb(rows int) {
	row := func(i int) operand.Mem { return message.Offset((i - 1) * k.rowSize()) }
	k.Commentf("d = m%d", rows)
	k.radix.loadRow(row(rows))
	for i, d := range k.d {
		k.radix.rowLimb(i, d)
	}
	k.radix.beginSum()
	for j := 1; j < rows; j++ {
		k.Commentf("d += m%d * q^%d", j, rows-j)
		k.radix.loadRow(row(j))
		for i := range k.h {
			k.radix.rowLimb(i, k.x)
			k.addProducts(k.x, i, k.table(rows-j))
		}
	}
	k.Commentf("d += h * q^%d", rows)
	for i, h := range k.h {
		k.addProducts(h, i, k.table(rows))
	}
	k.radix.endSum()
	k.Comment("h = d, carried")
	k.radix.carry()
	advance(k.File, rows*k.rowSize())
}

// product sets d to h times a table.
func (k *polyKernel) product(table operand.Mem) {
	for _, d := range k.d {
		k.Zero(d)
	}
	k.radix.beginSum()
	for i, h := range k.h {
		k.addProducts(h, i, table)
	}
	k.radix.endSum()
}

// addProducts adds to d the products of x, which is limb i of one factor, with
// every limb of a table.
func (k *polyKernel) addProducts(x reg.Register, i int, table operand.Mem) {
	for column := range k.d {
		k.radix.multiplyAdd(k.entry(table, column-i), x, column)
	}
}

// sumLanes multiplies each lane by its power of r, and leaves the sum in the
// scalar accumulator. Each column's sum is below 2^62 in either radix.
func (k *polyKernel) sumLanes() {
	k.Comment("d = h * (r^n, ..., r^1)")
	k.product(k.table(0))
	h, low, high := k.scalar.H, reg.RAX, reg.RDX
	k.XORQ(h[1], h[1])
	k.XORQ(h[2], h[2])
	for i, d := range k.d {
		word, shift := i*k.bits/64, i*k.bits%64
		k.Commentf("Sum the lanes of column %d, and add them at bit %d.", i, i*k.bits)
		if k.Bytes == 64 {
			k.VEXTRACTI64X4(operand.U8(1), d, ymm(k.t))
			k.VPADDQ(ymm(k.t), ymm(d), ymm(d))
		}
		k.VEXTRACTI128(operand.U8(1), ymm(d), xmm(k.t))
		k.VPADDQ(xmm(k.t), xmm(d), xmm(d))
		k.VPSRLDQ(operand.U8(8), xmm(d), xmm(k.t))
		k.VPADDQ(xmm(k.t), xmm(d), xmm(d))
		if i == 0 {
			k.VMOVQ(xmm(d), h[0])
			continue
		}
		k.VMOVQ(xmm(d), low)
		k.MOVQ(low, high)
		k.SHLQ(operand.U8(shift), low)
		k.SHRQ(operand.U8(64-shift), high)
		// The word above holds only earlier high parts, so it cannot overflow.
		k.ADDQ(low, h[word])
		k.ADCQ(high, h[word+1])
	}
	fold(k.File, h, low)
}

func (k *polyKernel) jumpIfUnder(rows int, label string) {
	k.CMPQ(remaining, operand.U32(rows*k.rowSize()))
	k.JB(operand.LabelRef(label))
}
