package ed25519

import (
	"crypto"
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/curves/internal/curve25519"
	"github.com/ctcrypto/ctcrypto/field/f25519scalar"
	"github.com/ctcrypto/ctcrypto/hash/sha512"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// Options selects a variant. Nil and the zero value select pure Ed25519.
type Options struct {
	// Hash is zero, or crypto.SHA512 for Ed25519ph, whose message is the
	// SHA-512 digest of the data.
	Hash crypto.Hash

	// Context has at most 255 bytes. With a zero Hash, one that is not empty
	// selects Ed25519ctx.
	Context string //ct:public
}

// HashFunc returns o.Hash, as [crypto.SignerOpts] requires.
func (o *Options) HashFunc() crypto.Hash {
	if o == nil {
		return 0
	}
	return o.Hash
}

const (
	domainLabel = "SigEd25519 no Ed25519 collisions"
	maxContext  = 255
)

var (
	errOptions   = errors.New("ed25519: opts must be a crypto.Hash or this package's *Options")
	errNoKey     = errors.New("ed25519: public key is nil or uninitialised")
	errUnreduced = errors.New("ed25519: invalid signature: S is not below the order")
	errInvalid   = errors.New("ed25519: invalid signature")
)

// check returns an error unless o is a variant that can take this message.
func (o Options) check(message []byte) error {
	switch {
	case o.Hash != 0 && o.Hash != crypto.SHA512:
		return fmt.Errorf("ed25519: hash is %v, want zero (an unhashed message) or SHA-512 (Ed25519ph)", o.Hash)
	case o.Hash != 0 && len(message) != sha512.Size:
		return fmt.Errorf("ed25519: bad Ed25519ph digest length %d, want %d", len(message), sha512.Size)
	case len(o.Context) > maxContext:
		return fmt.Errorf("ed25519: bad context length %d, want at most %d", len(o.Context), maxContext)
	}
	return nil
}

// hashToScalar sets out = SHA-512(dom2 ‖ a ‖ b ‖ message) mod L. The prefix dom2
// (RFC 8032, section 2) is empty for pure Ed25519.
func (o Options) hashToScalar(out *f25519scalar.Element, a, b, message []byte) {
	h := sha512.New()
	if o.Hash != 0 || o.Context != "" {
		var prehashed byte
		if o.Hash != 0 {
			prehashed = 1
		}
		dom2 := make([]byte, 0, len(domainLabel)+2+maxContext)
		dom2 = append(dom2, domainLabel...)
		dom2 = append(dom2, prehashed, byte(len(o.Context)))
		h.Write(append(dom2, o.Context...))
	}
	h.Write(a)
	h.Write(b)
	h.Write(message)
	var digest [sha512.Size]byte
	h.Sum(digest[:0])
	ct.ScrubMedium()
	out.SetWideBytes(digest[:])
	clear(digest[:])
}

// Sign returns the pure Ed25519 signature of message. It panics if priv has
// been wiped or is uninitialised, where [PrivateKey.Sign] returns an error.
//
//ct:public return
func Sign(priv *PrivateKey, message []byte) []byte {
	// This much inlines, so the array can stay on the caller's stack.
	var sig [SignatureSize]byte
	priv.mustSign(&sig, message)
	return sig[:]
}

//go:noinline
func (priv *PrivateKey) mustSign(sig *[SignatureSize]byte, message []byte) {
	if err := priv.sign(sig, message, Options{}); err != nil {
		panic(err)
	}
}

// Sign returns the signature of message. It is deterministic, and ignores rand.
//
// For pure Ed25519 opts is nil or crypto.Hash(0). For Ed25519ph it is
// crypto.SHA512, and message is a digest. An [*Options] can add a context. Any
// other type is an error, the Options of crypto/ed25519 included, so that a
// context is never dropped in silence.
//
//ct:public return
func (priv *PrivateKey) Sign(rand io.Reader, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	var variant Options
	switch opts := opts.(type) {
	case nil:
	case crypto.Hash:
		variant.Hash = opts
	case *Options:
		if opts != nil {
			variant = *opts
		}
	default:
		return nil, errOptions
	}
	if err := variant.check(message); err != nil {
		return nil, err
	}
	var sig [SignatureSize]byte
	if err := priv.sign(&sig, message, variant); err != nil {
		return nil, err
	}
	return sig[:], nil
}

func (priv *PrivateKey) sign(sig *[SignatureSize]byte, message []byte, variant Options) error {
	if priv == nil {
		return fmt.Errorf("ed25519: %w", secret.ErrUnset)
	}
	key, err := priv.held.Acquire()
	if err != nil {
		return fmt.Errorf("ed25519: %w", err)
	}
	defer priv.held.Release()
	ct.Do[stack](func() { key.sign(sig, &priv.public.encoding, message, variant) })
	return nil
}

// sign follows RFC 8032, section 5.1.6.
func (key *expandedKey) sign(sig *[SignatureSize]byte, public *[PublicKeySize]byte, message []byte, variant Options) {
	var r, k, s f25519scalar.Element
	variant.hashToScalar(&r, key.prefix[:], nil, message)
	var commitment [32]byte
	new(curve25519.Point).ScalarBaseMult((*[32]byte)(r.Bytes())).Encode(&commitment)
	variant.hashToScalar(&k, commitment[:], public[:], message)
	s.Multiply(&k, &key.s).Add(&s, &r)

	first, second := commitment[:], s.Bytes() //ct:declassify the signature is published
	copy(sig[:32], first)
	copy(sig[32:], second)
}

// Verify reports whether sig is a pure Ed25519 signature of message by pub.
//
//ct:public message, sig
func Verify(pub *PublicKey, message, sig []byte) bool {
	return VerifyWithOptions(pub, message, sig, nil) == nil
}

// VerifyWithOptions returns nil if sig is a signature of message by pub, in the
// variant that opts selects; nil selects pure Ed25519.
//
//ct:public message, sig, opts
func VerifyWithOptions(pub *PublicKey, message, sig []byte, opts *Options) error {
	var variant Options
	if opts != nil {
		variant = *opts
	}
	if err := variant.check(message); err != nil {
		return err
	}
	if !pub.valid() {
		return errNoKey
	}
	if len(sig) != SignatureSize {
		return fmt.Errorf("ed25519: bad signature length %d, want %d", len(sig), SignatureSize)
	}

	// RFC 8032, section 5.1.7.
	var k, s f25519scalar.Element
	if _, err := s.SetBytes(sig[32:]); err != nil {
		return errUnreduced
	}
	variant.hashToScalar(&k, sig[:32], pub.encoding[:], message)
	if !pub.satisfies((*[32]byte)(sig[32:]), (*[32]byte)(sig), (*[32]byte)(k.Bytes())) {
		return errInvalid
	}
	return nil
}

// satisfies reports whether r is the canonical encoding of [s]B - [k]A.
//
//ct:public s, r, k
func (pub *PublicKey) satisfies(s, r, k *[32]byte) bool {
	if pub.table != nil {
		return (*pub.table).VarTimeVerify(*s, *r, *k)
	}
	return curve25519.VarTimeVerify(s, r, k, &pub.point)
}
