// Package ghash is GHASH (SP 800-38D, section 6.4) and POLYVAL (RFC 8452,
// section 3) with no memory index and no branch on the key or the data. Only the
// length of the data may leak.
//
//ct:strict
package ghash

import (
	"math"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const blockSize = 16

// A Function is one of the two hashes.
//
//ct:public
type Function int

// The hashes differ in the order of a block's bytes, and in a factor of the key.
const (
	GHASH Function = iota
	POLYVAL
)

// A Key is a hash key, prepared for the kernel that Init chose. It holds no
// pointers. The zero value is not a key.
type Key struct {
	//lint:ignore U1000 It is empty except in the assembly builds for amd64 and arm64.
	powers   Powers          // for the kernels that share it with fused GCM and GCM-SIV
	sparse   sparseKey       // for backend.Sparse, or as the other kernels' table
	h        [blockSize]byte // for the reference
	kernel   backend.Kernel
	function Function
}

// Init sets k to the GHASH key h.
func (k *Key) Init(h *[blockSize]byte) {
	k.function, k.kernel = GHASH, backend.GHASH.Select()
	k.prepare(h, math.MaxInt)
}

// InitPOLYVAL sets k to the POLYVAL key h, for calls that each hash at most the
// given number of blocks. A low limit makes it cheaper.
func (k *Key) InitPOLYVAL(h *[blockSize]byte, blocks int) {
	k.function, k.kernel = POLYVAL, backend.POLYVAL.Select()
	k.prepare(h, blocks)
}

// Absorb hashes data, padded with zeros to whole blocks, into y, which is in the
// standard's byte order and starts as zeros.
func (k *Key) Absorb(y *[blockSize]byte, data []byte) { k.absorb(y, data) }

// prepareGo is prepare for the kernels in Go.
func (k *Key) prepareGo(h *[blockSize]byte, blocks int) {
	if k.kernel == backend.Sparse {
		k.sparse.setPowers(k.function, h, blocks)
	} else {
		copy(k.h[:], h[:])
	}
	ct.ScrubLarge()
}

// absorbGo is absorb for the kernels in Go.
func (k *Key) absorbGo(y *[blockSize]byte, data []byte) {
	k.absorbBlocks(y, data)
	if rest := len(data) % blockSize; rest > 0 {
		var last [blockSize]byte
		copy(last[:], data[len(data)-rest:])
		k.absorbBlocks(y, last[:])
	}
}

func (k *Key) absorbBlocks(y *[blockSize]byte, blocks []byte) {
	switch {
	case k.kernel == backend.Sparse:
		k.sparse.absorb(k.function, y, blocks)
	case k.function == GHASH:
		ghashReference(y, &k.h, blocks)
	default:
		polyvalReference(y, &k.h, blocks)
	}
	ct.ScrubMedium()
}
