package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
)

// An update applies a matrix to a pair of numbers, in pieces of one
// limb of one number. Between pieces it keeps only the carries in registers.
type update struct {
	*x86.File
	matrix    matrix
	at        int           // where the pair starts
	limbs     string        // the parameter that counts its limbs
	multiples []operand.Mem // of p, to add to each number, if any
	pieces    int           // how many have been emitted
}

// cofactors computes the multiples of p for d and e, and returns their update.
func cofactors(f *x86.File) *update {
	u := &update{File: f, at: atD, limbs: "n", matrix: matrix{word(atT), word(atT + 1), word(atT + 2), word(atT + 3)}}
	f.Comment("The multiples of p for d and e.")
	signs := carries
	f.Load(f.Param(u.limbs), t0)
	for i, sign := range signs {
		f.MOVQ(u.top(i, t0), sign)
		f.SARQ(operand.U8(63), sign)
	}
	for row := range 2 {
		multiple := t3
		f.MOVQ(word(atT+2*row), t0)
		f.MOVQ(word(atT+2*row+1), t1)
		f.MOVQ(t0, multiple)
		f.MOVQ(t1, t2)
		f.ANDQ(signs[0], multiple)
		f.ANDQ(signs[1], t2)
		f.ADDQ(t2, multiple)
		f.IMULQ(word(atD), t0)
		f.IMULQ(word(atE), t1)
		f.ADDQ(t1, t0)
		f.IMULQ(word(atPInverse), t0)
		f.ADDQ(multiple, t0)
		f.ANDQ(u.mask(), t0)
		f.SUBQ(t0, multiple)
		u.multiples = append(u.multiples, f.AllocLocal(8))
		f.MOVQ(multiple, u.multiples[row])
	}
	return u
}

func (u *update) mask() operand.Mem { return u.Const("limbMask", x86.Words[uint64](1<<limbBits-1)) }

// top returns the last of a number's n limbs.
func (u *update) top(row int, n reg.Register) operand.Mem {
	return word(u.at+row*maxLimbs-1).Idx(n, 8)
}

// piece emits the next piece, which is skipped if its limb is not in use.
func (u *update) piece() {
	i, row := u.pieces/2, u.pieces%2
	u.pieces++
	skip := u.NewLabel("skip")
	u.jumpIfUnused(i, skip)
	u.limb(i, row)
	u.Label(skip)
}

func (u *update) jumpIfUnused(i int, label string) {
	if i >= 2 {
		limbs, err := u.Param(u.limbs).Resolve()
		output.Check(err)
		u.CMPQ(limbs.Addr, operand.U8(i))
		u.JLE(operand.LabelRef(label))
	}
}

// limb adds up a row's products with limb i, and stores limb i-1 of its result.
func (u *update) limb(i, row int) {
	lo, hi := carries[row], t2
	products := [][2]operand.Op{
		{word(u.at + i), u.matrix[2*row]},
		{word(u.at + maxLimbs + i), u.matrix[2*row+1]},
	}
	if u.multiples != nil {
		products = append(products, [2]operand.Op{u.multiples[row], word(atP + i)})
	}
	if i > 0 {
		u.MOVQ(lo, hi)
		u.SARQ(operand.U8(63), hi)
	}
	for k, product := range products {
		u.MOVQ(product[0], reg.RAX)
		u.IMULQ(product[1])
		if i == 0 && k == 0 {
			u.MOVQ(reg.RAX, lo)
			u.MOVQ(reg.RDX, hi)
			continue
		}
		u.ADDQ(reg.RAX, lo)
		u.ADCQ(reg.RDX, hi)
	}
	if i > 0 {
		u.MOVQ(u.mask(), t0)
		u.ANDQ(lo, t0)
		u.MOVQ(t0, word(u.at+row*maxLimbs+i-1))
	}
	u.SHRQ(operand.U8(limbBits), lo)
	u.SHLQ(operand.U8(64-limbBits), hi)
	u.ORQ(hi, lo)
}

// finish emits the remaining limbs, and stores the carries as the top ones. An
// even number of pieces must have been emitted.
func (u *update) finish() {
	done := u.NewLabel("done")
	for i := u.pieces / 2; i < maxLimbs; i++ {
		u.jumpIfUnused(i, done)
		u.limb(i, 0)
		u.limb(i, 1)
	}
	u.Label(done)
	u.Load(u.Param(u.limbs), t0)
	for row, carry := range carries {
		u.MOVQ(carry, u.top(row, t0))
	}
}
