package keccak

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// MaxStreams is the most streams in a Batch.
const MaxStreams = 8

// A Batch is up to MaxStreams runs of SHAKE whose messages differ only in their
// last bytes. It leaves DIT, and the clearing of the stack, to its caller.
type Batch struct {
	// A kernel that takes several of these may keep their words in any order.
	states [MaxStreams]State
	origin origin
	shape
}

// A shape is the public part of a batch.
//
//ct:public
type shape struct {
	streams, rate int
	kernel        backend.Kernel // of backend.SHAKEBatch
	fresh         bool           // nothing is squeezed yet, and states is not set
}

// An origin is the streams' padded messages. Assembly relies on its layout.
type origin struct {
	shared State                 // without the tails
	tails  [2][MaxStreams]uint64 // what each stream adds to lane 4, and to lane 8
}

// Start begins len(tails) streams, forgetting any earlier ones. Stream i's message
// is seed, of 32 or 64 bytes, followed by the low tailSize bytes of tails[i],
// 1 or 2, little-endian. The rate is Rate128 or Rate256.
func (b *Batch) Start(rate int, seed []byte, tails []uint16, tailSize int) {
	if rate != Rate128 && rate != Rate256 || len(seed) != 32 && len(seed) != 64 ||
		len(tails) < 1 || len(tails) > MaxStreams || tailSize != 1 && tailSize != 2 {
		panic("keccak: unsupported batch")
	}
	b.shape = shape{len(tails), rate, backend.SHAKEBatch.Select(), true}
	o := &b.origin
	*o = origin{}
	for i := range len(seed) / 8 {
		o.shared[i] = binary.LittleEndian.Uint64(seed[8*i:])
	}
	afterTail := uint64(1) << (8 * tailSize)
	o.shared[len(seed)/8] = uint64(DomainSHAKE) * afterTail
	o.shared[rate/8-1] = 1 << 63
	for i, tail := range tails {
		o.tails[len(seed)/64][i] = uint64(tail) & (afterTail - 1)
	}
}

// Squeeze writes the next blocks of each stream i at out[i*stride:]. out must have
// room for MaxStreams streams, and the parts of unused ones may be overwritten.
func (b *Batch) Squeeze(out []byte, stride, blocks int) {
	b.checkRoom(len(out), stride, blocks)
	b.squeeze(out, stride, blocks)
}

func (b *Batch) checkRoom(size, stride, blocks int) {
	if b.streams == 0 {
		panic("keccak: the batch was not started")
	}
	if blocks < 0 || stride < 0 || stride > size/MaxStreams || uint64(min(blocks, stride+1))*uint64(b.rate) > uint64(stride) {
		panic("keccak: no room for a batch's output")
	}
}

func (b *Batch) squeeze(out []byte, stride, blocks int) {
	for blocks > 0 {
		n := min(blocks, chunkBlocks/MaxStreams)
		for i := b.squeezeGroups(ct.NoDump{}, out, stride, n); i < b.streams; i++ {
			b.squeezeOne(ct.NoDump{}, i, out[i*stride:][:n*b.rate])
		}
		b.fresh, out, blocks = false, out[n*b.rate:], blocks-n
	}
}

// ready makes states[i] the state of stream i, if it has none yet.
func (b *Batch) ready(i int) {
	if s := &b.states[i]; b.fresh {
		*s = b.origin.shared
		s[4] ^= b.origin.tails[0][i]
		s[8] ^= b.origin.tails[1][i]
	}
}

// squeezeOne fills out with whole blocks of stream i.
func (b *Batch) squeezeOne(_ ct.NoDump, i int, out []byte) {
	b.ready(i)
	for kernel := backend.SHA3.Select(); len(out) > 0; out = out[b.rate:] {
		b.states[i].permute(kernel)
		readBytes(&b.states[i], 0, out[:b.rate])
	}
}
