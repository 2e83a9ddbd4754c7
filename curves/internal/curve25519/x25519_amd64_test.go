//go:build !purego

package curve25519

import (
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// TestLadderSteps runs every ladder that the processor can. EachKernel reaches the wide
// one only where it would be chosen.
func TestLadderSteps(t *testing.T) {
	for _, c := range []struct {
		name  string
		needs backend.Kernel
		steps func(*ladder, *element, *ladderFlips)
	}{
		{"wide", backend.IFMA, ladderStepsWide},
		{"lanes", backend.IFMA, ladderStepsLanes},
		{"AVX2", backend.AVX2, ladderStepsAVX2},
		{"words", backend.Words, ladderStepsWords},
	} {
		t.Run(c.name, func(t *testing.T) {
			if !cpu.Enabled().Contains(backend.X25519.Needs(c.needs)) {
				t.Skip("the kernel is not enabled")
			}
			r, rounds := testutil.NewRand(t), 200
			if testing.Short() {
				rounds = 20
			}
			for round := range rounds {
				var got ladder
				var u element
				for _, e := range []*element{&u, &got.X2, &got.Z2, &got.X3, &got.Z3} {
					w := edgeWords(r)
					unpack(e, &w)
				}
				want := got
				var flips ladderFlips
				for i := range flips {
					flips[i] = uint8(r.IntN(2))
					ladderStepElements(&want, &u, int(flips[i]))
				}
				c.steps(&got, &u, &flips)
				for i, e := range got.shortLanes() {
					if wanted := want.shortLanes()[i]; slices.Max(limbsOf(e)[:]) > 1<<51 || e.Equal(wanted) != 1 {
						t.Fatalf("round %d: got the limbs %x, want %x", round, *limbsOf(e), wanted.Bytes())
					}
				}
			}
		})
	}
}
