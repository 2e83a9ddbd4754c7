// Package mac implements HMAC (FIPS 198-1) for packages hmac, hkdf and pbkdf2:
//
//	HMAC(K, text) = H((K0 ^ opad) | H((K0 ^ ipad) | text))
//
// Each padded key is one block, so the hash's state after it can be kept and
// used again. How depends on the hash, and each way has a file of its own.
//
//ct:strict
package mac

import (
	"crypto/subtle"
	"encoding/binary"
	"hash"

	"github.com/ctcrypto/ctcrypto/hash/internal/registry"
	"github.com/ctcrypto/ctcrypto/hash/sha3"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes"
	"github.com/ctcrypto/ctcrypto/internal/hashes/md"
)

// The pads, eight bytes at a time.
const (
	ipad = 0x3636363636363636
	opad = 0x5c5c5c5c5c5c5c5c
)

// A way is HMAC over one family of hashes. It leaves DIT to its caller.
type way interface {
	hash.Hash
	clone() (way, error)
	wipe()
}

// An HMAC has the methods of crypto/hmac's and no others, and sets DIT.
type HMAC struct {
	way *hash.Hash // a way; fmt never follows a pointer to an interface
}

// A handle is an HMAC and what it points to, which can share a way's allocation.
type handle struct {
	m HMAC
	w hash.Hash
}

func (h *handle) hold(w hash.Hash) *HMAC {
	h.m.way, h.w = &h.w, w
	return &h.m
}

// Over returns the HMAC under key, over the hash that h makes. It does not call
// this module's constructors of SHA-1 and SHA-2, whose two results would cost as
// much as hashing a short message.
func Over(h func() hash.Hash, key []byte) (m *HMAC) {
	k := hashes.Kind(registry.Identify(h))
	if k == 0 {
		return New(h(), h(), key)
	}
	ct.WithDIT(func() { m = newOverKind(k, key) })
	ct.ScrubLarge()
	return m
}

// New returns the HMAC under key. It takes over two hashes of one function.
// As in crypto/hmac, what the inner one already holds counts until Reset.
func New(outer, inner hash.Hash, key []byte) (m *HMAC) {
	ct.WithDIT(func() { m = choose(outer, inner, key) })
	ct.ScrubLarge()
	return m
}

func choose(outer, inner hash.Hash, key []byte) *HMAC {
	if same(inner, outer) {
		panic("hmac: hash generation function does not produce unique values")
	}
	if in, out := md.DigestOf(inner), md.DigestOf(outer); in != nil && out != nil {
		if out.Kind() == in.Kind() && out.Empty() && in.Empty() {
			return new(mdHandle).start(in, key)
		}
	} else if inner, ok := inner.(*sha3.SHA3); ok {
		if outer, ok := outer.(*sha3.SHA3); ok && outer.Size() == inner.Size() {
			return newOverSHA3(inner, outer, key)
		}
	}
	return newOverForeign(inner, outer, key)
}

func (m *HMAC) Size() int      { return (*m.way).Size() }
func (m *HMAC) BlockSize() int { return (*m.way).BlockSize() }
func (m *HMAC) Reset()         { ct.WithDIT(func() { (*m.way).Reset() }) }

func (m *HMAC) Write(p []byte) (n int, err error) {
	ct.WithDIT(func() { n, err = (*m.way).Write(p) })
	return n, err
}

func (m *HMAC) Sum(b []byte) (sum []byte) {
	ct.WithDIT(func() { sum = (*m.way).Sum(b) })
	return sum
}

func (m *HMAC) Clone() (hash.Cloner, error) {
	var w way
	var err error
	ct.WithDIT(func() { w, err = (*m.way).(way).clone() })
	if err != nil {
		return nil, err
	}
	return new(handle).hold(w), nil
}

// Wipe erases the key and the message from m, which must have no clone and must
// not be used again.
func Wipe(m *HMAC) {
	ct.WithDIT(func() { (*m.way).(way).wipe() })
	ct.ScrubMedium()
}

// same reports whether a and b are one hash. Values of a type that cannot be
// compared are taken to differ.
func same(a, b hash.Hash) (equal bool) {
	defer func() { _ = recover() }()
	return a == b
}

// xorPad adds a pad to every byte of block.
func xorPad(block []byte, pad uint64) {
	for ; len(block) >= 8; block = block[8:] {
		binary.NativeEndian.PutUint64(block, binary.NativeEndian.Uint64(block)^pad)
	}
	for i := range block {
		block[i] ^= byte(pad)
	}
}

// Iterate is the loop of PBKDF2. Given U(0) in sum, it adds U(1) to U(n) by
// exclusive or, where U(i) is the tag of U(i-1) under keyed. It leaves DIT to
// its caller. Reset keyed before writing to it again.
func Iterate(keyed *HMAC, sum []byte, n int) {
	prf := *keyed.way
	if m, ok := prf.(*overMD); ok {
		m.text.Kind().Iterate(sum, &m.key.inner, &m.key.outer, n)
		return
	}
	u := append([]byte(nil), sum...)
	for range n {
		prf.Reset()
		prf.Write(u)
		u = prf.Sum(u[:0])
		subtle.XORBytes(sum, sum, u)
	}
	clear(u)
}
