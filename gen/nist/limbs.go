package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
	"github.com/ctcrypto/ctcrypto/gen/internal/limbgo"
)

// writeLimbs writes the steps on limbs that the field's package lacks.
func (l layout) writeLimbs() {
	f := limbgo.NewFile(l.Field, l.Word)
	params := "out, a *" + f.Array()
	f.Define("halveLimbs", params, "sets out = a/2, on the limbs of an Element.", func(b *limbgo.Block) []limbgo.Word {
		if l.Kind == fieldspec.Solinas {
			return b.HalveLimbs(b.Load("a", l.Tight))
		}
		return b.HalveModular(b.Load("a", nil))
	})
	if l.Packed() {
		f.Define("reduceWords", params, "sets out to a modulo p, on saturated limbs, which are below 2p.", func(b *limbgo.Block) []limbgo.Word {
			return b.ReduceOnce(b.Load("a", nil), l.stored(l.Modulus))
		})
	}
	f.Write(l.dir())
}
