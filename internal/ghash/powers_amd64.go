//go:build !purego

package ghash

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// Powers is a hash key as the kernels of the hashes and AEADs read it: H^36
// down to H in POLYVAL's field, then padding. AVX2 uses only the last 32 powers.
// SSE uses the last 16, and keeps the XOR of the halves of each 16 entries before it.
//
// The methods take the one of those kernels that was selected, and the same in every call.
type Powers [40]entry

type entry = [blockSize]byte

const (
	powersEnd = 36 // the entry after H
	sseFolds  = 16 // how far before its power SSE keeps an XOR
)

// Wipe zeroes what InitPOLYVAL wrote for that many blocks, which is at most twice as
// many powers.
func (p *Powers) Wipe(blocks int) {
	wipe(p[max(0, powersEnd-sseFolds-2*min(blocks, powersEnd)):powersEnd])
}

// InitPOLYVAL sets p to the powers of the POLYVAL key h, as far as inputs of
// the given number of blocks need them.
func (p *Powers) InitPOLYVAL(kernel backend.Kernel, h *[blockSize]byte, blocks int) {
	blocks = max(0, min(blocks, powersEnd))
	switch {
	case kernel == backend.AVX512:
		powersAVX512(p, h, blocks)
	case kernel == backend.AVX2:
		powersAVX2(p, h, blocks)
	default:
		powersSSE(p, h, blocks)
	}
}

// absorbChunk is not inlined because its stack check is where the goroutine
// yields to the garbage collector.
//
//go:noinline
func (p *Powers) absorbChunk(kernel backend.Kernel, f Function, y *[blockSize]byte, data []byte) {
	switch {
	case kernel == backend.AVX512:
		if f == POLYVAL {
			polyvalAVX512(p, y, data)
		} else {
			ghashAVX512(p, y, data)
		}
	case kernel == backend.AVX2:
		if f == POLYVAL {
			polyvalAVX2(p, y, data)
		} else {
			ghashAVX2(p, y, data)
		}
	default:
		if f == POLYVAL {
			polyvalSSE(p, y, data)
		} else {
			ghashSSE(p, y, data)
		}
	}
}

// The powers kernels fill the table from h, an element of POLYVAL's field, up to
// H^blocks at least or until it is full.

//go:noescape
func powersSSE(table *Powers, h *[blockSize]byte, blocks int)

//go:noescape
func powersAVX2(table *Powers, h *[blockSize]byte, blocks int)

//go:noescape
func powersAVX512(table *Powers, h *[blockSize]byte, blocks int)

// The ghash and polyval kernels hash data, padded with zeros to whole blocks,
// into y.

//go:noescape
func ghashSSE(table *Powers, y *[blockSize]byte, data []byte)

//go:noescape
func ghashAVX2(table *Powers, y *[blockSize]byte, data []byte)

//go:noescape
func ghashAVX512(table *Powers, y *[blockSize]byte, data []byte)

//go:noescape
func polyvalSSE(table *Powers, y *[blockSize]byte, data []byte)

//go:noescape
func polyvalAVX2(table *Powers, y *[blockSize]byte, data []byte)

//go:noescape
func polyvalAVX512(table *Powers, y *[blockSize]byte, data []byte)
