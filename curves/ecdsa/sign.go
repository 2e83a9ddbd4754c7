package ecdsa

import (
	"crypto"
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/fixednonce"
	"github.com/ctcrypto/ctcrypto/internal/hashes"
)

var (
	errEmptyDigest   = errors.New("ecdsa: the digest is empty")
	errNoHash        = errors.New("ecdsa: a nil random source means RFC 6979, which needs to know the digest's hash")
	errZeroSignature = errors.New("ecdsa: the nonce gave a signature with r or s zero")
)

// Sign signs a digest and returns the signature in DER, as [crypto.Signer]
// requires. The digest must not be empty and, if opts names a hash, must have
// that hash's length.
//
// If rand is not nil, the nonce is hedged. If it is nil, the nonce is that of
// RFC 6979, and opts must name the SHA-1, SHA-2 or SHA-3 hash that made the
// digest. The hash need not be registered with package crypto.
func (priv *PrivateKey) Sign(rand io.Reader, digest []byte, opts crypto.SignerOpts) ([]byte, error) {
	var h crypto.Hash
	if opts != nil {
		h = opts.HashFunc()
	}
	if err := checkLength(h, len(digest)); err != nil {
		return nil, err
	}
	return priv.sign(rand, digest, h, formDER)
}

// SignASN1 signs a digest, which must not be empty, and returns the signature in DER.
//
// If rand is not nil, the nonce is hedged. If it is nil, the nonce is that of
// RFC 6979 with SHA-1, SHA-224, SHA-256, SHA-384 or SHA-512, whichever has the
// digest's length. [PrivateKey.Sign] can name another hash.
func SignASN1(rand io.Reader, priv *PrivateKey, hash []byte) ([]byte, error) {
	return priv.sign(rand, hash, hashOfSize(len(hash)), formDER)
}

// SignP1363 is [SignASN1], but returns r‖s, each as long as the curve's order.
func SignP1363(rand io.Reader, priv *PrivateKey, hash []byte) ([]byte, error) {
	return priv.sign(rand, hash, hashOfSize(len(hash)), formP1363)
}

// VerifyASN1 reports whether sig is pub's signature of a digest, which must not
// be empty. It accepts DER only, with nothing after it. Its running time depends
// on all its arguments.
//
//ct:public hash, sig
func VerifyASN1(pub *PublicKey, hash, sig []byte) bool { return pub.verify(hash, sig, formDER) }

// VerifyP1363 is [VerifyASN1] for r‖s, each as long as the curve's order.
//
//ct:public hash, sig
func VerifyP1363(pub *PublicKey, hash, sig []byte) bool { return pub.verify(hash, sig, formP1363) }

func (pub *PublicKey) verify(digest, sig []byte, form form) bool {
	// The empty digest stands for e = 0, for which anyone can make a signature.
	if !pub.valid() || len(digest) == 0 {
		return false
	}
	var e integer
	pub.curve.leftmostBits(&e, digest)
	parsed, ok := form.parse(sig, pub.curve.size())
	return ok && pub.point.verify(e, parsed)
}

// sign picks the kind of nonce. It uses h only if rand is nil.
func (priv *PrivateKey) sign(rand io.Reader, digest []byte, h crypto.Hash, form form) ([]byte, error) {
	d, err := priv.acquire()
	if err != nil {
		return nil, err
	}
	defer priv.scalar.Release()
	if len(digest) == 0 {
		return nil, errEmptyDigest
	}
	room := new(struct { // in one allocation
		signing
		out [maxEncodedSize]byte
	})
	s := &room.signing
	defer func() { *s = signing{} }()

	fixed, isFixed := rand.(fixednonce.Nonce)
	if rand == nil {
		err = checkRFC6979(h)
	} else if !isFixed {
		err = readRandom(rand, s.noise[:])
	}
	if err != nil {
		return nil, err
	}

	c, ok := priv.public.curve, true
	var sig signature
	c.do(func() {
		c.leftmostBits(&s.e, digest)
		switch {
		case rand == nil:
			sig = c.signRFC6979(s, d, h)
		case isFixed:
			sig, ok = c.signWith(s, d, fixed)
		default:
			c.hedge(s, d)
			sig, ok = c.group.sign(d, &s.e, &s.nonce)
		}
	})
	if !ok { // by chance, once in about n times
		return nil, errZeroSignature
	}
	return form.append(room.out[:0], &sig, c.size()), nil
}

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
