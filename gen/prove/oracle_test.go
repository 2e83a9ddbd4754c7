package main

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"path"
	"strings"

	"github.com/ctcrypto/ctcrypto/gen/internal/fieldspec"
)

// An oracle judges a function's results with math/big. It takes its facts
// from the generator's table, so it shares nothing with the prover.
type oracle struct {
	p     *big.Int
	out   shape
	in    []shape
	holds func(out *big.Int, in []*big.Int) bool
}

// A shape is the layout and the bounds of one argument.
type shape struct {
	offsets []int    // limb i has the weight 2^offsets[i]
	most    []uint64 // each limb's largest value
	below   *big.Int // a bound on the whole, if there is one
}

// wordShape is n full limbs.
func wordShape(n, width int, below *big.Int) shape {
	s := shape{below: below}
	for i := range n {
		s.offsets, s.most = append(s.offsets, i*width), append(s.most, 1<<width-1)
	}
	return s
}

func (s shape) value(limbs []uint64) *big.Int {
	sum, term := new(big.Int), new(big.Int)
	for i, limb := range limbs {
		sum.Add(sum, term.Lsh(term.SetUint64(limb), uint(s.offsets[i])))
	}
	return sum
}

func (s shape) limbs(x *big.Int) []uint64 {
	limbs := make([]uint64, len(s.most))
	for i, offset := range s.offsets {
		limbs[i] = new(big.Int).Rsh(x, uint(offset)).Uint64()
		if i+1 < len(limbs) {
			limbs[i] &= 1<<(s.offsets[i+1]-offset) - 1
		}
	}
	return limbs
}

func (s shape) contains(limbs []uint64) bool {
	for i, limb := range limbs {
		if limb > s.most[i] {
			return false
		}
	}
	return s.below == nil || s.value(limbs).Cmp(s.below) < 0
}

// edge draws limbs that are mostly extreme or near the modulus's own.
func (s shape) edge(rng *rand.Rand, p *big.Int) []uint64 {
	limbs, style := s.limbs(p), rng.IntN(16)
	for i, most := range s.most {
		choices := []uint64{0, most, limbs[i], rng.Uint64() & most, rng.Uint64() >> rng.IntN(64), 1, most - 1, most/2 + 1, limbs[i] - 1, limbs[i] + 1}
		if style < 4 && rng.IntN(len(limbs)) > 0 { // nearly all limbs alike
			limbs[i] = min(choices[style], most)
		} else {
			limbs[i] = min(choices[rng.IntN(len(choices))], most)
		}
	}
	if !s.contains(limbs) {
		x := s.value(limbs)
		return s.limbs(x.Mod(x, s.below))
	}
	return limbs
}

// kernelShape returns the layout of an element in assembly.
func kernelShape(f fieldspec.Field) shape {
	if f.Kind == fieldspec.Montgomery {
		return wordShape(f.Limbs64, 64, f.Modulus)
	}
	s := wordShape((f.Bits()+63)/64, 64, nil)
	s.most[len(s.most)-1] = 1 << (f.Bits() % 64)
	return s
}

// newOracle returns the oracle of a function of a field.
func newOracle(tg *target) oracle {
	f, word := fieldspec.ByName(path.Base(tg.dir)), 64
	if tg.file == "limbs_32bit.go" {
		word = 32
	}
	p, n, one := f.Modulus, f.Limbs(word), big.NewInt(1)
	r, tight, encoded := f.R(word), wordShape(n, word, p), wordShape(f.Bytes, 8, p)
	loose, decoded := tight, encoded
	if f.Kind == fieldspec.Solinas {
		r, tight, loose, decoded = one, shape{}, shape{}, wordShape(f.Bytes, 8, new(big.Int).Lsh(one, uint(f.Bits())))
		for i := range n {
			tight.offsets, tight.most = append(tight.offsets, f.Offset(word, i)), append(tight.most, f.Tight(word, i))
			loose.offsets, loose.most = tight.offsets, append(loose.most, f.Loose(word, i))
		}
	}

	// congruent says that out·scale is want(a, b) modulo p.
	congruent := func(scale *big.Int, want func(z, a, b *big.Int) *big.Int, out shape, in ...shape) oracle {
		return oracle{p, out, in, func(out *big.Int, in []*big.Int) bool {
			z := want(new(big.Int), in[0], in[len(in)-1])
			return z.Sub(z, new(big.Int).Mul(out, scale)).Mod(z, p).Sign() == 0
		}}
	}
	same := func(z, a, _ *big.Int) *big.Int { return z.Set(a) }
	switch strings.TrimSuffix(tg.name, "Kernel") {
	case "mul", "carryMul":
		return congruent(r, (*big.Int).Mul, tight, loose, loose)
	case "square", "carrySquare":
		return congruent(r, (*big.Int).Mul, tight, loose)
	case "add", "carryAdd":
		return congruent(one, (*big.Int).Add, tight, tight, tight)
	case "sub", "carrySub":
		return congruent(one, (*big.Int).Sub, tight, tight, tight)
	case "fromMontgomery":
		return congruent(r, same, tight, tight)
	case "toBytes":
		return congruent(one, same, encoded, tight)
	case "fromBytes":
		return congruent(one, same, tight, decoded)
	}
	panic(fmt.Sprintf("no oracle for %s.%s", tg.dir, tg.name))
}

// inputs draws the arguments of n calls.
func (o oracle) inputs(rng *rand.Rand, n int) [][][]uint64 {
	calls := make([][][]uint64, n)
	for i := range calls {
		for _, s := range o.in {
			calls[i] = append(calls[i], s.edge(rng, o.p))
		}
	}
	return calls
}

// firstWrong returns the index of the first call with a wrong result, or -1.
func (o oracle) firstWrong(calls [][][]uint64, results [][]uint64) int {
	for i, call := range calls {
		in := make([]*big.Int, len(call))
		for j, limbs := range call {
			in[j] = o.in[j].value(limbs)
		}
		if !o.out.contains(results[i]) || !o.holds(o.out.value(results[i]), in) {
			return i
		}
	}
	return -1
}
