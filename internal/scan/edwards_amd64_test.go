//go:build !purego

package scan

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// join returns the number with these digits of that many bits, lowest first.
func join(digits []uint64, bits uint) *big.Int {
	x := new(big.Int)
	for _, d := range slices.Backward(digits) {
		x.Lsh(x, bits).Add(x, new(big.Int).SetUint64(d))
	}
	return x
}

// Every digit is tried in every lane, with the table against a guard page.
func TestSelectEdwards(t *testing.T) {
	if !cpu.Enabled().Contains(backend.TableScan.Needs(backend.AVX512)) {
		t.Skip("the kernel is not enabled")
	}
	prime := join([]uint64{1<<64 - 19, 1<<64 - 1, 1<<64 - 1, 1<<63 - 1}, 64)
	r, guarded := testutil.NewRand(t), testutil.NewGuarded(t, 1<<15)
	for rows := 1; rows <= 9; rows++ {
		table := asWords[uint64](testutil.Placements[rows%2](guarded, r.Bytes(8*edwardsRow*rows)))
		identity := (*[12]uint64)(asWords[uint64](r.Bytes(96)))
		for w := range slices.Chunk(table, 4) {
			w[3] >>= 1
		}
		identity[3], identity[7], identity[11] = identity[3]>>1, identity[7]>>1, identity[11]>>1

		for round := range 65 {
			var digits [8]int8
			for lane := range min(rows, 8) {
				digits[lane] = int8((round+27*lane)%65 - 32)
			}
			var out [3][5][8]uint64
			SelectEdwards(&out, table, identity, &digits)
			for lane, d := range digits {
				e := identity[:]
				if d != 0 {
					e = table[edwardsRow*lane+12*int(max(d, -d)-1):]
				}
				want := []*big.Int{join(e[:4], 64), join(e[4:8], 64), join(e[8:12], 64)}
				if d < 0 {
					want = []*big.Int{want[1], want[0], want[2].Sub(prime, want[2])}
				}
				for i, c := range out {
					got := []uint64{c[0][lane], c[1][lane], c[2][lane], c[3][lane], c[4][lane]}
					if slices.Max(got) >= 1<<51 || join(got, 51).Cmp(want[i]) != 0 {
						t.Fatalf("%d rows, digit %d in lane %d: coordinate %d is %x, want %x", rows, d, lane, i, got, want[i])
					}
				}
			}
		}
	}
	testutil.MustPanic(t, "within a row", func() { SelectEdwards(nil, make([]uint64, 12), nil, nil) })
}
