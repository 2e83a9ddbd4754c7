package kemring

import "github.com/ctcrypto/ctcrypto/internal/lattice/bitpack"

// Nothing here divides: on many processors a division's time tells of its
// operands, and a compiler may keep one even by a constant.

// quotient returns ⌊x/q⌋ or one less.
func quotient(x uint32) uint32 { return uint32(uint64(x) * (1 << 32 / Q) >> 32) }

// mod returns x mod q.
func mod(x uint32) uint16 { return modOnce(x - quotient(x)*Q) }

// modOnce returns x mod q, for x below 2q.
func modOnce(x uint32) uint16 {
	x -= Q
	return uint16(x + Q&uint32(int32(x)>>31))
}

// nttReference is algorithm 9. Each layer adds at most 2q to a coefficient, which
// is reduced at the end.
func nttReference(out, in *coefficients) {
	f := *in
	i := 1
	for length := 128; length >= 2; length /= 2 {
		for start := 0; start < N; start += 2 * length {
			zeta := uint32(zetas[i])
			i++
			low, high := f[start:][:length], f[start+length:][:length]
			for j := range low {
				t := zeta * uint32(high[j])
				t -= quotient(t) * Q
				high[j] = low[j] + 2*Q - uint16(t)
				low[j] += uint16(t)
			}
		}
	}
	for j, x := range &f {
		out[j] = mod(uint32(x))
	}
}

// inverseReference is algorithm 10. Each layer at most doubles a coefficient, so
// that they stay below 128q.
func inverseReference(out, in *coefficients) {
	var f [N]uint32
	for j, x := range in {
		f[j] = uint32(x)
	}
	i := 127
	for length := 2; length <= 128; length *= 2 {
		for start := 0; start < N; start += 2 * length {
			zeta := uint32(zetas[i])
			i--
			low, high := f[start:][:length], f[start+length:][:length]
			for j, t := range low {
				low[j] = t + high[j]
				t = zeta * (high[j] + 64*Q - t)
				high[j] = t - quotient(t)*Q
			}
		}
	}
	for j, x := range &f {
		out[j] = mod(x * 3303) // 1/128
	}
}

// dotReference is algorithms 11 and 12, summed over the vectors.
func dotReference(out *coefficients, a, b []NTT) {
	var sums [N / 2]struct{ constant, linear, square uint32 } // by the power of X
	for j := range a {
		f, g := &a[j], &b[j]
		for i := range sums {
			f0, f1 := uint32(f[2*i]), uint32(f[2*i+1])
			g0, g1 := uint32(g[2*i]), uint32(g[2*i+1])
			sums[i].constant += f0 * g0
			sums[i].linear += f0*g1 + f1*g0
			sums[i].square += f1 * g1
		}
	}
	for i, s := range &sums {
		out[2*i] = mod(s.constant + (s.square-quotient(s.square)*Q)*uint32(gammas[i]))
		out[2*i+1] = mod(s.linear)
	}
}

func addReference(out, a, b *coefficients) {
	for i := range out {
		out[i] = modOnce(uint32(a[i] + b[i]))
	}
}

func subtractReference(out, a, b *coefficients) {
	for i := range out {
		out[i] = modOnce(uint32(a[i] + Q - b[i]))
	}
}

// reduceReference takes integers below 2^12 modulo q.
func reduceReference(out, in *coefficients) {
	for i, x := range in {
		out[i] = modOnce(uint32(x))
	}
}

// compressReference is equation 4.7: ⌈2^d·x / q⌋ mod 2^d, for d from 1 to 11.
//
//ct:public d
func compressReference(out, in *coefficients, d int) {
	for i, x := range in {
		n := uint32(x)<<(d&15) + Q/2
		y := quotient(n)
		y += (Q - 1 - (n - y*Q)) >> 31
		out[i] = uint16(y) & (1<<(d&15) - 1)
	}
}

// decompressReference is equation 4.8: ⌈q·y / 2^d⌋, for y below 2^d.
//
//ct:public d
func decompressReference(out, in *coefficients, d int) {
	for i, y := range in {
		out[i] = uint16((uint32(y)*Q + 1<<(d&15)>>1) >> (d & 15))
	}
}

// packReference fills 32d bytes from integers below 2^d, for d from 1 to 12. A
// kernel may overwrite the rest of out.
//
//ct:public d
func packReference(out *packed, in *coefficients, d int) { bitpack.Pack(out[:], in, d) }

//ct:public d
func unpackReference(out *coefficients, in *packed, d int) { bitpack.Unpack(out, in[:], d) }
