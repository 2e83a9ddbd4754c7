package dsaring

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/internal/lattice/bitpack"
)

// A sampler's kernel looks at this many candidates. Where a stream has fewer, the
// rest are all ones, which are never kept.
const batch = 288

type (
	candidates = [3*batch + bitpack.Slack]byte
	nibbles    = [batch/2 + bitpack.Slack]byte
	verdicts   = [batch / 8]byte // a bit for each candidate
	survivors  = [batch]uint32
)

func pad(b []byte) {
	for i := range b {
		b[i] = 0xff
	}
}

// ExpandA is algorithm 32. It sets the first l entries of each row.
//
//ct:public rho, l
func (r Ring) ExpandA(rows [][]NTT, rho *[32]byte, l int) {
	const stride = len(candidates{})
	var (
		xof     keccak.Batch
		streams [keccak.MaxStreams * stride]byte
		kept    survivors
		tails   [keccak.MaxStreams]uint16
	)
	for row, column := 0, 0; row < len(rows); {
		n := 0
		for ; n < keccak.MaxStreams && row < len(rows); n++ {
			tails[n] = uint16(column | row<<8)
			if column++; column == l {
				row, column = row+1, 0
			}
		}
		// RejNTTPoly, algorithm 30. Five blocks all but always suffice.
		xof.Start(keccak.Rate128, rho[:], tails[:n], 2)
		var filled [keccak.MaxStreams]int
		for blocks, unfinished := 5, n; unfinished > 0; blocks = 1 {
			xof.Squeeze(streams[:], stride, blocks)
			for i, tail := range tails[:n] {
				if filled[i] == N {
					continue
				}
				stream := (*candidates)(streams[i*stride:])
				pad(stream[blocks*keccak.Rate128 : 3*batch])
				if filled[i] += copy(rows[tail>>8][tail&0xff][filled[i]:], kept[:r.uniform(&kept, stream)]); filled[i] == N {
					unfinished--
				}
			}
		}
	}
}

// uniformReference keeps the candidates that CoeffFromThreeBytes (algorithm 14)
// does, and counts them. The rest of out is left undefined.
//
//ct:public in
func uniformReference(out *survivors, in *candidates) (n int) {
	for i := range batch {
		if z := binary.LittleEndian.Uint32(in[3*i:]) & (1<<23 - 1); z < Q {
			out[n] = z
			n++
		}
	}
	return n
}

// ExpandS is algorithm 33, for η of 2 or 4: s is s₁ and then s₂. It leaks which
// candidates it discards.
//
//ct:public eta
func (r Ring) ExpandS(s []Poly, seed *[64]byte, eta int) {
	const stride = len(nibbles{})
	var (
		xof     keccak.Batch
		streams [keccak.MaxStreams * stride]byte
		kept    survivors
		tails   [keccak.MaxStreams]uint16
	)
	if eta != 2 && eta != 4 {
		panic("dsaring: bad η")
	}
	for first := 0; first < len(s); first += keccak.MaxStreams {
		group := s[first:min(first+keccak.MaxStreams, len(s))]
		for i := range group {
			tails[i] = uint16(first + i)
		}
		// RejBoundedPoly, algorithm 31.
		xof.Start(keccak.Rate256, seed[:], tails[:len(group)], 2)
		var filled [keccak.MaxStreams]int
		for unfinished := len(group); unfinished > 0; {
			xof.Squeeze(streams[:], stride, 1)
			for i := range group {
				if filled[i] == N {
					continue
				}
				stream := (*nibbles)(streams[i*stride:])
				pad(stream[keccak.Rate256 : batch/2])
				keep := judge(stream, eta)
				if filled[i] += copy(group[i][filled[i]:], kept[:r.keep(&kept, stream, &keep)]); filled[i] == N {
					unfinished--
				}
			}
		}
	}
	// CoeffFromHalfByte, algorithm 15.
	for i := range s {
		f := (*coefficients)(&s[i])
		if eta == 2 {
			for j, b := range f {
				f[j] = b - b*13>>6*5 // b mod 5
			}
		}
		r.mirror(f, f, uint32(eta))
	}
}

// judge says which half bytes algorithm 15 keeps: those below 15 for η = 2, and below 9 for η = 4.
//
//ct:public eta, keep
func judge(in *nibbles, eta int) (keep verdicts) {
	for i := range keep {
		b := binary.LittleEndian.Uint32(in[4*i:])
		rest := b & (b >> 1) & (b >> 2)
		if eta == 4 {
			rest = b | b>>1 | b>>2
		}
		v := ^(b >> 3 & rest) & 0x11111111
		v = (v | v>>3) & 0x03030303
		keep[i] = byte(v * 0x01041040 >> 24) //ct:declassify whether a candidate is discarded, and never its value
	}
	return keep
}

// keepReference gathers the half bytes that have a bit set in keep, and counts them.
// The rest of out is left undefined.
//
//ct:public keep
func keepReference(out *survivors, in *nibbles, keep *verdicts) (n int) {
	for i := range uint(batch) {
		out[n] = uint32(in[i/2] >> (i % 2 * 4) & 15)
		n += int(keep[i/8] >> (i % 8) & 1)
	}
	return n
}

// ExpandMask is algorithm 34, for at most keccak.MaxStreams polynomials and γ₁ = 2^logGamma1,
// which is 2^17 or 2^19.
//
//ct:public kappa, logGamma1
func (r Ring) ExpandMask(y []Poly, seed *[64]byte, kappa, logGamma1 int) {
	const blocks = 5
	const stride = blocks * keccak.Rate256
	var (
		xof     keccak.Batch
		streams [keccak.MaxStreams * stride]byte
		tails   [keccak.MaxStreams]uint16
	)
	if logGamma1 != 17 && logGamma1 != 19 {
		panic("dsaring: bad γ₁")
	}
	for i := range y {
		tails[i] = uint16(kappa + i)
	}
	xof.Start(keccak.Rate256, seed[:], tails[:len(y)], 2)
	xof.Squeeze(streams[:], stride, blocks)
	for i := range y {
		f := (*coefficients)(&y[i])
		r.unpack(f, (*packed)(streams[i*stride:]), logGamma1+1)
		r.mirror(f, f, 1<<logGamma1)
	}
}
