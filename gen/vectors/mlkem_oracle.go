package main

import (
	"crypto/sha3"
	"math/bits"
	"slices"
)

// A kemOracle is a parameter set of FIPS 203, computed from the definitions. Go has
// neither ML-KEM-512 nor the long form of a private key.
type kemOracle struct {
	name            string
	k, eta1, du, dv int
}

const kemQ = 3329

type kemPoly [256]int

// kemPowers are those of ζ = 17, whose order is 256.
var kemPowers = func() (powers [256]int) {
	for i, x := 0, 1; i < len(powers); i, x = i+1, x*17%kemQ {
		powers[i] = x
	}
	return powers
}()

// kemRoot returns the i-th modulus's γ (equation 4.12), raised to a power that may
// be negative.
func kemRoot(i, power int) int {
	reversed := int(bits.Reverse8(uint8(i)) >> 1)
	return kemPowers[(2*reversed+1)*power&255]
}

// ntt takes f modulo each X² - γ.
func (f kemPoly) ntt() (out kemPoly) {
	for i := range 128 {
		for j, x := range f {
			out[2*i+j%2] = (out[2*i+j%2] + x*kemRoot(i, j/2)) % kemQ
		}
	}
	return out
}

func (f kemPoly) inverseNTT() (out kemPoly) {
	for j := range out {
		for i := range 128 {
			out[j] = (out[j] + f[2*i+j%2]*kemRoot(i, -j/2)%kemQ*3303) % kemQ // 3303 is 1/128
		}
	}
	return out
}

func (f kemPoly) plus(g kemPoly) kemPoly {
	for i := range f {
		f[i] = (f[i] + g[i]) % kemQ
	}
	return f
}

// times is the product of two transforms.
func (f kemPoly) times(g kemPoly) (out kemPoly) {
	for i := 0; i < 256; i += 2 {
		out[i] = (f[i]*g[i] + f[i+1]*g[i+1]%kemQ*kemRoot(i/2, 1)) % kemQ
		out[i+1] = (f[i]*g[i+1] + f[i+1]*g[i]) % kemQ
	}
	return out
}

func (f kemPoly) encode(d int) []byte {
	b := make([]byte, 32*d)
	for i := range 256 * d {
		b[i/8] |= byte(f[i/d] >> (i % d) & 1 << (i % 8))
	}
	return b
}

func (f kemPoly) compress(d int) []byte {
	for i, x := range f {
		f[i] = (x<<d + kemQ/2) / kemQ
	}
	return f.encode(d)
}

func kemBit(b []byte, i int) int { return int(b[i/8] >> (i % 8) & 1) }

func kemNoise(seed []byte, n, eta int) (f kemPoly) {
	b := sha3.SumSHAKE256(slices.Concat(seed, []byte{byte(n)}), 64*eta)
	for i := range f {
		for j := range eta {
			f[i] = (f[i] + kemQ + kemBit(b, 2*i*eta+j) - kemBit(b, 2*i*eta+eta+j)) % kemQ
		}
	}
	return f
}

// kemMatrix returns Â[i, j], and the bytes of SHAKE128 that it took.
func kemMatrix(rho []byte, i, j int) (f kemPoly, used int) {
	xof := sha3.NewSHAKE128()
	xof.Write(slices.Concat(rho, []byte{byte(j), byte(i)}))
	var kept []int
	for ; len(kept) < 256; used += 3 {
		var b [3]byte
		xof.Read(b[:])
		both := []int{int(b[0]) | int(b[1]&15)<<8, int(b[1])>>4 | int(b[2])<<4}
		kept = append(kept, slices.DeleteFunc(both, func(x int) bool { return x >= kemQ })...)
	}
	return kemPoly(kept), used
}

// seeds returns ρ and σ.
func (o kemOracle) seeds(seed []byte) (rho, sigma []byte) {
	g := sha3.Sum512(slices.Concat(seed[:32], []byte{byte(o.k)}))
	return g[:32], g[32:]
}

// keyGen returns the public key and the long private one.
func (o kemOracle) keyGen(seed []byte) (public, private []byte) {
	rho, sigma := o.seeds(seed)
	s := make([]kemPoly, o.k)
	for i := range s {
		s[i] = kemNoise(sigma, i, o.eta1).ntt()
		private = append(private, s[i].encode(12)...)
	}
	for i := range o.k {
		t := kemNoise(sigma, o.k+i, o.eta1).ntt()
		for j := range o.k {
			a, _ := kemMatrix(rho, i, j)
			t = t.plus(a.times(s[j]))
		}
		public = append(public, t.encode(12)...)
	}
	public = append(public, rho...)
	hash := sha3.Sum256(public)
	return public, slices.Concat(private, public, hash[:], seed[32:])
}

func (o kemOracle) encapsulate(public, m []byte) (shared, ciphertext []byte) {
	hash := sha3.Sum256(public)
	g := sha3.Sum512(slices.Concat(m, hash[:]))
	rho, r := public[384*o.k:], g[32:]
	u := make([]kemPoly, o.k)
	var v, mu kemPoly
	for j := range o.k {
		y := kemNoise(r, j, o.eta1).ntt()
		for i := range u {
			a, _ := kemMatrix(rho, j, i)
			u[i] = u[i].plus(a.times(y))
		}
		var t kemPoly
		for i := range 256 * 12 {
			t[i/12] |= kemBit(public[384*j:], i) << (i % 12)
		}
		v = v.plus(t.times(y))
	}
	for i := range u {
		ciphertext = append(ciphertext, u[i].inverseNTT().plus(kemNoise(r, o.k+i, 2)).compress(o.du)...)
	}
	for i := range mu {
		mu[i] = kemBit(m, i) * (kemQ + 1) / 2
	}
	return g[:32], append(ciphertext, v.inverseNTT().plus(kemNoise(r, 2*o.k, 2)).plus(mu).compress(o.dv)...)
}
