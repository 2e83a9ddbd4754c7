// Package registry offers the library's hashes to package crypto.
//
//ct:strict
package registry

import (
	"crypto"
	"hash"
)

// Offer, called from an init function, makes h.New call newHash unless the
// standard library's h is linked. That one wins in either order: if it came
// first it stays, and if it comes later it registers over this one.
func Offer(h crypto.Hash, newHash func() hash.Hash) {
	if !h.Available() {
		crypto.RegisterHash(h, newHash)
	}
}
