//go:build (amd64 || arm64) && !purego

package sha2block

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
)

// Iterate256 is a twin of md.SHA256.Iterate, the loop of PBKDF2, whose block it
// takes: a digest and its padding. It adds the n digests that follow to total.
// If no kernel suits the processor, it does nothing and returns false.
func Iterate256(total *[8]uint32, block []byte, inner, outer *[8]uint32, n int) bool {
	if backend.SHA256.Select() != iterateNeeds {
		return false
	}
	var words [16]uint32
	for i := range words {
		words[i] = binary.BigEndian.Uint32(block[4*i:])
	}
	const chunk = buffer.Chunk / (2 * BlockSize256)
	for ; n > 0; n -= chunk {
		iterateChunk(total, &words, inner, outer, min(n, chunk))
	}
	clear(words[:])
	return true
}
