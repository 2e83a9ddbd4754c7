package mldsa

import (
	"crypto"
	"errors"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsa"
	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// Sign returns a hedged signature of message. It reads 32 bytes from rand, or from
// crypto/rand if rand is nil, and returns the source's error. A weak source does not
// expose the key.
//
// For a plain message opts is nil or crypto.Hash(0), or an [*Options] to add a context;
// the Options of crypto/mldsa serve too. If opts is [MLDSAMu], message is μ. Any other
// type is an error, so that a context is never dropped in silence.
//
//ct:public opts, signature
func (sk *PrivateKey) Sign(rand io.Reader, message []byte, opts crypto.SignerOpts) (signature []byte, err error) {
	return sk.sign(rand, true, message, opts)
}

// SignDeterministic is [PrivateKey.Sign] with no randomness: the same arguments give
// the same signature. Prefer Sign, which better resists faults and side channels.
//
//ct:public opts, signature
func (sk *PrivateKey) SignDeterministic(message []byte, opts crypto.SignerOpts) (signature []byte, err error) {
	return sk.sign(nil, false, message, opts)
}

// sign is ML-DSA.Sign (algorithm 2).
func (sk *PrivateKey) sign(rand io.Reader, hedged bool, message []byte, opts crypto.SignerOpts) ([]byte, error) {
	context, isMu, err := readOptions(opts)
	if err != nil {
		return nil, err
	}
	if isMu && len(message) != dsa.MuSize {
		return nil, fmt.Errorf("mldsa: bad mu length %d, want %d", len(message), dsa.MuSize)
	}
	key, err := sk.acquire()
	if err != nil {
		return nil, fmt.Errorf("mldsa: %w", err)
	}
	defer sk.held.Release()

	// What a reader fills must be on the heap, so rnd borrows the start of the result.
	pub := sk.public.key
	sig := make([]byte, pub.Parameters().SignatureSize())
	rnd := (*[dsa.RandomSize]byte)(sig)
	if hedged {
		if err := secret.ReadRandom(rnd[:], rand); err != nil {
			return nil, fmt.Errorf("mldsa: %w", err)
		}
	}
	ct.Do[dsa.Stack](func() {
		var mu [dsa.MuSize]byte
		if isMu {
			copy(mu[:], message)
		} else {
			pub.Mu(&mu, context, message)
		}
		err = key.Sign(sig, pub, &mu, rnd)
	})
	if err != nil {
		clear(sig)
		return nil, fmt.Errorf("mldsa: %w", err)
	}
	return sig, nil //ct:declassify the signature is published
}

var errNoKey = errors.New("mldsa: public key is nil or uninitialised")

// Verify returns nil if signature is pk's signature of message, with the context of
// opts, which may be nil. Otherwise its error says why not.
//
//ct:public message, signature, opts
func Verify(pk *PublicKey, message []byte, signature []byte, opts *Options) error {
	context, err := opts.context()
	if err != nil {
		return err
	}
	if !pk.valid() {
		return errNoKey
	}
	var mu [dsa.MuSize]byte
	pk.key.Mu(&mu, context, message)
	if err := pk.key.Verify(&mu, signature); err != nil {
		return fmt.Errorf("mldsa: %w", err)
	}
	return nil
}
