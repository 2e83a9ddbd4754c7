//go:build (amd64 || arm64) && !purego

package ghash

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
)

func (k *Key) inGo() bool { return k.kernel == backend.Reference || k.kernel == backend.Sparse }

func (k *Key) prepare(h *[blockSize]byte, blocks int) {
	switch {
	case k.inGo():
		k.prepareGo(h, blocks)
	case k.function == GHASH:
		k.powers.Init(k.kernel, h)
	default:
		k.powers.InitPOLYVAL(k.kernel, h, blocks)
	}
}

func (k *Key) absorb(y *[blockSize]byte, data []byte) {
	if k.inGo() {
		k.absorbGo(y, data)
	} else {
		k.powers.Absorb(k.kernel, k.function, y, data)
	}
}

// wipe is not inlined, so that the runtime clears the row, with wider stores than
// the compiler's.
//
//go:noinline
func wipe(row []entry) { clear(row) }

// Init sets p to the powers of the GHASH key h.
func (p *Powers) Init(kernel backend.Kernel, h *[blockSize]byte) {
	// mulX_POLYVAL(ByteReverse(H)), from RFC 8452, appendix A.
	hi, lo := binary.BigEndian.Uint64(h[:8]), binary.BigEndian.Uint64(h[8:])
	carry := -(hi >> 63)
	var first [blockSize]byte
	binary.LittleEndian.PutUint64(first[:8], lo<<1^carry&1)
	binary.LittleEndian.PutUint64(first[8:], hi<<1^lo>>63^carry&(0xc2<<56))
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
