//go:build !purego

package ghash

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// Powers is a hash key as the kernels of the hashes and AEADs read it. After a
// word of padding, the columns are H^17 down to H in POLYVAL's field. The rows
// are their low halves, their high halves, and the XOR of the two.
//
// The methods take the one of those kernels that was selected.
type Powers [3][18]entry

type entry = uint64

const powersEnd = 18 // the column after H

// Wipe zeroes what InitPOLYVAL wrote for that many blocks, which is at most twice as
// many powers.
func (p *Powers) Wipe(blocks int) {
	first := powersEnd - 2*min(blocks, powersEnd/2)
	for i := range p {
		wipe(p[i][first:powersEnd])
	}
}

// InitPOLYVAL sets p to the powers of the POLYVAL key h, as far as inputs of
// the given number of blocks need them.
func (p *Powers) InitPOLYVAL(_ backend.Kernel, h *[blockSize]byte, blocks int) {
	blocks = max(0, min(blocks, powersEnd))
	powersPMULL(p, h, blocks)
}

// absorbChunk is not inlined, so that the goroutine can yield at its stack check.
//
//go:noinline
func (p *Powers) absorbChunk(kernel backend.Kernel, f Function, y *[blockSize]byte, data []byte) {
	switch eor3 := kernel == backend.ARMSHA3; {
	case eor3 && f == POLYVAL:
		polyvalEOR3(p, y, data)
	case eor3:
		ghashEOR3(p, y, data)
	case f == POLYVAL:
		polyvalPMULL(p, y, data)
	default:
		ghashPMULL(p, y, data)
	}
}

// powersPMULL fills the table from h, up to H^blocks or until it is full.
//
//go:noescape
func powersPMULL(table *Powers, h *[blockSize]byte, blocks int)

// These kernels hash data, padded with zeros to whole blocks, into y.

//go:noescape
func ghashPMULL(table *Powers, y *[blockSize]byte, data []byte)

//go:noescape
func ghashEOR3(table *Powers, y *[blockSize]byte, data []byte)

//go:noescape
func polyvalPMULL(table *Powers, y *[blockSize]byte, data []byte)

//go:noescape
func polyvalEOR3(table *Powers, y *[blockSize]byte, data []byte)
