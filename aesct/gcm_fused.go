package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
)

// fusedGCM is GCM on kernels that encrypt and hash in one pass.
//
// It holds no pointer, so the allocator starts it, and the powers, on a cache
// line. Only speed depends on that.
type fusedGCM struct {
	powers ghash.Powers //ct:secret
	keys   roundKeys
	rounds int //ct:public
	kernel backend.Kernel
}

func newFusedGCM(kernel backend.Kernel, aes *schedule, h *[BlockSize]byte) *fusedGCM {
	g := new(fusedGCM)
	g.keys, g.rounds, g.kernel = aes.keys, aes.rounds, kernel
	g.powers.Init(kernel, h)
	return g
}

// absorb hashes data, padded with zeros to whole blocks, into y.
func (g *fusedGCM) absorb(y *[BlockSize]byte, data []byte) {
	g.powers.Absorb(g.kernel, ghash.GHASH, y, data)
}

// cryptLong is portableGCM.crypt, feeding the kernels a chunk at a time.
func (g *fusedGCM) cryptLong(op operation, s *gcmState, dst, src, aad []byte) {
	g.absorb(&s.hash, aad)
	for done := 0; ; done += buffer.Chunk {
		end := done + min(len(src)-done, buffer.Chunk)
		g.chunk(op, s, dst[done:end], src[done:end], nil, uint64(done), uint64(len(aad)))
		if end == len(src) {
			return
		}
	}
}
