package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/exact"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/steps"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/sym"
)

const bignumRoot = "rsa/internal/bignum"

// onlyTestedBignum is the assembly under bignumRoot that is not proved.
var onlyTestedBignum = []string{
	bignumRoot + "/row_amd64.s",             // loops over a variable length
	bignumRoot + "/row_arm64.s",             // the same
	bignumRoot + "/radix52/kernels_amd64.s", // vector code
}

// A montgomeryClaim is about a function of (z, x, y, m, t, m0inv) on numbers of
// n words, where t is scratch space and a square has no y. With R = 2^64n, it says
// that for all x, y and m, if m0inv·m = -1 modulo 2^64, there are s and q < R with
//
//	s·R = x·y + q·m, and z = s if s < m, or else z = (s - m) mod R.
//
// If x·y < m·R, then s < 2m, so z is x·y/R modulo m, fully reduced.
type montgomeryClaim struct {
	n       int
	factors []string
}

// montgomeryClaims returns the claims of bignumRoot's kernels, by name.
func montgomeryClaims() map[string]montgomeryClaim {
	claims := map[string]montgomeryClaim{}
	for _, n := range []int{16, 24, 32, 48, 64} {
		claims[fmt.Sprint("montMul", n)] = montgomeryClaim{n, []string{"x", "y"}}
		claims[fmt.Sprint("montSquare", n)] = montgomeryClaim{n, []string{"x"}}
	}
	return claims
}

// bignumGoals is [curveGoals] for bignumRoot.
func bignumGoals(root string) (all, failures []goal) {
	files, err := assemblyFiles(root, bignumRoot, []string{bignumRoot}, onlyTestedBignum)
	if err != nil {
		return nil, []goal{failed(bignumRoot, err)}
	}
	for _, dir := range slices.Sorted(maps.Keys(files)) {
		var claims map[string]montgomeryClaim
		if dir == bignumRoot {
			claims = montgomeryClaims()
		}
		found, err := loadKernels(filepath.Join(root, dir), files[dir], onEachArchitecture(slices.Sorted(maps.Keys(claims))...))
		if err != nil {
			failures = append(failures, failed(dir, err))
		}
		for _, name := range slices.Sorted(maps.Keys(found)) {
			if claim, ok := claims[found[name].name]; ok {
				all = append(all, goal{dir + "." + name, func() error { return claim.prove(found[name]) }})
			} else {
				failures = append(failures, failed(dir+"."+name, found[name].unclaimed()))
			}
		}
	}
	return all, failures
}

func (c montgomeryClaim) scratchWords() int { return 2*c.n + 10 }

// signature returns the kernel's parameters, and their types in Go.
func (c montgomeryClaim) signature() (params []sym.Param, types []string) {
	for _, name := range slices.Concat([]string{"z"}, c.factors, []string{"m"}) {
		params = append(params, sym.Param{Name: name, Len: c.n, Width: 64})
	}
	params = append(params, sym.Param{Name: "t", Len: c.scratchWords(), Width: 64})
	for _, p := range params {
		types = append(types, fmt.Sprintf("*[%d]uint", p.Len))
	}
	return append(params, sym.Param{Name: "m0inv", Width: 64}), append(types, "uint")
}

func (c montgomeryClaim) prove(fn *fusedKernel) error {
	params, types := c.signature()
	if err := fn.declared(append([]string{"ct.NoDump"}, types...)); err != nil {
		return err
	}
	return exact.Run(fn.pos, func(m *exact.Machine) {
		mem := newWordStorage(m, params[:len(params)-1], "z", "t")
		x, y, modulus := mem.arrays["x"], mem.arrays[c.factors[len(c.factors)-1]], mem.arrays["m"]
		mem.Store(steps.Place{Area: steps.Argument, Name: "m0inv"}, wordCell{Value: m.NegatedInverse(modulus[0])})
		if err := fn.run(m, mem, params); err != nil {
			m.At(fn.pos)
			m.Fail("%v", err)
		}
		m.At(fn.pos)
		s, difference, borrow := finalSubtraction(m, mem.result())
		if len(m.Digits()) != c.n {
			m.Fail("identity: the quotient has %d digits, not %d", len(m.Digits()), c.n)
		}

		var product exact.Sum
		product.Add(1, c.n, s...)
		product.AddProduct(-1, x, y)
		product.AddProduct(-1, m.Digits(), modulus)
		m.Zero(&product, "s·R = x·y + q·m")

		// The difference is in [0, 2^64·R), so this makes borrow 1 exactly if s < m.
		var subtraction exact.Sum
		subtraction.Add(1, 0, difference...)
		subtraction.Add(-1, c.n+1, borrow)
		subtraction.Add(-1, 0, s...)
		subtraction.Add(1, 0, modulus...)
		m.Zero(&subtraction, "the subtraction of m")
	})
}

// finalSubtraction fails unless z is chosen by one borrow: s if that is 1, and
// otherwise the difference. Each of those gets a top word that z lacks. That
// they are what their names say is for the caller to prove.
func finalSubtraction(m *exact.Machine, z []*exact.Word) (s, difference []*exact.Word, borrow *exact.Word) {
	borrow, _, _ = z[0].Selection()
	for i, w := range z {
		bit, ifZero, ifOne := w.Selection()
		if bit == nil || bit != borrow {
			m.Fail("selection: z[%d] is not chosen by the final borrow", i)
		}
		s, difference = append(s, ifOne), append(difference, ifZero)
	}
	top, topOfDifference := borrow.Subtraction()
	if top == nil {
		m.Fail("selection: z is not chosen by a borrow")
	}
	return append(s, top), append(difference, topOfDifference), borrow
}
