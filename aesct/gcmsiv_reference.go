package aesct

import (
	"crypto/subtle"
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/aesct/internal/fixslice"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
)

// cryptReference is sections 4 and 5 of RFC 8452. It turns src into dst, which is as
// long, and leaves the plaintext's tag in s. That starts as zero, but for its counter
// when opening.
func (g *gcmSIV) cryptReference(_ ct.NoDump, op operation, s *sivState, nonce *[sivNonceSize]byte, dst, src, aad []byte) {
	copy(s.nonce[:], nonce[:])
	var keys sivKeys
	g.deriveKeys(&keys, nonce)
	ct.ScrubMedium()

	// schedule.expand would put these keys on the heap.
	aes := schedule{rounds: g.aes.rounds, kernel: g.aes.kernel}
	if aes.kernel == backend.Fixsliced {
		aes.sliced = new(fixslice.Key)
	} else if aes.inVectors() {
		aes.vector = new(vectorKey)
	}
	aes.setKey(keys.encryption(g.keySize))

	if op == sealing {
		s.setTag(&aes, keys.authentication(), src, aad)
		s.counter = s.tag
		aes.count(g.kernel, sivCounting, &s.counter, nil, dst, src)
	} else {
		aes.count(g.kernel, sivCounting, &s.counter, nil, dst, src)
		s.setTag(&aes, keys.authentication(), dst, aad)
	}
}

// deriveKeys is derive_keys: the first halves of a few encrypted blocks.
func (g *gcmSIV) deriveKeys(keys *sivKeys, nonce *[sivNonceSize]byte) {
	const half = BlockSize / 2
	var blocks [2 * len(keys)]byte
	n := (BlockSize + g.keySize) / half
	for i := range n {
		binary.LittleEndian.PutUint32(blocks[i*BlockSize:], uint32(i))
		copy(blocks[i*BlockSize+4:], nonce[:])
	}
	g.aes.deriveKey(blocks[:batchSize])
	g.aes.deriveKey(blocks[batchSize : n*BlockSize])
	for i := range n {
		copy(keys[i*half:], blocks[i*BlockSize:][:half])
	}
}

// setTag computes s.tag, given the message's two keys.
func (s *sivState) setTag(aes *schedule, h *[BlockSize]byte, plaintext, aad []byte) {
	var lengths [BlockSize]byte
	binary.LittleEndian.PutUint64(lengths[:8], 8*uint64(len(aad)))
	binary.LittleEndian.PutUint64(lengths[8:], 8*uint64(len(plaintext)))

	var polyval ghash.Key
	polyval.InitPOLYVAL(h, max(blockCount(len(aad)), blockCount(len(plaintext)), 1))
	polyval.Absorb(&s.hash, aad)
	polyval.Absorb(&s.hash, plaintext)
	polyval.Absorb(&s.hash, lengths[:])

	subtle.XORBytes(s.tag[:], s.hash[:], s.nonce[:])
	s.tag[BlockSize-1] &= 0x7f
	aes.encrypt(s.tag[:], s.tag[:])
}
