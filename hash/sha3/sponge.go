package sha3

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/hash/internal/keccak"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// stateSize is the width of Keccak-f[1600] in bytes.
const stateSize = 200

// The rate is what a capacity of twice the security level leaves of the state.
const (
	rate128 = stateSize - 2*128/8
	rate224 = stateSize - 2*224/8
	rate256 = stateSize - 2*256/8
	rate384 = stateSize - 2*384/8
	rate512 = stateSize - 2*512/8
)

// A domain is the bits that a function appends to its message, followed by the
// first bit of the padding (FIPS 202, appendix B.2; SP 800-185, section 3.3).
//
//ct:public
type domain byte

const (
	domainSHA3   domain = 0b1_10
	domainSHAKE  domain = 0b1_1111
	domainCSHAKE domain = 0b1_00
)

// A sponge is the construction of FIPS 202, section 4. It has no buffer: input
// goes straight into the lanes, and output comes straight from them.
type sponge struct {
	lanes keccak.State
	position
}

// A position is the public part of a sponge.
type position struct {
	rate int //ct:public
	// used counts the bytes of this block that were absorbed or squeezed. It
	// stays below rate while absorbing, and may reach it while squeezing.
	used      int //ct:public
	domain    domain
	squeezing bool //ct:public
}

func (s *sponge) absorb(p []byte) {
	if s.used > 0 {
		n := min(len(p), s.rate-s.used)
		xorBytes(&s.lanes, s.used, p[:n])
		if s.used += n; s.used < s.rate {
			return
		}
		s.nextBlock()
		p = p[n:]
	}
	if len(p) >= s.rate {
		whole := len(p) - len(p)%s.rate
		s.lanes.Absorb(p[:whole], s.rate)
		p = p[whole:]
	}
	xorBytes(&s.lanes, 0, p)
	s.used = len(p)
}

// squeeze fills out. The first call ends the message with pad10*1.
func (s *sponge) squeeze(out []byte) {
	if !s.squeezing {
		xorByte(&s.lanes, uint(s.used), byte(s.domain))
		xorByte(&s.lanes, uint(s.rate-1), 0x80)
		s.nextBlock()
		s.squeezing = true
	}
	for len(out) > 0 {
		if s.used == s.rate {
			s.nextBlock()
		}
		n := min(len(out), s.rate-s.used)
		readBytes(&s.lanes, s.used, out[:n])
		s.used += n
		out = out[n:]
	}
}

func (s *sponge) nextBlock() {
	s.lanes.Permute()
	s.used = 0
}

// sum fills out with a function's output for a whole message.
func sum(out, message []byte, rate int, d domain) {
	ct.WithDIT(func() {
		var s sponge
		s.rate, s.domain = rate, d
		s.absorb(message)
		s.squeeze(out)
		s = sponge{} // a goroutine dump can print stale stack
	})
}

// The functions below see the lanes as a string of bytes, least significant
// first on any processor (FIPS 202, appendix B.1).

func xorByte(lanes *keccak.State, at uint, b byte) { lanes[at/8] ^= uint64(b) << (at % 8 * 8) }

func readByte(lanes *keccak.State, at uint) byte { return byte(lanes[at/8] >> (at % 8 * 8)) }

func xorBytes(lanes *keccak.State, offset int, p []byte) {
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

func readBytes(lanes *keccak.State, offset int, out []byte) {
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
