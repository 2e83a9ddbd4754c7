package registry

import (
	"crypto"
	"hash"
	"hash/fnv"
	"testing"
)

// The toolchain chooses the order of init functions, so this acts out both, on
// hashes that nothing here links.
func TestGosWinsInEitherOrder(t *testing.T) {
	ours, gos := func() hash.Hash { return fnv.New32() }, func() hash.Hash { return fnv.New64() }
	Offer(crypto.MD4, ours)
	crypto.RegisterHash(crypto.MD4, gos)
	crypto.RegisterHash(crypto.RIPEMD160, gos)
	Offer(crypto.RIPEMD160, ours)
	for _, h := range []crypto.Hash{crypto.MD4, crypto.RIPEMD160} {
		if h.New().Size() != gos().Size() {
			t.Errorf("%v is the one that was only offered", h)
		}
	}
}
