// Package kem is ML-KEM (FIPS 203) for all three parameter sets. Names and
// algorithm numbers are the standard's.
//
// Only the matrix's seed, the encapsulation key and the ciphertext leak. Whether a
// ciphertext was rejected does not.
//
//ct:strict
package kem

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/lattice/kemring"
)

// Params is a parameter set (section 8). η₂ is 2 in all of them.
//
//ct:public
type Params struct {
	name            string
	k, eta1, du, dv int
}

var (
	MLKEM512  = &Params{name: "ML-KEM-512", k: 2, eta1: 3, du: 10, dv: 4}
	MLKEM768  = &Params{name: "ML-KEM-768", k: 3, eta1: 2, du: 10, dv: 4}
	MLKEM1024 = &Params{name: "ML-KEM-1024", k: 4, eta1: 2, du: 11, dv: 5}
)

// Lengths in bytes.
const (
	SeedSize      = 64 // d ‖ z
	SharedKeySize = 32
)

const (
	eta2 = 2

	maxK        = kemring.MaxRank
	encodedSize = kemring.EncodedSize

	// maxSize bounds an encapsulation key and a ciphertext.
	maxSize = 1568
)

// String returns a name such as "ML-KEM-768".
func (p *Params) String() string { return p.name }

// EncapsulationKeySize returns the length of t̂ ‖ ρ.
func (p *Params) EncapsulationKeySize() int { return p.k*encodedSize + 32 }

// CiphertextSize returns the length of c₁ ‖ c₂.
func (p *Params) CiphertextSize() int { return 32 * (p.du*p.k + p.dv) }

// LongKeySize returns the length of ŝ ‖ ek ‖ H(ek) ‖ z.
func (p *Params) LongKeySize() int { return p.k*encodedSize + p.EncapsulationKeySize() + 64 }

func (p *Params) badLength(of string, got, want int) error {
	return fmt.Errorf("mlkem: bad %s %s length %d, want %d", p.name, of, got, want)
}
