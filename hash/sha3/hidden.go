package sha3

import (
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/hashes/keccak"
	"github.com/ctcrypto/ctcrypto/internal/nanbox"
)

// A hidden is a sponge between two calls. A SHA3 or SHAKE can be copied by
// assignment, so its lanes cannot hide from fmt behind a pointer. Its methods
// set DIT.
type hidden struct {
	lanes [keccak.Size / 8]nanbox.Word
	keccak.Position
}

// span returns the lanes that absorbing or squeezing n bytes touches.
func (h *hidden) span(n int) (from, to int) {
	if n < h.Rate-h.Used {
		return h.Used / 8, (h.Used + n + 7) / 8
	}
	return 0, len(h.lanes)
}

// open copies h to s, with only the lanes of a span.
func (h *hidden) open(s *keccak.Sponge, from, to int) {
	s.Position = h.Position
	for i := from; i < to; i++ {
		s.Lanes[i] = h.lanes[i].Get()
	}
}

// close undoes open, and clears s: a goroutine dump can print stale stack.
func (h *hidden) close(s *keccak.Sponge, from, to int) {
	h.Position = s.Position
	for i := from; i < to; i++ {
		h.lanes[i].Set(&s.Lanes[i])
	}
	*s = keccak.Sponge{}
}

func (h *hidden) reset() { *h = hidden{Position: keccak.Position{Rate: h.Rate, Domain: h.Domain}} }

func (h *hidden) absorb(p []byte) {
	ct.WithDIT(func() {
		var s keccak.Sponge
		from, to := h.span(len(p))
		h.open(&s, from, to)
		s.Absorb(p)
		h.close(&s, from, to)
	})
}

// absorbPadded absorbs bytepad(p, rate), and needs h to be empty.
func (h *hidden) absorbPadded(p []byte) {
	ct.WithDIT(func() {
		s := keccak.Sponge{Position: h.Position}
		s.Absorb(leftEncode(make([]byte, 0, maxEncoded), uint64(s.Rate)))
		s.Absorb(p)
		s.FillBlock()
		h.close(&s, 0, len(h.lanes))
	})
}

func (h *hidden) squeeze(out []byte) {
	ct.WithDIT(func() {
		var s keccak.Sponge
		from, to := 0, len(h.lanes)
		if h.Squeezing {
			from, to = h.span(len(out))
		}
		h.open(&s, from, to)
		s.Squeeze(out)
		h.close(&s, from, to)
	})
}

// peek is squeeze on a copy.
func (h *hidden) peek(out []byte) {
	ct.WithDIT(func() {
		var s keccak.Sponge
		h.open(&s, 0, len(h.lanes))
		s.Squeeze(out)
		s = keccak.Sponge{}
	})
}
