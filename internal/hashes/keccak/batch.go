package keccak

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// MaxStreams is the most streams in a Batch.
const MaxStreams = 8

// A Batch is up to MaxStreams runs of SHAKE whose messages differ only in their
// last bytes. It leaves DIT, and the clearing of the stack, to its caller.
type Batch struct {
	states  [MaxStreams]State
	streams int //ct:public
	rate    int //ct:public
}

// Start begins len(tails) streams, forgetting any earlier ones. Stream i's message
// is seed, of 32 or 64 bytes, followed by the low tailSize bytes of tails[i],
// 1 or 2, little-endian. The rate is Rate128 or Rate256.
func (b *Batch) Start(rate int, seed []byte, tails []uint16, tailSize int) {
	if rate != Rate128 && rate != Rate256 || len(seed) != 32 && len(seed) != 64 ||
		len(tails) < 1 || len(tails) > MaxStreams || tailSize != 1 && tailSize != 2 {
		panic("keccak: unsupported batch")
	}
	b.streams, b.rate = len(tails), rate
	end := uint64(1) << (8 * tailSize)
	for i, tail := range tails {
		s := &b.states[i]
		*s = State{}
		for j := range len(seed) / 8 {
			s[j] = binary.LittleEndian.Uint64(seed[8*j:])
		}
		s[len(seed)/8] = uint64(tail)&(end-1) | uint64(DomainSHAKE)*end
		s[rate/8-1] = 1 << 63
	}
}

// Squeeze writes the next blocks of each stream i at out[i*stride:]. out must have
// room for MaxStreams streams, and the parts of unused ones may be overwritten.
func (b *Batch) Squeeze(out []byte, stride, blocks int) {
	if blocks < 0 || stride < blocks*b.rate || len(out)/MaxStreams < stride {
		panic("keccak: no room for a batch's output")
	}
	kernel := backend.SHA3.Select()
	for i := range b.streams {
		for j := range blocks {
			b.states[i].permute(kernel)
			readBytes(&b.states[i], 0, out[i*stride+j*b.rate:][:b.rate])
		}
	}
}
