package sha3

import (
	"bytes"
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
)

// SumSHAKE128 returns the first length bytes of SHAKE128's output for data. Up
// to 32 bytes need no allocation, if the caller does not keep them.
func SumSHAKE128(data []byte, length int) []byte {
	return sumSHAKE(make([]byte, 32), data, length, keccak.Rate128)
}

// SumSHAKE256 returns the first length bytes of SHAKE256's output for data. Up
// to 64 bytes need no allocation, if the caller does not keep them.
func SumSHAKE256(data []byte, length int) []byte {
	return sumSHAKE(make([]byte, 64), data, length, keccak.Rate256)
}

// sumSHAKE puts its result in room if it fits. Its callers are small enough to
// be inlined, so room can be on the stack of theirs.
func sumSHAKE(room, data []byte, length, rate int) []byte {
	if length < 0 {
		panic("sha3: negative output length")
	}
	if length > len(room) {
		room = make([]byte, length)
	}
	keccak.Sum(room[:length], data, rate, keccak.DomainSHAKE)
	return room[:length]
}

// A SHAKE takes a message in pieces, and then gives any amount of output. It is
// a [hash.XOF]. The zero value computes SHAKE256.
type SHAKE struct {
	_     [0]func() // not comparable, like crypto/sha3's
	state hidden
	// custom is cSHAKE's two encoded strings, and nil for SHAKE. Its bytes never
	// change, so copies can share them. fmt never follows a pointer to a pointer.
	custom **[]byte
}

// prefix returns what cSHAKE absorbs before the message, or nothing for SHAKE.
func (s *SHAKE) prefix() []byte {
	if s.custom == nil {
		return nil
	}
	return **s.custom
}

func (s *SHAKE) setPrefix(prefix []byte) {
	both := &struct { // in one allocation
		p *[]byte
		b []byte
	}{b: prefix}
	both.p, s.custom = &both.b, &both.p
}

// NewSHAKE128 returns a SHAKE128 function.
func NewSHAKE128() *SHAKE {
	return &SHAKE{state: hidden{Position: keccak.Position{Rate: keccak.Rate128, Domain: keccak.DomainSHAKE}}}
}

// NewSHAKE256 returns a SHAKE256 function.
func NewSHAKE256() *SHAKE {
	return &SHAKE{state: hidden{Position: keccak.Position{Rate: keccak.Rate256, Domain: keccak.DomainSHAKE}}}
}

// NewCSHAKE128 returns a cSHAKE128 function. N is for the names of functions that
// NIST defines, and S is the caller's own string to tell one use from another.
// If both are empty, the result is SHAKE128.
func NewCSHAKE128(N, S []byte) *SHAKE {
	s := NewSHAKE128()
	s.customize(N, S)
	return s
}

// NewCSHAKE256 returns a cSHAKE256 function. N is for the names of functions that
// NIST defines, and S is the caller's own string to tell one use from another.
// If both are empty, the result is SHAKE256.
func NewCSHAKE256(N, S []byte) *SHAKE {
	s := NewSHAKE256()
	s.customize(N, S)
	return s
}

// customize turns a new SHAKE into cSHAKE (SP 800-185, section 3.3).
func (s *SHAKE) customize(name, custom []byte) {
	if len(name) > 0 || len(custom) > 0 {
		ct.WithDIT(func() { s.setPrefix(encodePrefix(name, custom)) })
		s.state.Domain = keccak.DomainCSHAKE
		s.Reset()
	}
}

// sponge returns the state, which it first sets up in a zero SHAKE.
func (s *SHAKE) sponge() *hidden {
	if s.state.Rate == 0 {
		s.state.Rate, s.state.Domain = keccak.Rate256, keccak.DomainSHAKE
	}
	return &s.state
}

// Write adds p to the message. It never fails, but panics after a Read.
func (s *SHAKE) Write(p []byte) (n int, err error) {
	if s.state.Squeezing {
		panic("sha3: Write after Read")
	}
	s.sponge().absorb(p)
	return len(p), nil
}

// Read fills p with the next bytes of output, and never fails. The first call
// ends the message, even if p is empty.
func (s *SHAKE) Read(p []byte) (n int, err error) {
	s.sponge().squeeze(p)
	return len(p), nil
}

// Reset starts a new message. cSHAKE keeps its N and S.
func (s *SHAKE) Reset() {
	s.sponge().reset()
	if s.custom != nil {
		s.state.absorbPadded(s.prefix())
	}
}

// BlockSize returns the sponge's rate in bytes.
func (s *SHAKE) BlockSize() int { return s.sponge().Rate }

// MarshalBinary returns the saved state. It never fails.
func (s *SHAKE) MarshalBinary() ([]byte, error) {
	return s.AppendBinary(make([]byte, 0, savedSize+len(s.prefix())))
}

// AppendBinary appends the saved state to p. It never fails.
func (s *SHAKE) AppendBinary(p []byte) ([]byte, error) {
	return s.sponge().save(p, s.prefix()), nil
}

// UnmarshalBinary restores a state that the same function saved. cSHAKE takes
// its N and S from the state too. After an error, s is as it was. Unlike
// crypto/sha3, it refuses trailing bytes and a malformed N or S.
func (s *SHAKE) UnmarshalBinary(data []byte) (err error) {
	ct.WithDIT(func() {
		var prefix []byte
		if prefix, err = s.sponge().restore(data); len(prefix) > 0 {
			s.setPrefix(bytes.Clone(prefix))
		}
	})
	return err
}

// Format prints the type's name and nothing of the message or the output.
func (SHAKE) Format(f fmt.State, _ rune) { io.WriteString(f, "sha3.SHAKE") }
