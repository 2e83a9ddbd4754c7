//go:build !purego

package keccak

import (
	"encoding/binary"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// riderLanes returns the lanes of a kernel that can carry a rider, or 0.
//
//ct:public return
func riderLanes() int {
	switch backend.SHAKEBatch.Select() {
	case backend.AVX512:
		return 8
	case backend.AVX2:
		return 4
	}
	return 0
}

// carry squeezes so many blocks, and absorbs as many of the rider's, if the kernel
// that the batch will go on with has a spare lane. It returns how many it did.
//
//ct:public return
func (b *Batch) carry(r *Rider, out []byte, stride, blocks int) int {
	lanes := 4
	if b.kernel == backend.AVX512 && b.streams > 4 {
		lanes = 8
	}
	if b.kernel == backend.Reference || b.streams >= lanes || b.streams == 1 && b.kernel == backend.AVX2 || !b.fresh || blocks == 0 {
		return 0
	}
	words := (*[MaxStreams * len(State{})]uint64)(unsafe.Pointer(&b.states))[:lanes*len(State{})]
	for i, shared := range &b.origin.shared {
		row := words[i*lanes:][:lanes]
		for j := range row {
			row[j] = shared
		}
		row[lanes-1] = r.state[i]
	}
	for j := range b.streams {
		words[4*lanes+j] ^= b.origin.tails[0][j]
		words[8*lanes+j] ^= b.origin.tails[1][j]
	}
	b.fresh = false
	for i := range blocks {
		r.absorb(words[lanes-1:], lanes)
		b.squeezeGroups(ct.NoDump{}, out[i*b.rate:], stride, 1)
	}
	for i := range r.state {
		r.state[i] = words[i*lanes+lanes-1]
	}
	return blocks
}

// absorb XORs the next block into a state whose lanes are so many words apart.
func (r *Rider) absorb(state []uint64, apart int) {
	block := &r.last
	if r.blocks--; r.blocks > 0 {
		block, r.whole = (*[Rate256]byte)(r.whole), r.whole[Rate256:]
	}
	for i := range Rate256 / 8 {
		state[i*apart] ^= binary.LittleEndian.Uint64(block[8*i:])
	}
}
