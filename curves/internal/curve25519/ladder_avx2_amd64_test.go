//go:build !purego

package curve25519

import (
	"math/big"
	"slices"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

func shortBound(limb int) uint64 { return 1<<(26-limb%2) + 1<<20 }

// shortValue converts a lane by way of math/big.
func shortValue(t *testing.T, s *shortLadder, lane int) *element {
	x := new(big.Int)
	for i := range s {
		x.Add(x, new(big.Int).Lsh(new(big.Int).SetUint64(s[i][lane]), uint(51*i+1)/2))
	}
	b := x.Mod(x, prime).FillBytes(make([]byte, 32))
	slices.Reverse(b)
	w := readWords((*[32]byte)(b))
	return elementOf(t, w[:])
}

// besideGuard returns a zero T at either end of g.
func besideGuard[T shortLadder | shortRows](r *testutil.Rand, g testutil.Guarded) *T {
	memory := testutil.Placements[r.IntN(2)](g, make([]byte, unsafe.Sizeof(*new(T))))
	return (*T)(unsafe.Pointer(&memory[0]))
}

func TestLadderStepAVX2(t *testing.T) {
	if !cpu.Enabled().Contains(backend.X25519.Needs(backend.AVX2)) {
		t.Skip("the kernel is not enabled")
	}
	rounds := 5000
	if testing.Short() {
		rounds = 100
	}
	r := testutil.NewRand(t)
	forState, forRows := testutil.NewGuarded(t, 1024), testutil.NewGuarded(t, 1024)
	for round := range rounds {
		var u element
		w := edgeWords(r)
		unpack(&u, &w)
		s, rows := besideGuard[shortLadder](r, forState), besideGuard[shortRows](r, forRows)
		setRows(rows, &u)

		var want ladder
		for lane, e := range want.shortLanes() {
			kinds := 1 + r.IntN(4) // often, every limb is at the same edge
			first := r.IntN(2)
			for i := range s {
				most := shortBound(i)
				s[i][lane] = [...]uint64{0, most, r.Uint64N(most), 1, most - 1<<20 - 1}[first+r.IntN(kinds)]
			}
			*e = *shortValue(t, s, lane)
		}
		ladderStepAVX2((*[shortLimbs][4]uint64)(s), rows, uint64(round&1))
		ladderStepElements(&want, &u, round&1)

		for lane, e := range want.shortLanes() {
			var got element
			if fromShort(&got, s, lane); got.Equal(e) != 1 || shortValue(t, s, lane).Equal(e) != 1 {
				t.Fatalf("round %d: lane %d is %x, want %x", round, lane, got.Bytes(), e.Bytes())
			}
			for i := range s {
				if s[i][lane] > shortBound(i) {
					t.Fatalf("round %d: limb %d of lane %d is %#x", round, i, lane, s[i][lane])
				}
			}
		}
	}
}
