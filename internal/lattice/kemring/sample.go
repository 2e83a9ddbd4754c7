package kemring

import (
	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/internal/lattice/bitpack"
)

// Three blocks of SHAKE128 hold 336 candidates, which fill a polynomial 99 times in 100.
const (
	uniformBlocks = 3
	uniformBytes  = uniformBlocks * keccak.Rate128
)

type (
	candidates = [uniformBytes + bitpack.Slack]byte
	survivors  = [uniformBytes * 8 / 12]uint16
)

// SampleMatrix sets a to the transpose of the k × k matrix Â, row by row: a[i*k+j] is
// SampleNTT(ρ ‖ i ‖ j). It advances the rider as it goes.
//
//ct:public rho, k, rider
func (r Ring) SampleMatrix(a []NTT, rho *[32]byte, k int, rider *keccak.Rider) {
	var tails [MaxRank * MaxRank]uint16
	for i := range k {
		for j := range k {
			tails[i*k+j] = uint16(i | j<<8)
		}
	}
	for start := 0; start < k*k; {
		end := min(start+rider.Streams(), k*k)
		r.sampleNTT(a[start:end], rho, tails[start:end], rider)
		start = end
	}
}

// sampleNTT is algorithm 7, for several polynomials at once.
//
//ct:public rho, tails, rider
func (r Ring) sampleNTT(a []NTT, rho *[32]byte, tails []uint16, rider *keccak.Rider) {
	const stride = len(candidates{})
	var (
		xof     keccak.Batch
		streams [keccak.MaxStreams * stride]byte
		kept    survivors
		filled  [keccak.MaxStreams]int
	)
	xof.Start(keccak.Rate128, rho[:], tails, 2)
	for blocks, unfinished := uniformBlocks, len(a); unfinished > 0; blocks = 1 {
		xof.SqueezeWith(rider, streams[:], stride, blocks)
		for i := range a {
			if filled[i] == N {
				continue
			}
			stream := (*candidates)(streams[i*stride:])
			for j := blocks * keccak.Rate128; j < uniformBytes; j++ {
				stream[j] = 0xff // never kept
			}
			if filled[i] += copy(a[i][filled[i]:], kept[:r.uniform(&kept, stream)]); filled[i] == N {
				unfinished--
			}
		}
	}
}

// uniformReference keeps the 12-bit candidates that are below q, and counts them. The
// rest of out is left undefined.
//
//ct:public in
func uniformReference(out *survivors, in *candidates) (n int) {
	for i := 0; i < uniformBytes; i += 3 {
		c := uint32(in[i]) | uint32(in[i+1])<<8 | uint32(in[i+2])<<16
		d1, d2 := c&0xfff, c>>12
		out[n] = uint16(d1)
		n += int((d1 - Q) >> 31)
		out[n] = uint16(d2)
		n += int((d2 - Q) >> 31)
	}
	return n
}

// SampleNoise sets each out[i] to SamplePolyCBD_η(PRF_η(seed, first + i)), for η of 2 or 3.
//
//ct:public first, eta
func (r Ring) SampleNoise(out []Poly, seed *[32]byte, first, eta int) {
	// A stream's neighbours make up the rest of a packed.
	const stride = 2 * keccak.Rate256
	var (
		prf     keccak.Batch
		streams [(keccak.MaxStreams-1)*stride + len(packed{})]byte
		tails   [keccak.MaxStreams]uint16
	)
	if eta != 2 && eta != 3 {
		panic("kemring: bad η")
	}
	for len(out) > 0 {
		n := min(len(out), keccak.MaxStreams)
		for i := range n {
			tails[i] = uint16(first + i)
		}
		prf.Start(keccak.Rate256, seed[:], tails[:n], 1)
		prf.Squeeze(streams[:], stride, eta-1) // 64η bytes
		for i := range n {
			f := (*coefficients)(&out[i])
			r.unpack(f, (*packed)(streams[i*stride:]), 2*eta)
			r.binomial(f, f, eta)
		}
		out, first = out[n:], first+n
	}
}

// binomialReference is the body of algorithm 8: of 2η bits, the sum of the low η less
// that of the high.
//
//ct:public eta
func binomialReference(out, in *coefficients, eta int) {
	// Four coefficients go through each step together, 16 bits apart.
	const ones = 0x0001_0001_0001_0001
	third := -uint64(eta&1) & ones // only η = 3 has a third bit
	sum := func(b uint64) uint64 { return b&ones + b>>1&ones + b>>2&third }
	for i := 0; i < N; i += 4 {
		f, g := (*[4]uint16)(in[i:]), (*[4]uint16)(out[i:])
		b := uint64(f[0]) | uint64(f[1])<<16 | uint64(f[2])<<32 | uint64(f[3])<<48
		x := sum(b) + 4*ones - sum(b>>(eta&3)) // the difference, plus 4
		negative := ^x >> 2 & ones
		x += (negative<<16-negative)&(Q*ones) - 4*ones
		g[0], g[1], g[2], g[3] = uint16(x), uint16(x>>16), uint16(x>>32), uint16(x>>48)
	}
}
