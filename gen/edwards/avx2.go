package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

const (
	avx2Kernel    = "ladderStepAVX2"
	avx2Signature = "func(s *[10][4]uint64, u *[10][12]uint64, flip uint64)"
)

// writeAVX2 writes the AVX2 step of the X25519 ladder. A vector holds one limb of
// four elements, so the step's nine products take two passes of four and a thin
// one between them, for the product by X1.
func writeAVX2() {
	var p program
	p.step()
	f := x86.NewFile()
	f.Func(avx2Kernel, backend.X25519.Needs(backend.AVX2), avx2Signature)
	p.emit(f)
	f.Write(dir + "ladder_avx2_amd64.s")
}

// step is the loop body of RFC 7748, section 5, in its names, with F = DA-CB and
// G = DA+CB. The order of the lanes lets a load of one word, which clears the
// rest, bring in X1·F.
//
// The processor overlaps each stage with the next if it reads the limbs in the
// order in which they were carried. Where the chains of carries start, and the
// rounds of a product, were chosen by timing.
func (p *program) step() {
	first, second, third := chains{0, 5}, chains{2, 7}, chains{8}

	p.comment("(D, C, A, B) = (X3-Z3, X3+Z3, X2+Z2, X2-Z2); flip reverses the lanes")
	flip := p.op("VPSUBQ", p.broadcast(p.flip(), 0), p.constant("zero", 0))
	flip = p.op("VPAND", p.constant("reverse", 6<<32|6), flip)
	toLeft := p.op("VPXOR", p.laneIndex("left", 1, 0, 2, 3), flip)
	toRight := p.op("VPXOR", p.laneIndex("right", 3, 2, 2, 3), flip)
	var left bundle
	var right multiplier
	for _, i := range third.order() {
		v := p.butterfly(p.state(i), i, "dcab", -1, 1, 1, -1)
		right[i] = p.multiples(p.op("VPERMD", v, toRight), i)
		left[i] = p.op("VPERMD", v, toLeft)
	}

	p.comment("(CB, DA, AA, BB) = (C, D, A, B) * (B, A, A, B)")
	var products bundle
	p.carry(p.product(left, right, third.order(), first, 5, 8), first, false, products.set)

	p.comment("(F, G, BB, E) = (DA-CB, DA+CB, BB, AA-BB)")
	var sums bundle
	for _, i := range first.order() {
		sums[i] = p.butterfly(products[i], i, "fgbe", -1, 1, 0, -1)
	}

	p.comment("X1*F, with a column in each lane: the rows of u, weighted by the limbs of F")
	var scaled [3]*value
	for _, i := range first.order() {
		f := p.broadcast(sums[i], 0)
		for v := range scaled {
			scaled[v] = p.add(scaled[v], p.multiply(f, p.row(i, v)))
		}
	}
	for _, i := range first.order() {
		right[i] = p.multiples(sums[i], i)
	}

	p.comment("(X1*F, G, AA, H), where H = BB + 121666*E")
	p.carry(func(k int) *value {
		small := p.multiply(sums[k], p.constant("a24", 0, 1, 0, a24))
		return p.add(small, p.immediate("VPBLENDD", 0x0f, p.word(scaled[k/shortLanes], k%shortLanes), products[k]))
	}, second, true, left.set)

	p.comment("(Z3, X3, X2, Z2) = (X1*F, G, AA, H) * (F, G, BB, E)")
	p.carry(p.product(left, right, second.order(), third, 3), third, true, func(i int, limb *value) {
		p.store(limb, p.state(i))
	})
}
