// Package dsa is ML-DSA (FIPS 204) at all three parameter sets, in the order and
// with the names of the standard's algorithms. Package lattice/mldsa adds the
// checks of arguments, the randomness and the custody of keys.
//
// Key generation leaks ρ, the public key, and which candidates for s₁ and s₂ it
// discards. Signing leaks each attempt's challenge hash, the verdict of each check,
// and the signature. Both must run in ct.Do with a depth of [Stack].
//
//ct:strict
package dsa

import (
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/internal/lattice/dsaring"
)

// Lengths in bytes.
const (
	SeedSize   = 32 // of ξ
	RandomSize = 32 // of rnd
	MuSize     = 64
	MaxContext = 255
)

// The greatest sizes in any parameter set.
const (
	maxK         = 8
	maxL         = 7
	maxChallenge = 64   // bytes of c̃
	maxW1        = 1024 // bytes of w1Encode's output
	maxHints     = 84   // bytes of HintBitPack's output
)

// Stack bounds what generating a key or signing uses.
type Stack = ct.Huge

type (
	poly = dsaring.Poly
	ntt  = dsaring.NTT
)

// Parameters are a column of table 1, with the widths of its encodings.
//
//ct:public
type Parameters struct {
	name                    string
	k, l                    int
	eta, tau, lambda, omega int
	logGamma1               int
	rounding                dsaring.Rounding // γ₂
	sBits, w1Bits           int              // bitlen(2η), and bitlen((q - 1)/2γ₂ - 1)
}

// The parameter sets.
var (
	MLDSA44 = &Parameters{name: "ML-DSA-44", k: 4, l: 4, eta: 2, tau: 39, lambda: 128, omega: 80, logGamma1: 17, rounding: dsaring.Round88, sBits: 3, w1Bits: 6}
	MLDSA65 = &Parameters{name: "ML-DSA-65", k: 6, l: 5, eta: 4, tau: 49, lambda: 192, omega: 55, logGamma1: 19, rounding: dsaring.Round32, sBits: 4, w1Bits: 4}
	MLDSA87 = &Parameters{name: "ML-DSA-87", k: 8, l: 7, eta: 2, tau: 60, lambda: 256, omega: 75, logGamma1: 19, rounding: dsaring.Round32, sBits: 3, w1Bits: 4}
)

// A polynomial of t₁ or of t₀ is packed in this many bytes.
const (
	t1Size = 32 * (23 - dsaring.D)
	t0Size = 32 * dsaring.D
)

func (p *Parameters) beta() uint32       { return uint32(p.tau * p.eta) }
func (p *Parameters) gamma1() uint32     { return 1 << p.logGamma1 }
func (p *Parameters) gamma2() uint32     { return p.rounding.Gamma2() }
func (p *Parameters) challengeSize() int { return p.lambda / 4 }
func (p *Parameters) sSize() int         { return 32 * p.sBits }
func (p *Parameters) w1Size() int        { return 32 * p.w1Bits }
func (p *Parameters) zSize() int         { return 32 * (1 + p.logGamma1) }

// String returns the set's name, such as "ML-DSA-44".
func (p *Parameters) String() string { return p.name }

// PublicKeySize returns the length of a public key.
func (p *Parameters) PublicKeySize() int { return 32 + p.k*t1Size }

// LongKeySize returns the length of the standard's encoding of a private key.
func (p *Parameters) LongKeySize() int { return 32 + 32 + 64 + (p.l+p.k)*p.sSize() + p.k*t0Size }

// SignatureSize returns the length of a signature.
func (p *Parameters) SignatureSize() int { return p.challengeSize() + p.l*p.zSize() + p.omega + p.k }

// newH begins a run of H, which is SHAKE256 (section 3.7).
func newH() keccak.Sponge {
	return keccak.Sponge{Position: keccak.Position{Rate: keccak.Rate256, Domain: keccak.DomainSHAKE}}
}

// hash fills out with H(a ‖ b ‖ c).
func hash(out, a, b, c []byte) {
	h := newH()
	h.Absorb(a)
	h.Absorb(b)
	h.Absorb(c)
	h.Squeeze(out)
}

// hashSecret is hash, and leaves no copy of the sponge for a goroutine dump to show.
func hashSecret(_ ct.NoDump, out, a, b, c []byte) {
	hash(out, a, b, c)
	ct.ScrubLarge()
}

// nth returns piece i of b, whose pieces have the given size.
//
//ct:public i, size
func nth(b []byte, i, size int) []byte { return b[i*size:][:size] }
