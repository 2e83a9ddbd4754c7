package sha3

import (
	"errors"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/internal/nanbox"
)

// A saved state has crypto/sha3's layout: "sha", a byte for the domain, the
// rate, the lanes, the bytes used of the block, and 1 if squeezing or else 0.
// cSHAKE's prefix follows.
const (
	lanesAt   = 5
	usedAt    = lanesAt + keccak.Size
	savedSize = usedAt + 2
)

var (
	errForeign  = errors.New("sha3: the saved state is not from this function")
	errSize     = errors.New("sha3: the saved state has the wrong size")
	errPosition = errors.New("sha3: the saved state has an impossible position")
	errPrefix   = errors.New("sha3: the saved state has a truncated or malformed customization")
)

// header returns the bytes that name the function in a saved state.
func (h *hidden) header() [lanesAt]byte {
	var kind byte
	switch h.Domain {
	case keccak.DomainSHA3:
		kind = 8
	case keccak.DomainSHAKE:
		kind = 9
	case keccak.DomainCSHAKE:
		kind = 10
	}
	return [...]byte{'s', 'h', 'a', kind, byte(h.Rate)}
}

// save appends the state and then cSHAKE's prefix to b.
func (h *hidden) save(b, prefix []byte) []byte {
	size := savedSize + len(prefix)
	b = append(b, make([]byte, size)...)
	saved := b[len(b)-size:]
	ct.WithDIT(func() {
		*(*[lanesAt]byte)(saved) = h.header()
		nanbox.Load(saved[lanesAt:], h.lanes[:])
		saved[usedAt] = byte(h.Used)
		if h.Squeezing {
			saved[usedAt+1] = 1
		}
		copy(saved[savedSize:], prefix)
	})
	return b
}

// restore loads a state of the same function, and returns the part of b that is
// cSHAKE's prefix. It refuses whatever save could not have written. It leaves DIT
// to its caller.
func (h *hidden) restore(b []byte) (prefix []byte, err error) {
	if len(b) < lanesAt {
		return nil, errSize
	}
	header := [lanesAt]byte(b) //ct:declassify the tag of a saved state
	if header != h.header() {
		return nil, errForeign
	}
	if len(b) < savedSize || len(b) > savedSize && h.Domain != keccak.DomainCSHAKE {
		return nil, errSize
	}
	used, phase := int(b[usedAt]), b[usedAt+1] //ct:declassify a length and a tag in a saved state
	absorbing := phase == 0 && used < h.Rate
	squeezing := phase == 1 && used <= h.Rate && h.Domain != keccak.DomainSHA3
	if !absorbing && !squeezing {
		return nil, errPosition
	}
	prefix = b[savedSize:]
	if h.Domain == keccak.DomainCSHAKE && !validPrefix(prefix) {
		return nil, errPrefix
	}
	nanbox.Store(h.lanes[:], b[lanesAt:])
	h.Used, h.Squeezing = used, squeezing
	return prefix, nil
}
