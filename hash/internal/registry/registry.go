// Package registry offers the library's hashes to package crypto, and knows their
// constructors by sight.
//
//ct:strict
package registry

import (
	"crypto"
	"hash"
	"slices"
	"unsafe"
)

// offered has the address of each constructor.
var offered [crypto.BLAKE2b_512 + 1]unsafe.Pointer

// Offer, called from an init function, makes h.New call newHash unless the
// standard library's h is linked. That one wins in either order: if it came
// first it stays, and if it comes later it registers over this one.
func Offer(h crypto.Hash, newHash func() hash.Hash) {
	offered[h] = address(newHash)
	if !h.Available() {
		crypto.RegisterHash(h, newHash)
	}
}

// Identify returns the hash for which newHash itself was offered. For any other
// function, even one that only calls such a constructor, it returns 0.
func Identify(newHash func() hash.Hash) crypto.Hash {
	return crypto.Hash(max(0, slices.Index(offered[:], address(newHash))))
}

// address returns what a function value points to. Go does not compare functions,
// but two with one address have the same code and the same variables.
func address(f func() hash.Hash) unsafe.Pointer { return *(*unsafe.Pointer)(unsafe.Pointer(&f)) }
