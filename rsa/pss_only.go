package rsa

import (
	"crypto"
	"errors"
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/hashes"
)

// A PSSRestriction confines a key to PSS signatures, as the RSASSA-PSS identifier
// does in a file (RFC 4055, section 3.1). With such a key, PKCS #1 v1.5 and OAEP
// are errors. The zero value allows PSS with any parameters.
//
//ct:public
type PSSRestriction struct {
	// Hash must make the digest, and MGFHash serves in MGF1. Either both are
	// SHA-1, SHA-2 or SHA-3, or every field is 0.
	Hash, MGFHash crypto.Hash

	// MinSaltLength is the least length of a salt, in bytes. If Hash is set,
	// [PSSSaltLengthAuto] signs with just this length, which OpenSSL expects.
	MinSaltLength int
}

var errPSSOnly = errors.New("rsa: the key is restricted to PSS signatures, so it cannot be used for PKCS #1 v1.5, OAEP or any encryption")

// NewPSSPublicKey is [NewPublicKey] for a key that is confined by a copy of r,
// unless that is nil.
//
//ct:public n, e, r
func NewPSSPublicKey(n []byte, e int, r *PSSRestriction) (*PublicKey, error) {
	pub, err := NewPublicKey(n, e)
	if err != nil || r == nil {
		return pub, err
	}
	if *r != (PSSRestriction{}) {
		if !hashes.Has(r.Hash) || !hashes.Has(r.MGFHash) {
			return nil, errors.New("rsa: both hashes of a PSS restriction must be SHA-1, SHA-2 or SHA-3")
		}
		longest := pss{hash: hasher{size: r.Hash.Size()}, bits: pub.bits - 1}.maxSaltSize()
		if r.MinSaltLength < 0 || r.MinSaltLength > longest {
			return nil, fmt.Errorf("rsa: the PSS restriction's salt length of %d does not fit %v and a key of %d bits", r.MinSaltLength, r.Hash, pub.bits)
		}
	}
	pub.pssOnly, pub.restriction = true, *r
	return pub, nil
}

// PSSRestriction returns a copy of what confines the key, or nil if nothing does.
func (pub *PublicKey) PSSRestriction() *PSSRestriction {
	if pub == nil || !pub.pssOnly {
		return nil
	}
	r := pub.restriction
	return &r
}

// checkUnrestricted is check for every scheme but PSS.
func (pub *PublicKey) checkUnrestricted() error {
	if pub != nil && pub.pssOnly {
		return errPSSOnly
	}
	return pub.check()
}

func (priv *PrivateKey) checkUnrestricted() error {
	if err := priv.check(); err != nil {
		return err
	}
	return priv.public.checkUnrestricted()
}

// confine holds p, whose digest was made by hash, to the restriction.
func (r PSSRestriction) confine(p *pss, hash crypto.Hash) error {
	switch {
	case r.Hash == 0:
		return nil
	case hash != r.Hash:
		return fmt.Errorf("rsa: the key is restricted to PSS with %v, not %v", r.Hash, hash)
	case p.saltSize != anySaltSize && p.saltSize < r.MinSaltLength:
		return fmt.Errorf("rsa: the key is restricted to PSS with a salt of at least %d bytes, not %d", r.MinSaltLength, p.saltSize)
	}
	p.mgf, p.minSaltSize = hasher{size: r.MGFHash.Size(), id: r.MGFHash}, r.MinSaltLength
	return nil
}
