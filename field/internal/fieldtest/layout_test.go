package fieldtest

import (
	"math/big"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A layout is one kind of operand: how its limbs make a number, and its bounds.
type layout struct {
	offsets []uint
	max     []uint64 // for each limb, inclusive
	below   *big.Int // bounds the number, if not nil
	p       *big.Int
}

// saturated is n full limbs of the given size, below p.
func saturated(n, size int, p *big.Int) layout {
	l := layout{below: p, p: p}
	for i := range n {
		l.offsets = append(l.offsets, uint(i*size))
		l.max = append(l.max, 1<<size-1)
	}
	return l
}

// unsaturated is n limbs that share p's bits, each at most factor·2^width.
func unsaturated(n int, factor uint64, p *big.Int) layout {
	l := layout{p: p}
	offset := func(i int) uint { return uint((p.BitLen()*i + n - 1) / n) }
	for i := range n {
		l.offsets = append(l.offsets, offset(i))
		l.max = append(l.max, factor<<(offset(i+1)-offset(i)))
	}
	return l
}

func (l layout) value(limbs []uint64) *big.Int {
	x := new(big.Int)
	for i, limb := range limbs {
		term := new(big.Int).SetUint64(limb)
		x.Add(x, term.Lsh(term, l.offsets[i]))
	}
	return x
}

func (l layout) split(x *big.Int) []uint64 {
	limbs := make([]uint64, len(l.offsets))
	x = new(big.Int).Set(x)
	for i := len(limbs) - 1; i >= 0; i-- {
		top := new(big.Int).Rsh(x, l.offsets[i])
		limbs[i] = top.Uint64()
		x.Sub(x, top.Lsh(top, l.offsets[i]))
	}
	return limbs
}

func (l layout) holds(limbs []uint64) bool {
	for i, limb := range limbs {
		if limb > l.max[i] {
			return false
		}
	}
	return l.below == nil || l.value(limbs).Cmp(l.below) < 0
}

// corners returns the operands at the ends of the range and around p.
func (l layout) corners() [][]uint64 {
	all := [][]uint64{l.max}
	for _, x := range []*big.Int{new(big.Int), new(big.Int).Rsh(l.p, 1), l.p, power(l.p.BitLen())} {
		for d := int64(-1); d <= 1; d++ {
			if y := new(big.Int).Add(x, big.NewInt(d)); y.Sign() >= 0 && l.value(l.split(y)).Cmp(y) == 0 {
				all = append(all, l.split(y))
			}
		}
	}
	var valid [][]uint64
	for _, limbs := range all {
		if l.holds(limbs) {
			valid = append(valid, limbs)
		}
	}
	return valid
}

// sample returns an operand whose limbs are mostly edge values, which reach
// carries that uniform limbs all but never do.
func (l layout) sample(rng *testutil.Rand) []uint64 {
	limbs := l.split(l.p)
	for i, p := range limbs {
		top := l.max[i]
		edges := [...]uint64{0, 0, 1, top, top, top - 1, top / 2, top/2 + 1, p, p, p - 1, p + 1, rng.Uint64() & top, rng.Uint64() % top}
		limbs[i] = min(edges[rng.IntN(len(edges))], top)
	}
	if !l.holds(limbs) {
		last := len(limbs) - 1
		limbs[last] = min(limbs[last], l.split(l.p)[last])
		if !l.holds(limbs) {
			limbs[last]--
		}
	}
	return limbs
}
