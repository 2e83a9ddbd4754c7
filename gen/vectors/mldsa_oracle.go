package main

import (
	"crypto/sha3"
	"encoding/binary"
	"math/bits"
	"slices"
)

// This file is FIPS 204 at its plainest, with divisions and signed numbers. Go 1.26 has
// no ML-DSA to ask.

const dsaQ = 8380417

type dsaParams struct {
	name                                          string
	k, l, eta, tau, lambda, omega, gamma1, gamma2 int
}

var dsaSets = []dsaParams{
	{"ML-DSA-44", 4, 4, 2, 39, 128, 80, 1 << 17, (dsaQ - 1) / 88},
	{"ML-DSA-65", 6, 5, 4, 49, 192, 55, 1 << 19, (dsaQ - 1) / 32},
	{"ML-DSA-87", 8, 7, 2, 60, 256, 75, 1 << 19, (dsaQ - 1) / 32},
}

func (p dsaParams) beta() int { return p.tau * p.eta }

type dsaPoly [256]int

// centred returns x mod± m.
func centred(x, m int) int {
	if x = (x%m + m) % m; x > m/2 {
		x -= m
	}
	return x
}

func dsaTimes(a, b int) int { return int(int64(a) * int64(b) % dsaQ) }

func (f dsaPoly) each(op func(i, x int) int) dsaPoly {
	for i, x := range f {
		f[i] = op(i, x)
	}
	return f
}

func (f dsaPoly) plus(sign int, g dsaPoly) dsaPoly {
	return f.each(func(i, x int) int { return centred(x+sign*g[i], dsaQ) })
}

func (f dsaPoly) norm() int { return max(slices.Max(f[:]), -slices.Min(f[:])) }

var dsaZetas = func() (zetas dsaPoly) {
	for i, z := 0, 1; i < 256; i, z = i+1, dsaTimes(z, 1753) {
		zetas[bits.Reverse8(uint8(i))] = z
	}
	return zetas
}()

func (f dsaPoly) ntt() dsaPoly {
	for n, m := 128, 1; n >= 1; n /= 2 {
		for start := 0; start < 256; start, m = start+2*n, m+1 {
			for j := start; j < start+n; j++ {
				t := dsaTimes(dsaZetas[m], f[j+n])
				f[j], f[j+n] = f[j]+t, f[j]-t
			}
		}
	}
	return f
}

// dsaProduct returns the polynomial whose transform is the sum of a[i] ∘ b[i].
func dsaProduct(a []dsaPoly, b ...dsaPoly) (f dsaPoly) {
	for i := range a {
		f = f.each(func(j, x int) int { return (x + dsaTimes(a[i][j], b[i][j])) % dsaQ })
	}
	for n, m := 1, 255; n < 256; n *= 2 {
		for start := 0; start < 256; start, m = start+2*n, m-1 {
			for j := start; j < start+n; j++ {
				f[j], f[j+n] = f[j]+f[j+n], dsaTimes(dsaZetas[m], f[j+n]-f[j])
			}
		}
	}
	return f.each(func(_, x int) int { return centred(dsaTimes(x, 8347681), dsaQ) })
}

func dsaNTTs(v []dsaPoly) (out []dsaPoly) {
	for _, f := range v {
		out = append(out, f.ntt())
	}
	return out
}

func (p dsaParams) decompose(f dsaPoly) (high, low dsaPoly) {
	for i, r := range f {
		r = (r + dsaQ) % dsaQ
		if low[i] = centred(r, 2*p.gamma2); r-low[i] == dsaQ-1 {
			low[i]--
		} else {
			high[i] = (r - low[i]) / (2 * p.gamma2)
		}
	}
	return high, low
}

// dsaPack writes offset + sign·x for each coefficient x, in as many bits as limit has.
func dsaPack(limit, offset, sign int, v ...dsaPoly) (out []byte) {
	width, pending, count := bits.Len(uint(limit)), 0, 0
	for _, f := range v {
		for _, x := range f {
			pending |= (offset + sign*x) << count
			for count += width; count >= 8; count, pending = count-8, pending>>8 {
				out = append(out, byte(pending))
			}
		}
	}
	return out
}

// dsaStream returns a function that reads the next n bits of a SHAKE's output.
func dsaStream(xof *sha3.SHAKE, seed []byte, tail ...byte) func(n int) int {
	xof.Write(slices.Concat(seed, tail))
	var b [1]byte
	pending, count := 0, 0
	return func(n int) (x int) {
		for ; count < n; count += 8 {
			xof.Read(b[:])
			pending |= int(b[0]) << count
		}
		x, pending, count = pending&(1<<n-1), pending>>n, count-n
		return x
	}
}

func dsaH(n int, parts ...[]byte) []byte { return sha3.SumSHAKE256(slices.Concat(parts...), n) }

func (p dsaParams) expandA(rho []byte) [][]dsaPoly {
	a := make([][]dsaPoly, p.k)
	for i := range p.k * p.l {
		next := dsaStream(sha3.NewSHAKE128(), rho, byte(i%p.l), byte(i/p.l))
		a[i/p.l] = append(a[i/p.l], dsaPoly{}.each(func(_, _ int) int {
			for {
				if z := next(24) % (1 << 23); z < dsaQ {
					return z
				}
			}
		}))
	}
	return a
}

func (p dsaParams) sampleInBall(challenge []byte) (c dsaPoly) {
	next := dsaStream(sha3.NewSHAKE256(), challenge)
	var signs [64]int
	for i := range signs {
		signs[i] = 1 - 2*next(1)
	}
	for i := 256 - p.tau; i < 256; i++ {
		j := next(8)
		for j > i {
			j = next(8)
		}
		c[i] = c[j]
		c[j] = signs[i+p.tau-256]
	}
	return c
}

func (p dsaParams) challenge(mu []byte, w1 []dsaPoly) []byte {
	return dsaH(p.lambda/4, mu, dsaPack((dsaQ-1)/(2*p.gamma2)-1, 0, 1, w1...))
}

// encodeSignature takes the hints as the places of each polynomial's ones.
func (p dsaParams) encodeSignature(challenge []byte, z []dsaPoly, hints [][]byte) []byte {
	y, n := make([]byte, p.omega+p.k), 0
	for i, places := range hints {
		n += copy(y[n:], places)
		y[p.omega+i] = byte(n)
	}
	return slices.Concat(challenge, dsaPack(2*p.gamma1-1, p.gamma1, -1, z...), y)
}

type dsaKey struct {
	dsaParams
	public, long []byte
	a            [][]dsaPoly
	s1, s2, t0   []dsaPoly // transformed
}

func (p dsaParams) keyGen(seed []byte) dsaKey {
	seeds := dsaH(128, seed, []byte{byte(p.k), byte(p.l)})
	a := p.expandA(seeds[:32])
	var s, t1, t0 []dsaPoly
	for i := range p.l + p.k {
		next := dsaStream(sha3.NewSHAKE256(), seeds[32:96], byte(i), 0)
		s = append(s, dsaPoly{}.each(func(_, _ int) int {
			for {
				if b := next(4); p.eta == 2 && b < 15 || b < 9 {
					return p.eta - b%(2*p.eta+1)
				}
			}
		}))
	}
	s1 := dsaNTTs(s[:p.l])
	for i, row := range a {
		t := dsaProduct(row, s1...).plus(1, s[p.l+i]).each(func(_, x int) int { return (x + dsaQ) % dsaQ })
		t0 = append(t0, t.each(func(_, x int) int { return centred(x, 1<<13) }))
		t1 = append(t1, t.each(func(j, x int) int { return (x - t0[i][j]) >> 13 }))
	}
	public := slices.Concat(seeds[:32], dsaPack(1023, 0, 1, t1...))
	long := slices.Concat(seeds[:32], seeds[96:], dsaH(64, public), dsaPack(2*p.eta, p.eta, -1, s...), dsaPack(1<<13-1, 1<<12, -1, t0...))
	return dsaKey{p, public, long, a, s1, dsaNTTs(s[p.l:]), dsaNTTs(t0)}
}

// dsaMargins say by how much an attempt passes each check. Below zero it fails.
type dsaMargins struct{ z, r0, ct0, hints int }

// sign returns a signature, and the margins of each attempt.
func (key dsaKey) sign(mu, rnd []byte) (sig []byte, attempts []dsaMargins) {
	seed := dsaH(64, key.long[32:64], rnd, mu)
	for kappa := 0; ; kappa += key.l {
		var z, w, w1 []dsaPoly
		for i := range key.l {
			next := dsaStream(sha3.NewSHAKE256(), seed, binary.LittleEndian.AppendUint16(nil, uint16(kappa+i))...)
			z = append(z, dsaPoly{}.each(func(_, _ int) int { return key.gamma1 - next(bits.Len(uint(key.gamma1))) }))
		}
		y := dsaNTTs(z)
		for i, row := range key.a {
			w = append(w, dsaProduct(row, y...))
			high, _ := key.decompose(w[i])
			w1 = append(w1, high)
		}
		challenge := key.challenge(mu, w1)
		c := []dsaPoly{key.sampleInBall(challenge).ntt()}

		m := dsaMargins{dsaQ, dsaQ, dsaQ, key.omega}
		for i := range z {
			z[i] = z[i].plus(1, dsaProduct(c, key.s1[i]))
			m.z = min(m.z, key.gamma1-key.beta()-1-z[i].norm())
		}
		hints := make([][]byte, key.k)
		for i := range w {
			r, ct0 := w[i].plus(-1, dsaProduct(c, key.s2[i])), dsaProduct(c, key.t0[i])
			high, low := key.decompose(r)
			moved, _ := key.decompose(r.plus(1, ct0))
			m.r0, m.ct0 = min(m.r0, key.gamma2-key.beta()-1-low.norm()), min(m.ct0, key.gamma2-1-ct0.norm())
			for j := range high {
				if high[j] != moved[j] {
					hints[i] = append(hints[i], byte(j))
					m.hints--
				}
			}
		}
		if attempts = append(attempts, m); min(m.z, m.r0, m.ct0, m.hints) >= 0 {
			return key.encodeSignature(challenge, z, hints), attempts
		}
	}
}
