package main

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/limbgo"
)

// limbCode returns those of Fiat-Crypto's functions that an Element calls. They
// have its signatures and layouts, and its names with a small initial.
func (l layout) limbCode() *limbgo.File {
	f := limbgo.NewFile(l.Field, l.Word)
	f.Comment(fmt.Sprintf("This file is the reference arithmetic on %d-bit words, modulo\n\n\tp = %s\n\n"+
		"An output may be the same variable as an input. No function branches or indexes by a value, and none checks its inputs' bounds.",
		l.Word, l.Formula))
	if l.Montgomery() {
		l.defineMontgomery(f)
	} else {
		l.defineSolinas(f)
	}
	return f
}

func (l layout) defineMontgomery(f *limbgo.File) {
	const (
		mont  = "montgomeryDomainFieldElement"
		plain = "nonMontgomeryDomainFieldElement"
	)
	n, encoded := l.Limbs(l.Word), fmt.Sprintf("[%d]uint8", l.Bytes)
	f.Comment(fmt.Sprintf("An element is %d full words, least significant first, and R is 2^%d. "+
		"Each input must be below p, and then each output is.", n, n*l.Word))
	f.Declare(mont, f.Array(), "holds x as x·R mod p.")
	f.Declare(plain, f.Array(), "holds x as x mod p.")

	f.Define("mul", "out, a, b *"+mont, "sets out to a·b/R mod p, the product in the Montgomery domain.", func(b *limbgo.Block) []limbgo.Word {
		return b.Reduce(b.Product(b.Load("a", nil), b.Load("b", nil)))
	})
	f.Define("square", "out, a *"+mont, "sets out to a·a/R mod p, the square in the Montgomery domain.", func(b *limbgo.Block) []limbgo.Word {
		return b.Reduce(b.Square(b.Load("a", nil)))
	})
	f.Define("add", "out, a, b *"+mont, "sets out to a + b mod p.", func(b *limbgo.Block) []limbgo.Word {
		return b.AddModular(b.Load("a", nil), b.Load("b", nil))
	})
	f.Define("sub", "out, a, b *"+mont, "sets out to a - b mod p.", func(b *limbgo.Block) []limbgo.Word {
		return b.SubModular(b.Load("a", nil), b.Load("b", nil))
	})
	f.Define("fromMontgomery", "out *"+plain+", a *"+mont, "sets out to a/R mod p. As a + m·p < R·p for any m below R, it needs no final subtraction.", func(b *limbgo.Block) []limbgo.Word {
		return b.DivideByR(b.Load("a", nil))
	})
	f.Define("toBytes", "out *"+encoded+", a *"+f.Array(), "writes a in little-endian order, without changing its domain.", func(b *limbgo.Block) []limbgo.Word {
		return b.ToBytes(b.Load("a", nil))
	})
	f.Define("fromBytes", "out *"+f.Array()+", a *"+encoded, "reads the little-endian number a, without changing its domain or reducing it.", (*limbgo.Block).FromBytes)
}

func (l layout) defineSolinas(f *limbgo.File) {
	const (
		tight = "tightFieldElement"
		loose = "looseFieldElement"
	)
	n, encoded := l.Limbs(l.Word), fmt.Sprintf("[%d]uint8", l.Bytes)
	var widths []int
	for i := range n {
		widths = append(widths, l.Width(l.Word, i))
	}
	f.Comment(fmt.Sprintf("An element is %d limbs, least significant first. Limb i has the weight 2^ceil(%d·i/%[1]d), so the widths are\n\n\t%[3]v\n\n"+
		"A limb may exceed its width, as far as the element's type allows, and only toBytes reduces fully. "+
		"Each input must be within its type's bounds, and then each output is.", n, l.Bits(), widths))
	f.Declare(tight, f.Array(), "has limbs of at most 2^width.")
	f.Declare(loose, f.Array(), "has limbs of at most 3·2^width.")

	f.Define("carryMul", "out *"+tight+", a, b *"+loose, "sets out to a·b mod p.", func(b *limbgo.Block) []limbgo.Word {
		return b.Multiply(b.Factor("a"), b.Factor("b"))
	})
	f.Define("carrySquare", "out *"+tight+", a *"+loose, "sets out to a·a mod p.", func(b *limbgo.Block) []limbgo.Word {
		a := b.Factor("a")
		return b.Multiply(a, a)
	})
	f.Define("carryAdd", "out, a, b *"+tight, "sets out to a + b mod p.", func(b *limbgo.Block) []limbgo.Word {
		return b.CarryLimbs(b.AddLimbs(b.Load("a", l.Tight), b.Load("b", l.Tight)))
	})
	f.Define("carrySub", "out, a, b *"+tight, "sets out to a - b mod p. Adding 2p first keeps each limb from going negative.", func(b *limbgo.Block) []limbgo.Word {
		return b.CarryLimbs(b.SubLimbs(b.Load("a", l.Tight), b.Load("b", l.Tight)))
	})
	f.Define("toBytes", "out *"+encoded+", a *"+tight, "writes a mod p, fully reduced, in little-endian order.", func(b *limbgo.Block) []limbgo.Word {
		return b.ToBytes(b.Canonical(b.Load("a", l.Tight)))
	})
	f.Define("fromBytes", "out *"+tight+", a *"+encoded,
		fmt.Sprintf("reads the little-endian number a, which must be below 2^%d but need not be below p.", l.Bits()), (*limbgo.Block).FromBytes)
}
