package rsa

import (
	"crypto"
	"fmt"
	"io"
	"log/slog"

	"github.com/ctcrypto/ctcrypto/hash/sha256"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/secret"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum"
)

// A PrivateKey is a validated two-prime key and its public key. It is safe for
// concurrent use, and fmt and log/slog print only its size. The zero value
// signs and decrypts nothing.
//
// It is a [crypto.Signer], but crypto/tls and crypto/x509 accept only one whose
// public key has the standard library's type: give them the result of
// keys.Signer.
type PrivateKey struct {
	public  *PublicKey
	private secret.Holder[material]
}

// material is all that is secret in a key.
type material struct {
	p, q      prime
	primeSize int //ct:public
	d         natSpace
	qInv      natSpace // 1/q modulo p, in Montgomery form
	dDigest   [sha256.Size]byte
	blinders  blinderStore
	blinding  io.Reader // their source, or nil for crypto/rand
}

// A prime is one half of the CRT. Both halves have the same number of limbs.
type prime struct {
	bignum.Modulus
	// lowered is d mod (prime-1), less one: see blinder.
	lowered natSpace
}

func (p *prime) exponent() bignum.Nat { return p.lowered[:p.Limbs()] }

// WipeOutside makes material a [secret.Wiper].
func (k *material) WipeOutside() { k.blinders.wipe() }

// acquire returns the key's material, which the caller must release.
func (priv *PrivateKey) acquire() (*material, error) {
	if priv == nil {
		priv = new(PrivateKey)
	}
	k, err := priv.private.Acquire()
	if err != nil {
		return nil, fmt.Errorf("rsa: %w", err)
	}
	return k, nil
}

// check refuses a nil, zero or wiped key.
func (priv *PrivateKey) check() error {
	_, err := priv.acquire()
	if err == nil {
		priv.private.Release()
	}
	return err
}

func readRandom(rand io.Reader, b []byte) error {
	ct.ScrubMedium() // the reader's frames may lie where limbs were
	if err := secret.ReadRandom(b, rand); err != nil {
		return fmt.Errorf("rsa: %w", err)
	}
	return nil
}

// rejectionKey sets out to the key of implicit rejection: the SHA-256 of d,
// padded to the length of the modulus.
func (priv *PrivateKey) rejectionKey(out *[sha256.Size]byte) error {
	k, err := priv.acquire()
	if err != nil {
		return err
	}
	defer priv.private.Release()
	*out = k.dDigest
	return nil
}

// Components returns a copy of the key's integers, which must be wiped
// separately. So that their lengths tell nothing, D is padded with leading zeros
// to the length of N, and the other private values to that of the longer prime.
func (priv *PrivateKey) Components() (c *Components, err error) {
	k, err := priv.acquire()
	if err != nil {
		return nil, err
	}
	defer priv.private.Release()
	ct.Do[ct.Large](func() { c = k.components(priv.public) })
	return c, nil
}

func (k *material) components(pub *PublicKey) *Components {
	ct.ClearSlots()
	c := &Components{
		N: pub.N(),
		E: pub.e,
		D: natBytes(k.d[:], pub.Size()),
		P: natBytes(k.p.Nat(), k.primeSize),
		Q: natBytes(k.q.Nat(), k.primeSize),

		PSS: pub.PSSRestriction(),
	}
	x := make(bignum.Nat, k.p.Limbs())
	defer clear(x)
	x.Add(k.p.exponent(), bignum.Nat{1})
	c.Dp = natBytes(x, k.primeSize)
	x.Add(k.q.exponent(), bignum.Nat{1})
	c.Dq = natBytes(x, k.primeSize)
	k.p.FromMont(x, k.qInv[:len(x)])
	c.Qinv = natBytes(x, k.primeSize)
	return c
}

// PublicKey returns the public half, even after Wipe, or nil for the zero
// PrivateKey.
func (priv *PrivateKey) PublicKey() *PublicKey {
	if priv == nil {
		return nil
	}
	return priv.public
}

// Public is [PrivateKey.PublicKey], with the signature of [crypto.Signer].
func (priv *PrivateKey) Public() crypto.PublicKey {
	if pub := priv.PublicKey(); pub != nil {
		return pub
	}
	return nil
}

// Size returns the length in bytes of the modulus, and so of every signature
// and ciphertext.
func (priv *PrivateKey) Size() int { return priv.PublicKey().Size() }

// Equal reports whether x is a *PrivateKey of this package with the same public
// key and private exponent. A wiped key equals nothing, nor does the zero
// PrivateKey.
func (priv *PrivateKey) Equal(x crypto.PrivateKey) bool {
	other, _ := x.(*PrivateKey)
	a, err := priv.acquire()
	if err != nil {
		return false
	}
	defer priv.private.Release()
	b, err := other.acquire()
	if err != nil {
		return false
	}
	defer other.private.Release()
	var same bool
	ct.Do[ct.Small](func() {
		same = bignum.Nat(a.d[:]).Equal(b.d[:]) == 1 //ct:declassify the verdict that the caller asks for
	})
	return same && priv.public.Equal(other.public)
}

// Wipe zeroes the private values and the blinding state, once any operation
// under way has ended, and makes later use an error, through copies of priv
// too. It cannot reach what Components returned, nor values left in registers.
// Each operation has cleared the stack that it used.
func (priv *PrivateKey) Wipe() {
	if priv != nil {
		priv.private.Wipe()
	}
}

// Format prints the key's size and nothing else, whatever the verb.
func (priv PrivateKey) Format(f fmt.State, _ rune) { io.WriteString(f, priv.label()) }

// LogValue gives log/slog the key's size and nothing else.
func (priv PrivateKey) LogValue() slog.Value { return slog.StringValue(priv.label()) }

func (priv *PrivateKey) label() string {
	return fmt.Sprintf("rsa.PrivateKey(%d bits)", priv.public.BitLen())
}
