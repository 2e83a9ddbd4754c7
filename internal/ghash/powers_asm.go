//go:build (amd64 || arm64) && !purego

package ghash

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
)

func (k *Key) prepare(h *[blockSize]byte, blocks int) {
	switch kernel := k.kernel; kernel {
	case backend.Reference, backend.Sparse, backend.SSSE3, backend.NEON:
		k.prepareTable(h, blocks)
	default:
		if k.function == GHASH {
			k.powers.Init(kernel, h)
		} else {
			k.powers.InitPOLYVAL(kernel, h, blocks)
		}
	}
}

func (k *Key) absorb(y *[blockSize]byte, data []byte) {
	switch kernel := k.kernel; kernel {
	case backend.Reference, backend.Sparse, backend.SSSE3, backend.NEON:
		k.absorbTable(y, data)
	default:
		k.powers.Absorb(kernel, k.function, y, data)
	}
}

// wipe is not inlined, so that the runtime clears the row, with wider stores than
// the compiler's.
//
//go:noinline
func wipe(row []entry) { clear(row) }

// Init sets p to the powers of the GHASH key h.
func (p *Powers) Init(kernel backend.Kernel, h *[blockSize]byte) {
	var first [blockSize]byte
	polyvalKey(&first, h)
	p.InitPOLYVAL(kernel, &first, powersEnd)
	clear(first[:])
}

// Absorb hashes data, padded with zeros to whole blocks, into y.
func (p *Powers) Absorb(kernel backend.Kernel, f Function, y *[blockSize]byte, data []byte) {
	for len(data) > 0 {
		n := min(len(data), buffer.Chunk)
		p.absorbChunk(kernel, f, y, data[:n])
		data = data[n:]
	}
}
