package main

import "github.com/ctcrypto/ctcrypto/gen/internal/limbgo"

// a24 is (A+2)/4, the ladder's constant.
const a24 = 121666

// writeLimbs writes the steps on limbs that the field's package lacks, for the
// targets with a size of word.
func writeLimbs(size int) {
	f := limbgo.NewFile(field, size)
	binary := "out, a, b *" + f.Array()
	f.Declare("limbs", "= "+f.Array(), "are those of an element. Tight ones are at most 2^width, and loose ones at most three times that.")
	f.Define("toLimbs", "out *"+f.Array()+", a *[4]uint64", "sets out, tight, to the words in a, whose last is at most 2^63.", (*limbgo.Block).FromWords)
	f.Define("addLimbs", binary, "sets out, loose, to a + b, both tight.", func(b *limbgo.Block) []limbgo.Word {
		return b.AddLimbs(b.InMemory("a", field.Tight), b.InMemory("b", field.Tight))
	})
	f.Define("subLimbs", binary, "sets out, loose, to a + 2p - b, both tight.", func(b *limbgo.Block) []limbgo.Word {
		return b.SubLimbs(b.InMemory("a", field.Tight), b.InMemory("b", field.Tight))
	})
	f.Define("scaleAddLimbs", binary, "sets out, loose, to 121666·a + b, for a loose and b tight.", func(b *limbgo.Block) []limbgo.Word {
		return b.AddLimbs(b.InMemory("b", field.Tight), b.ScaleLimbs(b.InMemory("a", field.Loose), a24))
	})
	f.Write(dir)
}
