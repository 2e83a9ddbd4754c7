//go:build (386 || amd64 || arm || arm64) && !purego

package ghash

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
)

// A table is a hash key for the assembly that does not use [Powers]: that of SSSE3 and
// NEON, and 386's PCLMULQDQ. Each lays it out as its generator describes, in the room of
// the sparse key.
type table sparseKey

func (k *Key) inGo() bool { return k.kernel == backend.Reference || k.kernel == backend.Sparse }

// prepareTable is prepare for those kernels, and for the ones in Go.
func (k *Key) prepareTable(h *[blockSize]byte, blocks int) {
	switch t := (*table)(&k.sparse); {
	case k.inGo():
		k.prepareGo(h, blocks)
	case k.function == GHASH:
		var first [blockSize]byte
		polyvalKey(&first, h)
		t.init(k.kernel, &first, blocks)
		clear(first[:])
	default:
		t.init(k.kernel, h, blocks)
	}
}

// absorbTable is absorb for the kernels that prepareTable serves.
func (k *Key) absorbTable(y *[blockSize]byte, data []byte) {
	if k.inGo() {
		k.absorbGo(y, data)
		return
	}
	t := (*table)(&k.sparse)
	for len(data) >= blockSize {
		n := min(len(data), buffer.Chunk) &^ (blockSize - 1)
		t.absorbChunk(k.kernel, k.function, y, data[:n])
		data = data[n:]
	}
	if len(data) > 0 {
		var last [blockSize]byte
		copy(last[:], data)
		t.absorbChunk(k.kernel, k.function, y, last[:])
		clear(last[:])
	}
}

// polyvalKey sets out to mulX_POLYVAL(ByteReverse(h)), the key with which POLYVAL's
// arithmetic gives GHASH (RFC 8452, appendix A).
func polyvalKey(out, h *[blockSize]byte) {
	hi, lo := binary.BigEndian.Uint64(h[:8]), binary.BigEndian.Uint64(h[8:])
	carry := -(hi >> 63)
	binary.LittleEndian.PutUint64(out[:8], lo<<1^carry&1)
	binary.LittleEndian.PutUint64(out[8:], hi<<1^lo>>63^carry&(0xc2<<56))
}
