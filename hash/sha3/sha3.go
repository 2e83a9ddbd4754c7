// Package sha3 implements the SHA-3 hashes and the SHAKE extendable-output
// functions of FIPS 202, and cSHAKE of SP 800-185, with the API of crypto/sha3.
//
// Saved states move to and from crypto/sha3. They are as secret as the message,
// which can often be recovered from one.
//
// Importing this package registers its hashes with [crypto.Hash], unless the
// program also links crypto/sha3.
//
// Only lengths affect timing: those of the input, the output, their pieces, and
// cSHAKE's two strings.
//
//ct:strict
package sha3

import (
	"crypto"
	"fmt"
	"hash"
	"io"

	"github.com/ctcrypto/ctcrypto/hash/internal/registry"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
)

func init() {
	registry.Offer(crypto.SHA3_224, func() hash.Hash { return New224() })
	registry.Offer(crypto.SHA3_256, func() hash.Hash { return New256() })
	registry.Offer(crypto.SHA3_384, func() hash.Hash { return New384() })
	registry.Offer(crypto.SHA3_512, func() hash.Hash { return New512() })
}

// Sum224 returns the SHA3-224 digest of data.
func Sum224(data []byte) (digest [28]byte) {
	keccak.Sum(digest[:], data, keccak.Rate224, keccak.DomainSHA3)
	return digest
}

// Sum256 returns the SHA3-256 digest of data.
func Sum256(data []byte) (digest [32]byte) {
	keccak.Sum(digest[:], data, keccak.Rate256, keccak.DomainSHA3)
	return digest
}

// Sum384 returns the SHA3-384 digest of data.
func Sum384(data []byte) (digest [48]byte) {
	keccak.Sum(digest[:], data, keccak.Rate384, keccak.DomainSHA3)
	return digest
}

// Sum512 returns the SHA3-512 digest of data.
func Sum512(data []byte) (digest [64]byte) {
	keccak.Sum(digest[:], data, keccak.Rate512, keccak.DomainSHA3)
	return digest
}

// A SHA3 computes the digest of a message that arrives in pieces. It is a
// [hash.Cloner]. The zero value computes SHA3-256. A copy is independent of the
// original. To compare two, compare their digests.
type SHA3 struct {
	_     [0]func() // forbids ==, under which the state's NaNs equal nothing
	state hidden
}

// New224 returns a SHA3-224 hash.
func New224() *SHA3 {
	return &SHA3{state: hidden{Position: keccak.Position{Rate: keccak.Rate224, Domain: keccak.DomainSHA3}}}
}

// New256 returns a SHA3-256 hash.
func New256() *SHA3 {
	return &SHA3{state: hidden{Position: keccak.Position{Rate: keccak.Rate256, Domain: keccak.DomainSHA3}}}
}

// New384 returns a SHA3-384 hash.
func New384() *SHA3 {
	return &SHA3{state: hidden{Position: keccak.Position{Rate: keccak.Rate384, Domain: keccak.DomainSHA3}}}
}

// New512 returns a SHA3-512 hash.
func New512() *SHA3 {
	return &SHA3{state: hidden{Position: keccak.Position{Rate: keccak.Rate512, Domain: keccak.DomainSHA3}}}
}

// sponge returns the state, which it first sets up in a zero SHA3.
func (s *SHA3) sponge() *hidden {
	if s.state.Rate == 0 {
		s.state.Rate, s.state.Domain = keccak.Rate256, keccak.DomainSHA3
	}
	return &s.state
}

// Write adds p to the message. It never fails.
func (s *SHA3) Write(p []byte) (n int, err error) {
	s.sponge().absorb(p)
	return len(p), nil
}

// Sum appends the digest of the message so far to b. More may be written after.
func (s *SHA3) Sum(b []byte) []byte {
	b = append(b, make([]byte, s.Size())...)
	s.state.peek(b[len(b)-s.Size():])
	return b
}

// Reset starts a new message.
func (s *SHA3) Reset() { s.sponge().reset() }

// Size returns the size of the digest in bytes.
func (s *SHA3) Size() int { return (keccak.Size - s.sponge().Rate) / 2 }

// BlockSize returns the sponge's rate in bytes.
func (s *SHA3) BlockSize() int { return s.sponge().Rate }

// Clone returns an independent *SHA3 in the same state. It never fails.
func (s *SHA3) Clone() (hash.Cloner, error) {
	clone := new(SHA3)
	ct.WithDIT(func() { *clone = *s })
	return clone, nil
}

// MarshalBinary returns the saved state. It never fails.
func (s *SHA3) MarshalBinary() ([]byte, error) { return s.AppendBinary(make([]byte, 0, savedSize)) }

// AppendBinary appends the saved state to p. It never fails.
func (s *SHA3) AppendBinary(p []byte) ([]byte, error) { return s.sponge().save(p, nil), nil }

// UnmarshalBinary restores a state that a hash of the same size saved. After an
// error, s is as it was.
func (s *SHA3) UnmarshalBinary(data []byte) (err error) {
	ct.WithDIT(func() { _, err = s.sponge().restore(data) })
	return err
}

// Format prints the type's name and nothing of the message.
func (SHA3) Format(f fmt.State, _ rune) { io.WriteString(f, "sha3.SHA3") }
