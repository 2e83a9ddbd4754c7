//go:build (amd64 || arm64) && !purego

package aesct

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/ghash"
)

// A gcmKey has one of its two forms.
type gcmKey struct {
	fused     fusedGCM
	reference *referenceGCM
}

// fusedGCM is GCM on kernels that encrypt and hash in one pass.
//
// What it points to holds no pointer, so the allocator starts the powers on a
// cache line. Only speed depends on that.
type fusedGCM struct {
	powers *ghash.Powers //ct:secret
	keys   *roundKeys
	rounds uint8 //ct:public
	kernel backend.Kernel
}

// fuses reports whether a kernel of GCM or GCM-SIV encrypts and hashes in one pass.
func fuses(kernel backend.Kernel) bool {
	return kernel != backend.Reference && kernel != backend.NITwoPasses && !overVectors(kernel)
}

// expand sets k from an AES key.
func (k *gcmKey) expand(key []byte) error {
	rounds, err := roundsFor(len(key))
	kernel := backend.AESGCM.Select()
	if err != nil || !fuses(kernel) {
		k.reference, err = expandReferenceGCM(key)
		return err
	}
	both := new(struct { // in one allocation
		powers ghash.Powers
		keys   roundKeys
	})
	k.fused = fusedGCM{&both.powers, &both.keys, uint8(rounds), kernel}
	ct.WithDIT(func() {
		expandKernel(&both.keys, checkedKey(key))
		k.fused.setHashKey()
	})
	return nil
}

// adopt sets k from an expanded key, which it may share.
func (k *gcmKey) adopt(aes *schedule) {
	kernel := aes.kernelOf(backend.AESGCM)
	if !fuses(kernel) {
		k.reference = newReferenceGCM(aes)
		return
	}
	k.fused = fusedGCM{new(ghash.Powers), &aes.keys, uint8(aes.rounds), kernel}
	ct.WithDIT(k.fused.setHashKey)
}

func (g *fusedGCM) setHashKey() {
	var h [BlockSize]byte
	encryptKernel(g.keys, checkedRounds(int(g.rounds)), h[:], h[:])
	g.powers.Init(g.kernel, &h)
	clear(h[:])
}

func (k *gcmKey) absorb(y *[BlockSize]byte, data []byte) {
	if g := &k.fused; g.kernel != backend.Reference {
		g.powers.Absorb(g.kernel, ghash.GHASH, y, data)
	} else {
		k.reference.absorb(y, data)
	}
}

// crypt feeds the kernels a chunk at a time.
func (k *gcmKey) crypt(op operation, s *gcmState, dst, src, aad []byte) {
	switch {
	case k.fused.kernel == backend.Reference:
		k.reference.crypt(op, s, dst, src, aad)
	case len(src) <= buffer.Chunk && len(aad) <= buffer.Chunk:
		k.fused.chunk(op, s, dst, src, aad, 0, uint64(len(aad)))
	default:
		k.absorb(&s.hash, aad)
		for done := 0; ; done += buffer.Chunk {
			end := done + min(len(src)-done, buffer.Chunk)
			k.fused.chunk(op, s, dst[done:end], src[done:end], nil, uint64(done), uint64(len(aad)))
			if end == len(src) {
				return
			}
		}
	}
}

// Each architecture's fusedGCM.chunk runs a kernel, whose contract this is.
//
// It goes on from s.hash after done bytes of text, a multiple of buffer.Chunk:
// it hashes aad, turns src into dst, which is as long, and hashes the
// ciphertext. Then s.tag is the tag of a message that ends here and has
// aadTotal bytes of additional data. If src is a full chunk, s.hash is ready
// for the next.
//
// It is not inlined because its stack check is where the goroutine yields to
// the garbage collector.

// checkChunk panics if either input is too long for one call to a kernel, or src for dst.
func checkChunk(dst, src, aad []byte) {
	if len(src) > buffer.Chunk || len(aad) > buffer.Chunk || len(src) > len(dst) {
		panic("aesct: internal error: more than a chunk for one call to assembly")
	}
}
