package kem

import (
	"encoding/binary"
	"fmt"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/lattice/kemring"
	"github.com/ctcrypto/ctcrypto/internal/secret"
)

// A DecapsulationKey is a private key with all that is derived from it.
type DecapsulationKey struct {
	public *EncapsulationKey
	held   secret.Holder[material]
}

//ct:secret
type material struct {
	seed [SeedSize]byte    // d ‖ z
	s    [maxK]kemring.NTT // ŝ
}

func (key *material) d() []byte { return key.seed[:32] }
func (key *material) z() []byte { return key.seed[32:] }

// GenerateKey is algorithm 19.
func GenerateKey(p *Params) (*DecapsulationKey, error) {
	held, key := secret.New[material]()
	if err := secret.ReadRandom(key.seed[:], nil); err != nil {
		return nil, fmt.Errorf("mlkem: %w", err)
	}
	dk := &DecapsulationKey{held: held}
	ct.Do[stack](func() { dk.public = key.expand(p) })
	return dk, nil
}

// NewDecapsulationKey returns the key whose seed is d ‖ z.
//
//ct:secret seed
func NewDecapsulationKey(p *Params, seed []byte) (*DecapsulationKey, error) {
	if len(seed) != SeedSize {
		return nil, p.badLength("seed", len(seed), SeedSize)
	}
	held, key := secret.New[material]()
	dk := &DecapsulationKey{held: held}
	ct.Do[stack](func() {
		copy(key.seed[:], seed)
		dk.public = key.expand(p)
	})
	return dk, nil
}

// expand is algorithm 16. It derives ŝ from the seed, and returns the public half.
func (key *material) expand(p *Params) *EncapsulationKey {
	var g [64]byte // ρ ‖ σ
	hashG(&g, key.d(), []byte{byte(p.k)})
	rho := [32]byte(g[:32]) //ct:declassify the matrix's seed is part of the public key
	return p.KeyGen(&key.s, &rho, (*[32]byte)(g[32:]))
}

// acquire returns the key's secrets, which the caller must release.
func (dk *DecapsulationKey) acquire() (*material, error) {
	if dk == nil {
		return nil, secret.ErrUnset
	}
	return dk.held.Acquire()
}

// Decapsulate is algorithm 21, with the check of the ciphertext in section 7.3.
//
//ct:secret sharedKey
func (dk *DecapsulationKey) Decapsulate(ciphertext []byte) (sharedKey []byte, err error) {
	key, err := dk.acquire()
	if err != nil {
		return nil, fmt.Errorf("mlkem: %w", err)
	}
	defer dk.held.Release()
	if p := dk.public.params; len(ciphertext) != p.CiphertextSize() {
		return nil, p.badLength("ciphertext", len(ciphertext), p.CiphertextSize())
	}
	out := new([SharedKeySize]byte)
	ct.Do[stack](func() { key.decapsulate(dk.public, out, ciphertext) })
	return out[:], nil
}

// decapsulate is algorithm 18.
func (key *material) decapsulate(ek *EncapsulationKey, sharedKey *[32]byte, c []byte) {
	r, p := kemring.Select(), ek.params
	var m, accepted, rejected [32]byte
	var n noise
	p.decrypt(r, &m, key.s[:p.k], c)
	ek.derive(r, &accepted, &n, &m)
	hashJ(&rejected, key.z(), c)
	same := ek.encryptsTo(r, c, &m, &n)
	for i := range sharedKey {
		sharedKey[i] = ct.Select(same, accepted[i], rejected[i])
	}
}

// encryptsTo returns whether encrypting m again gives c. It compares words, which
// makes decapsulation a tenth quicker than ct.EqualBytes would.
func (ek *EncapsulationKey) encryptsTo(r kemring.Ring, c []byte, m *[32]byte, n *noise) ct.Choice {
	var again [maxSize]byte
	ek.encrypt(r, again[:len(c)], m, n)
	var difference uint64
	for i := 0; i < len(c); i += 8 {
		difference |= binary.LittleEndian.Uint64(c[i:]) ^ binary.LittleEndian.Uint64(again[i:])
	}
	return ct.Equal(difference, 0)
}

// EncapsulationKey returns the public half, even after Wipe, or nil for the zero key.
func (dk *DecapsulationKey) EncapsulationKey() *EncapsulationKey {
	if dk == nil {
		return nil
	}
	return dk.public
}

// Bytes returns a copy of the seed, or nil if the key has been wiped.
//
//ct:secret return
func (dk *DecapsulationKey) Bytes() []byte {
	key, err := dk.acquire()
	if err != nil {
		return nil
	}
	defer dk.held.Release()
	return secret.Clone(key.seed[:])
}

// Equal reports whether two keys of one parameter set have the same seed. A wiped
// key equals nothing.
func (dk *DecapsulationKey) Equal(other *DecapsulationKey) bool {
	a, b := dk.Bytes(), other.Bytes()
	defer clear(a)
	defer clear(b)
	return a != nil && secret.Equal(a, b) == 1 //ct:declassify the verdict is the result
}

// Wipe zeroes the secrets, once any operation under way has ended.
func (dk *DecapsulationKey) Wipe() {
	if dk != nil {
		dk.held.Wipe()
	}
}
