package ghash

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// An element is a block as SP 800-38D reads it: bit 0, the coefficient of x^0, is
// the top bit of left.
type element struct{ left, right uint64 }

// ghashReference is algorithm 2 of SP 800-38D, going on from y.
func ghashReference(y, key *[blockSize]byte, blocks []byte) {
	be := binary.BigEndian
	h := element{be.Uint64(key[:]), be.Uint64(key[8:])}
	sum := element{be.Uint64(y[:]), be.Uint64(y[8:])}
	for ; len(blocks) >= blockSize; blocks = blocks[blockSize:] {
		sum.left ^= be.Uint64(blocks)
		sum.right ^= be.Uint64(blocks[8:])
		sum.multiply(&h)
	}
	be.PutUint64(y[:], sum.left)
	be.PutUint64(y[8:], sum.right)
}

// polyvalReference is the same with every block's bytes reversed, and the key
// times x (RFC 8452, appendix A).
func polyvalReference(y, key *[blockSize]byte, blocks []byte) {
	le := binary.LittleEndian
	h := element{le.Uint64(key[8:]), le.Uint64(key[:])}
	h.timesX()
	sum := element{le.Uint64(y[8:]), le.Uint64(y[:])}
	for ; len(blocks) >= blockSize; blocks = blocks[blockSize:] {
		sum.left ^= le.Uint64(blocks[8:])
		sum.right ^= le.Uint64(blocks)
		sum.multiply(&h)
	}
	le.PutUint64(y[8:], sum.left)
	le.PutUint64(y[:], sum.right)
}

// multiply sets x to x times y, by algorithm 1 with masks for its branches.
func (x *element) multiply(y *element) {
	z, v := element{}, *y
	for _, word := range [...]uint64{x.left, x.right} {
		for range 64 {
			bit := ct.Choice(word >> 63).Mask()
			z.left ^= v.left & bit
			z.right ^= v.right & bit
			v.timesX()
			word <<= 1
		}
	}
	*x = z
}

// timesX is the step of V in algorithm 1.
func (v *element) timesX() {
	const r = 0xe1 << 56
	v.left, v.right = v.left>>1^r&ct.Choice(v.right&1).Mask(), v.right>>1|v.left<<63
}
