package keccak

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// Size is the width of Keccak-f[1600] in bytes.
const Size = 200

// The rate is what a capacity of twice the security level leaves of the state.
const (
	Rate128 = Size - 2*128/8
	Rate224 = Size - 2*224/8
	Rate256 = Size - 2*256/8
	Rate384 = Size - 2*384/8
	Rate512 = Size - 2*512/8
)

// A Domain is the bits that a function appends to its message, followed by the
// first bit of the padding (FIPS 202, appendix B.2; SP 800-185, section 3.3).
//
//ct:public
type Domain byte

const (
	DomainSHA3   Domain = 0b1_10
	DomainSHAKE  Domain = 0b1_1111
	DomainCSHAKE Domain = 0b1_00
)

// A Sponge is the construction of FIPS 202, section 4. It has no buffer: input
// goes straight into the lanes, and output comes straight from them.
type Sponge struct {
	Lanes State
	Position
}

// A Position is the public part of a sponge.
type Position struct {
	Rate int //ct:public
	// Used counts the bytes of this block that were absorbed or squeezed. It
	// stays below Rate while absorbing, and may reach it while squeezing.
	Used      int //ct:public
	Domain    Domain
	Squeezing bool //ct:public
}

// Absorb adds p to the message. It and the other methods leave DIT to their caller.
func (s *Sponge) Absorb(p []byte) { s.absorb(backend.SHA3.Select(), p) }

// Squeeze fills out. The first call ends the message with pad10*1.
func (s *Sponge) Squeeze(out []byte) { s.squeeze(backend.SHA3.Select(), out) }

// FillBlock absorbs zeros up to the end of a block, which change no lane.
func (s *Sponge) FillBlock() {
	if s.Used > 0 {
		s.nextBlock(backend.SHA3.Select())
	}
}

func (s *Sponge) absorb(kernel backend.Kernel, p []byte) {
	if s.Used > 0 {
		n := min(len(p), s.Rate-s.Used)
		xorBytes(&s.Lanes, s.Used, p[:n])
		if s.Used += n; s.Used < s.Rate {
			return
		}
		s.nextBlock(kernel)
		p = p[n:]
	}
	if len(p) >= s.Rate {
		whole := len(p) - len(p)%s.Rate
		s.Lanes.absorbBlocks(kernel, p[:whole], s.Rate)
		p = p[whole:]
	}
	xorBytes(&s.Lanes, 0, p)
	s.Used = len(p)
}

func (s *Sponge) squeeze(kernel backend.Kernel, out []byte) {
	if !s.Squeezing {
		xorByte(&s.Lanes, uint(s.Used), byte(s.Domain))
		xorByte(&s.Lanes, uint(s.Rate-1), 0x80)
		s.nextBlock(kernel)
		s.Squeezing = true
	}
	for len(out) > 0 {
		if s.Used == s.Rate {
			s.nextBlock(kernel)
		}
		n := min(len(out), s.Rate-s.Used)
		readBytes(&s.Lanes, s.Used, out[:n])
		s.Used += n
		out = out[n:]
	}
}

func (s *Sponge) nextBlock(kernel backend.Kernel) {
	s.Lanes.permute(kernel)
	s.Used = 0
}

// Sum fills out with a function's output for a whole message.
func Sum(out, message []byte, rate int, d Domain) {
	ct.WithDIT(func() {
		var s Sponge
		s.Rate, s.Domain = rate, d
		kernel := backend.SHA3.Select()
		s.absorb(kernel, message)
		s.squeeze(kernel, out)
		s = Sponge{} // a goroutine dump can print stale stack
	})
}

// The functions below see the lanes as a string of bytes, least significant
// first on any processor (FIPS 202, appendix B.1).

func xorByte(lanes *State, at uint, b byte) { lanes[at/8] ^= uint64(b) << (at % 8 * 8) }

func readByte(lanes *State, at uint) byte { return byte(lanes[at/8] >> (at % 8 * 8)) }

func xorBytes(lanes *State, offset int, p []byte) {
	at := uint(offset)
	for ; at%8 != 0 && len(p) > 0; at, p = at+1, p[1:] {
		xorByte(lanes, at, p[0])
	}
	for ; len(p) >= 8; at, p = at+8, p[8:] {
		lanes[at/8] ^= binary.LittleEndian.Uint64(p)
	}
	for i, b := range p {
		xorByte(lanes, at+uint(i), b)
	}
}

func readBytes(lanes *State, offset int, out []byte) {
	at := uint(offset)
	for ; at%8 != 0 && len(out) > 0; at, out = at+1, out[1:] {
		out[0] = readByte(lanes, at)
	}
	for ; len(out) >= 8; at, out = at+8, out[8:] {
		binary.LittleEndian.PutUint64(out, lanes[at/8])
	}
	for i := range out {
		out[i] = readByte(lanes, at+uint(i))
	}
}
