package dsaring

import "github.com/ctcrypto/ctcrypto/internal/lattice/bitpack"

// Nothing here divides: on many processors a division's time tells of its
// operands, and a compiler may keep one even by a constant. Every product is of
// two 32-bit words.

// A factor is a constant w below q, with ⌊2^32·w/q⌋.
type factor struct{ w, scaled uint32 }

// times returns a number below 2q that is w·x modulo q (Shoup's method).
func (f factor) times(x uint32) uint32 {
	return f.w*x - uint32(uint64(f.scaled)*uint64(x)>>32)*Q
}

// mod returns x mod q.
func mod(x uint32) uint32 { return modOnce(x - x>>23*Q) }

// modOnce returns x mod q, for x below 2q.
func modOnce(x uint32) uint32 {
	x -= Q
	return x + Q&uint32(int32(x)>>31)
}

// nttReference is algorithm 41. Each layer adds at most 2q to a coefficient, which
// is reduced at the end.
func nttReference(out, in *coefficients) {
	w := *in
	m := 0
	for length := 128; length >= 1; length /= 2 {
		for start := 0; start < N; start += 2 * length {
			m++
			z := zetas[m]
			low, high := w[start:][:length], w[start+length:][:length]
			for j := range low {
				t := z.times(high[j])
				high[j] = low[j] + 2*Q - t
				low[j] += t
			}
		}
	}
	for j, x := range &w {
		out[j] = mod(x)
	}
}

// inverseReference is algorithm 42. Each layer at most doubles a coefficient, so
// that they stay below 256q.
func inverseReference(out, in *coefficients) {
	w := *in
	m := N
	for length := 1; length < N; length *= 2 {
		for start := 0; start < N; start += 2 * length {
			m--
			z := zetas[m] // the standard negates this, and the difference below
			low, high := w[start:][:length], w[start+length:][:length]
			for j, t := range low {
				low[j] = t + high[j]
				high[j] = z.times(high[j] + 128*Q - t)
			}
		}
	}
	const f = 8347681 // 1/256
	for j, x := range &w {
		out[j] = modOnce(factor{f, f << 32 / Q}.times(x))
	}
}

// dotReference is algorithm 45, summed over the vectors. A sum is below 2^49.
func dotReference(out *coefficients, a, b []NTT) {
	const split = 1 << 22
	for i := range out {
		var sum uint64
		for j := range a {
			sum += uint64(a[j][i]) * uint64(b[j][i])
		}
		out[i] = mod(factor{split, split << 32 / Q}.times(uint32(sum>>22)) + uint32(sum)&(split-1))
	}
}

func addReference(out, a, b *coefficients) {
	for i := range out {
		out[i] = modOnce(a[i] + b[i])
	}
}

func subtractReference(out, a, b *coefficients) {
	for i := range out {
		out[i] = modOnce(a[i] + Q - b[i])
	}
}

// mirrorReference subtracts each coefficient from b.
func mirrorReference(out, in *coefficients, b uint32) {
	for i, x := range in {
		out[i] = modOnce(b + Q - x)
	}
}

// normReference returns the greatest |x mod± q| (section 2.3).
func normReference(in *coefficients) (norm uint32) {
	negative := func(x uint32) uint32 { return uint32(int32(x) >> 31) }
	for _, x := range in {
		x += (Q - 2*x) & negative(Q-2*x)
		norm += (x - norm) & negative(norm-x)
	}
	return norm
}

// power2RoundReference is algorithm 35.
func power2RoundReference(high, low, in *coefficients) {
	for i, r := range in {
		r1 := (r + 1<<(D-1) - 1) >> D
		high[i], low[i] = r1, modOnce(r+Q-r1<<D)
	}
}

// decomposeReference is algorithm 36, for a Rounding. Where the standard takes one
// from the low bits, they are r - q, which is r.
//
//ct:public rounding
func decomposeReference(high, low, in *coefficients, rounding int) {
	gamma2, steps := Rounding(rounding).Gamma2(), Rounding(rounding).Steps()
	// 2γ₂ is a multiple of 2^9, and what is left of r then has 15 bits.
	reciprocal := [...]uint32{1<<35/(2*(Q-1)/88) + 1, 1<<35/(2*(Q-1)/32) + 1}[rounding]
	for i, r := range in {
		r1 := (r + gamma2 - 1) >> 9 * reciprocal >> 26
		r1 &= uint32(int32(r1-steps) >> 31)
		high[i], low[i] = r1, modOnce(r+Q-r1*2*gamma2)
	}
}

// packReference fills 32d bytes from integers below 2^d, for an even d from 2 to 20. A
// kernel may overwrite the rest of out.
//
//ct:public d
func packReference(out *packed, in *coefficients, d int) { bitpack.Pack(out[:], in, d) }

//ct:public d
func unpackReference(out *coefficients, in *packed, d int) { bitpack.Unpack(out, in[:], d) }
