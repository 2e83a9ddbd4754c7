package ecdsa

import (
	"crypto"
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/hashes"
)

var errNoHash = errors.New("ecdsa: a nil random source means RFC 6979, which needs to know the digest's hash")

// hashOfSize returns the usual hash with digests of that size, or 0.
func hashOfSize(size int) crypto.Hash {
	for _, h := range [...]crypto.Hash{crypto.SHA256, crypto.SHA384, crypto.SHA512, crypto.SHA224, crypto.SHA1} {
		if h.Size() == size {
			return h
		}
	}
	return 0
}

// checkLength refuses a digest that h cannot have made. Zero names no hash.
func checkLength(h crypto.Hash, size int) error {
	switch {
	case h == 0:
	case h > crypto.BLAKE2b_512: // for which Size would panic
		return fmt.Errorf("ecdsa: cannot sign a digest of %v", h)
	case h.Size() != size:
		return fmt.Errorf("ecdsa: a %v digest must be %d bytes long, not %d", h, h.Size(), size)
	}
	return nil
}

// checkRFC6979 says why RFC 6979 cannot use h, if so.
func checkRFC6979(h crypto.Hash) error {
	switch {
	case h == 0:
		return errNoHash
	case !hashes.Has(h):
		return fmt.Errorf("ecdsa: RFC 6979 needs a SHA-1, SHA-2 or SHA-3 hash, not %v", h)
	}
	return nil
}
