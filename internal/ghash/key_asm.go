//go:build (386 || amd64 || arm64) && !purego

package ghash

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
)

func (k *Key) inGo() bool { return k.kernel == backend.Reference || k.kernel == backend.Sparse }

// polyvalKey sets out to mulX_POLYVAL(ByteReverse(h)), the key with which POLYVAL's
// arithmetic gives GHASH (RFC 8452, appendix A).
func polyvalKey(out, h *[blockSize]byte) {
	hi, lo := binary.BigEndian.Uint64(h[:8]), binary.BigEndian.Uint64(h[8:])
	carry := -(hi >> 63)
	binary.LittleEndian.PutUint64(out[:8], lo<<1^carry&1)
	binary.LittleEndian.PutUint64(out[8:], hi<<1^lo>>63^carry&(0xc2<<56))
}
