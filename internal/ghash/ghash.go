// Package ghash is GHASH (SP 800-38D, section 6.4) and POLYVAL (RFC 8452,
// section 3) on the best code that the processor allows. Only the length of the
// data may leak.
//
//ct:strict
package ghash

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/gf128"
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

// A Key is a hash key, prepared for the code that Init chose. It holds no
// pointers. The zero value is not a key.
type Key struct {
	powers   Powers
	portable gf128.Key
	kernel   backend.Kernel
	function Function
}

// Init sets k to the GHASH key h.
func (k *Key) Init(h *[blockSize]byte) {
	k.function = GHASH
	if k.kernel = backend.GHASH.Select(); k.kernel == backend.Reference {
		k.portable.Init(h)
		return
	}
	k.powers.Init(k.kernel, h)
}

// InitPOLYVAL sets k to the POLYVAL key h, for calls that each hash at most the
// given number of blocks. A low limit makes it cheaper.
func (k *Key) InitPOLYVAL(h *[blockSize]byte, blocks int) {
	k.function = POLYVAL
	if k.kernel = backend.POLYVAL.Select(); k.kernel == backend.Reference {
		k.portable.InitPOLYVAL(h, blocks)
		return
	}
	k.powers.InitPOLYVAL(k.kernel, h, blocks)
}

// Absorb hashes data, padded with zeros to whole blocks, into y.
func (k *Key) Absorb(y *[blockSize]byte, data []byte) {
	if k.kernel != backend.Reference {
		k.powers.Absorb(k.kernel, k.function, y, data)
		return
	}
	k.absorbBlocks(y, data)
	if rest := len(data) % blockSize; rest > 0 {
		var last [blockSize]byte
		copy(last[:], data[len(data)-rest:])
		k.absorbBlocks(y, last[:])
	}
}

func (k *Key) absorbBlocks(y *[blockSize]byte, blocks []byte) {
	if k.function == POLYVAL {
		k.portable.POLYVAL(y, blocks)
	} else {
		k.portable.GHASH(y, blocks)
	}
}
