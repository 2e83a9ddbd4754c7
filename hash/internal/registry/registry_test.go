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

//go:noinline
func always(h hash.Hash) func() hash.Hash { return func() hash.Hash { return h } }

func TestIdentify(t *testing.T) {
	closure := always(fnv.New32())
	Offer(crypto.MD5SHA1, fnv.New128)
	Offer(crypto.BLAKE2b_512, closure)
	for name, c := range map[string]struct {
		f    func() hash.Hash
		want crypto.Hash
	}{
		"a function":                    {fnv.New128, crypto.MD5SHA1},
		"a closure":                     {closure, crypto.BLAKE2b_512},
		"its code with other variables": {always(fnv.New64()), 0},
		"another function":              {fnv.New128a, 0},
		"nil":                           {nil, 0},
	} {
		if got := Identify(c.f); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}
