// Package poly1305 computes on the state of x/crypto's Poly1305, whose numbers have the
// same form as ours: the accumulator h, below 2^131, and the key's halves r and s.
//
//ct:strict
package poly1305

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/poly"
)

// Write absorbs p after the bytes in pending, and returns how many it leaves there. Those
// are less than a block, for which pending has the capacity.
func Write(h *[3]uint64, r *[2]uint64, pending, p []byte) int {
	block, left := pending[:poly.BlockSize], (len(pending)+len(p)%poly.BlockSize)%poly.BlockSize
	ct.WithDIT(func() {
		if len(p) < len(block)-len(pending) {
			copy(block[len(pending):], p)
			return
		}
		state := poly.State{H: *h, R: *r, Kernel: backend.Poly1305.Select()}
		rest := p
		if len(pending) > 0 {
			rest = p[copy(block[len(pending):], p):]
			state.Blocks(block)
		}
		state.Blocks(rest)
		copy(block, rest[len(rest)-left:])
		*h, state = state.H, poly.State{}
	})
	return left
}

// Sum appends to b the tag of a message that ends with pending.
func Sum(b []byte, h *[3]uint64, r, s *[2]uint64, pending []byte) []byte {
	b, tag := buffer.Extend(b, poly.BlockSize)
	ct.WithDIT(func() {
		state := poly.State{H: *h, R: *r, S: *s, Kernel: backend.Poly1305.Select()}
		state.Last(pending)
		state.Finish((*[poly.BlockSize]byte)(tag))
		state = poly.State{}
	})
	return b
}
