package bytewise

import (
	"math/rand/v2"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// TestStepsAreTheSpecifications gives values to the bytes in the forms of each step of a round.
func TestStepsAreTheSpecifications(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, f := range []*term.Func{term.SubShift, term.InvSubShift, term.MixColumns, term.InvMixColumns} {
		m := new(machine.Machine)
		forms := newReader(m).bits(m.Call(f, m.Load(&term.Func{Name: "block"}, m.Number(0), 16)))
		for range 100 {
			in, got := term.Wide{rng.Uint64(), rng.Uint64()}, term.Wide{}
			for i, bit := range forms {
				for _, p := range bit.parts {
					bit.one = bit.one != p.at(int(byte(in[p.of/8]>>(p.of%8*8))))
				}
				if bit.one {
					got[i/64] |= 1 << (i % 64)
				}
			}
			if want := f.Apply(in, term.Wide{}, term.Wide{}); got != want {
				t.Fatalf("%s(%x) = %x, want %x", f.Name, in, got, want)
			}
		}
	}
}
