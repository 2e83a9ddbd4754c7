// Package poly1305 implements the Poly1305 one-time authenticator of RFC 8439,
// section 2.5, with the API of golang.org/x/crypto/poly1305.
//
// A key must authenticate one message only: the tags of two messages under the
// same key let anyone forge more. Most programs want the AEAD in package
// chacha20poly1305, which derives a fresh key from each nonce.
//
// Only the lengths of the message and of its pieces affect timing.
//
//ct:strict
package poly1305

import (
	"fmt"
	"io"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/nanbox"
	"github.com/ctcrypto/ctcrypto/internal/poly"
)

// TagSize is the size of a tag in bytes.
const TagSize = 16

// Sum writes the tag of m under a one-time key to out.
func Sum(out *[TagSize]byte, m []byte, key *[32]byte) {
	ct.WithDIT(func() {
		var s poly.State
		s.Init(key)
		s.Last(m)
		s.Finish(out)
		s = poly.State{}
	})
}

// Verify reports whether mac is the tag of m under the key.
func Verify(mac *[TagSize]byte, m []byte, key *[32]byte) bool {
	var ok bool
	ct.WithDIT(func() {
		var tag [TagSize]byte
		Sum(&tag, m, key)
		ok = matches(&tag, mac[:])
	})
	return ok
}

func matches(tag *[TagSize]byte, expected []byte) bool {
	//ct:declassify the caller learns whether the tag is accepted
	return ct.EqualBytes(tag[:], expected) == 1
}

// A MAC computes the tag of a message that arrives in pieces. It is not a
// [hash.Hash], since resetting it would use the key twice.
//
// Make one with [New]: the zero MAC has no key, and panics when used.
// However it is held, fmt prints nothing of its key or message.
type MAC struct {
	_ [0]func() // forbids ==, which takes variable time

	h        [3]nanbox.Word // with r and s, a poly.State
	r, s     [2]nanbox.Word
	pending  [poly.BlockSize / 8]nanbox.Word // the start of the next block
	buffered int                             // bytes in pending, below a block
	kernel   backend.Kernel
	keyed    bool
	summed   bool
}

// New returns a MAC for one message under a one-time key.
func New(key *[32]byte) *MAC {
	// New is small enough to inline, so the MAC can live on the caller's stack.
	h := &MAC{keyed: true}
	h.init(key)
	return h
}

//go:noinline
func (h *MAC) init(key *[32]byte) {
	ct.WithDIT(func() {
		var state poly.State
		state.Init(key)
		h.kernel = state.Kernel
		for i := range h.r {
			h.r[i].Set(&state.R[i])
			h.s[i].Set(&state.S[i])
		}
		state = poly.State{}
	})
}

// load unpacks the MAC.
func (h *MAC) load(state *poly.State, pending *[poly.BlockSize]byte) {
	state.H[0], state.H[1], state.H[2] = h.h[0].Get(), h.h[1].Get(), h.h[2].Get()
	state.R[0], state.R[1] = h.r[0].Get(), h.r[1].Get()
	state.S[0], state.S[1] = h.s[0].Get(), h.s[1].Get()
	state.Kernel = h.kernel
	nanbox.Load(pending[:], h.pending[:])
}

// Size returns [TagSize].
func (h *MAC) Size() int { return TagSize }

// Write adds p to the message and never returns an error. It panics after
// [MAC.Sum] or [MAC.Verify].
func (h *MAC) Write(p []byte) (n int, err error) {
	h.checkKeyed()
	if h.summed {
		panic("poly1305: write to MAC after Sum or Verify")
	}
	ct.WithDIT(func() { h.write(p) })
	ct.ScrubSmall()
	return len(p), nil
}

func (h *MAC) write(p []byte) {
	var state poly.State
	var pending [poly.BlockSize]byte
	h.load(&state, &pending)
	if h.buffered > 0 {
		taken := copy(pending[h.buffered:], p)
		if h.buffered += taken; h.buffered < poly.BlockSize {
			nanbox.Store(h.pending[:], pending[:])
			return
		}
		state.Blocks(pending[:])
		p = p[taken:]
	}
	state.Blocks(p)
	h.buffered = copy(pending[:], p[len(p)-len(p)%poly.BlockSize:])
	nanbox.Store(h.pending[:], pending[:])
	for i := range h.h {
		h.h[i].Set(&state.H[i])
	}
}

// Sum ends the message and appends its tag to b.
func (h *MAC) Sum(b []byte) []byte {
	var tag [TagSize]byte
	ct.WithDIT(func() { h.finish(&tag) })
	return append(b, tag[:]...)
}

// Verify ends the message and reports whether expected is its tag.
func (h *MAC) Verify(expected []byte) bool {
	var ok bool
	ct.WithDIT(func() {
		var tag [TagSize]byte
		h.finish(&tag)
		ok = matches(&tag, expected)
	})
	return ok
}

// Format prints the type's name and nothing of the key or the message.
func (MAC) Format(f fmt.State, _ rune) { io.WriteString(f, "poly1305.MAC") }

func (h *MAC) finish(tag *[TagSize]byte) {
	h.checkKeyed()
	h.summed = true
	var state poly.State
	var pending [poly.BlockSize]byte
	h.load(&state, &pending)
	state.Last(pending[:h.buffered])
	state.Finish(tag)
	state = poly.State{}
}

// checkKeyed refuses the zero MAC, under which every tag would be zero.
func (h *MAC) checkKeyed() {
	if !h.keyed {
		panic("poly1305: MAC was not made by New")
	}
}
