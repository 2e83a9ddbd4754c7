package rsa

import (
	"bytes"
	"cmp"
	"crypto"
	"fmt"
	"io"
	"math"

	"github.com/ctcrypto/ctcrypto/internal/hashes"
)

// The special values of [PSSOptions].SaltLength.
const (
	// PSSSaltLengthAuto signs with the longest salt that fits, and verifies
	// with a salt of any length. A [PSSRestriction] may narrow both.
	PSSSaltLengthAuto = 0

	// PSSSaltLengthEqualsHash asks for a salt as long as the digest, as TLS does.
	PSSSaltLengthEqualsHash = -1

	// PSSSaltLengthEmpty asks for no salt, which makes signing deterministic.
	// Its value is far from the small negative ones that OpenSSL gives other
	// meanings.
	PSSSaltLengthEmpty = math.MinInt32
)

// PSSOptions holds the parameters of a PSS signature. Nil is like the zero value.
type PSSOptions struct {
	// SaltLength is a positive number of bytes, or a PSSSaltLength constant.
	SaltLength int

	// Hash made the digest. Unless it is 0, it overrides the hash given to
	// [SignPSS]. [PrivateKey.Sign] needs it, and [VerifyPSS] ignores it.
	Hash crypto.Hash
}

// HashFunc returns opts.Hash, as [crypto.SignerOpts] requires.
func (opts *PSSOptions) HashFunc() crypto.Hash {
	if opts == nil {
		return 0
	}
	return opts.Hash
}

// SignPSS signs a digest with RSASSA-PSS (RFC 8017, section 8.1). hash made the
// digest and serves in MGF1; unless it is SHA-1, SHA-2 or SHA-3, it must be
// registered with package crypto. The salt comes from rand, or from crypto/rand
// if that is nil. A key's [PSSRestriction] may name another hash for MGF1.
func SignPSS(rand io.Reader, priv *PrivateKey, hash crypto.Hash, digest []byte, opts *PSSOptions) ([]byte, error) {
	full := PSSOptions{Hash: cmp.Or(opts.HashFunc(), hash)}
	if opts != nil {
		full.SaltLength = opts.SaltLength
	}
	return priv.Sign(rand, digest, &full)
}

func (priv *PrivateKey) encodePSS(rand io.Reader, digest []byte, opts *PSSOptions) ([]byte, error) {
	if err := priv.check(); err != nil {
		return nil, err
	}
	p, err := newPSS(priv.public, opts.HashFunc(), digest, opts)
	if err != nil {
		return nil, err
	}
	if p.saltSize > p.maxSaltSize() || p.maxSaltSize() < 0 {
		return nil, ErrMessageTooLong
	}
	if p.saltSize == anySaltSize {
		p.saltSize = p.maxSaltSize()
		if priv.public.restriction.Hash != 0 {
			p.saltSize = p.minSaltSize
		}
	}
	em := make([]byte, priv.Size())
	db, h := p.split(em)
	start := len(db) - p.saltSize
	if err := readRandom(rand, db[start:]); err != nil {
		return nil, err
	}
	db[start-1] = 1
	p.bind(h, digest, db[start:])
	p.mask(db, h)
	em[len(em)-1] = pssTrailer
	return em, nil
}

// VerifyPSS returns nil if sig is pub's RSASSA-PSS signature of a digest, and
// [ErrVerification] if not. Other errors mean an unusable key, hash, digest or
// option. hash is as for [SignPSS].
//
// The verifier must compute the digest itself. The running time depends on all
// the arguments.
//
//ct:public digest, sig
func VerifyPSS(pub *PublicKey, hash crypto.Hash, digest []byte, sig []byte, opts *PSSOptions) error {
	if err := pub.check(); err != nil {
		return err
	}
	p, err := newPSS(pub, hash, digest, opts)
	if err != nil {
		return err
	}
	var buf [maxEncodedSize]byte
	em := buf[:pub.Size()]
	if p.maxSaltSize() < 0 || pub.encrypt(em, sig) != nil || !p.verify(em, digest) {
		return ErrVerification
	}
	return nil
}

// A pss is EMSA-PSS (section 9.1) for one key size. Before masking, it encodes
//
//	db ‖ h ‖ bc, where db = 00…00 ‖ 01 ‖ salt
//
// in one bit less than the modulus has, which may be a whole byte less.
type pss struct {
	hash, mgf   hasher
	bits        int // of the encoded message
	saltSize    int // or anySaltSize
	minSaltSize int
}

const (
	pssTrailer  = 0xbc
	anySaltSize = -1
)

func newPSS(pub *PublicKey, hash crypto.Hash, digest []byte, opts *PSSOptions) (pss, error) {
	h, err := namedHasher(hash)
	if err != nil && hash.Available() { // PSS hashes no secret, so any code will do
		h, err = ownHasher(hash.New())
	}
	if err != nil {
		return pss{}, err
	}
	p := pss{hash: h, mgf: h, bits: pub.BitLen() - 1}
	switch {
	case opts == nil, opts.SaltLength == PSSSaltLengthAuto:
		p.saltSize = anySaltSize
	case opts.SaltLength == PSSSaltLengthEqualsHash:
		p.saltSize = h.size
	case opts.SaltLength > 0:
		p.saltSize = opts.SaltLength
	case opts.SaltLength != PSSSaltLengthEmpty:
		return pss{}, fmt.Errorf("rsa: invalid PSS salt length %d", opts.SaltLength)
	}
	if err := pub.restriction.confine(&p, hash); err != nil {
		return pss{}, err
	}
	return p, checkDigest(hash, digest)
}

func (p pss) size() int        { return (p.bits + 7) / 8 }
func (p pss) maxSaltSize() int { return p.size() - p.hash.size - 2 }

// split finds db and h in em, which is as long as the modulus.
func (p pss) split(em []byte) (db, h []byte) {
	end := len(em) - 1 - p.hash.size
	return em[len(em)-p.size() : end], em[end : len(em)-1]
}

// bind sets h to the hash of eight zero bytes, the digest and the salt.
func (p pss) bind(h, digest, salt []byte) {
	var buf [8 + maxEncodedSize]byte
	end := 8 + copy(buf[8:], digest)
	end += copy(buf[end:], salt)
	p.hash.sum(h, buf[:end])
}

// mask masks or unmasks db, and clears its bits beyond the encoded message.
func (p pss) mask(db, h []byte) {
	p.mgf.mask(db, h)
	db[0] &= 0xff >> (8*p.size() - p.bits)
}

// verify reports whether em, which it overwrites, encodes the digest.
//
//ct:public em, digest
func (p pss) verify(em, digest []byte) bool {
	// em is below the modulus, so only one bit can lie beyond the encoding.
	if em[0]>>(p.bits%8) != 0 || em[len(em)-1] != pssTrailer {
		return false
	}
	db, h := p.split(em)
	p.mask(db, h)
	for len(db) > 1 && db[0] == 0 {
		db = db[1:]
	}
	salt := db[1:]
	if db[0] != 1 || len(salt) < p.minSaltSize || p.saltSize != anySaltSize && p.saltSize != len(salt) {
		return false
	}
	var want [hashes.MaxSize]byte
	p.bind(want[:], digest, salt)
	return bytes.Equal(h, want[:len(h)])
}
