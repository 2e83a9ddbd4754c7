package sha3

import (
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/nanbox"
)

// A hidden is a sponge between two calls. A SHA3 or SHAKE can be copied by
// assignment, so its lanes cannot hide from fmt behind a pointer. Its methods
// set DIT.
type hidden struct {
	lanes [stateSize / 8]nanbox.Word
	position
}

// span returns the lanes that absorbing or squeezing n bytes touches.
func (h *hidden) span(n int) (from, to int) {
	if n < h.rate-h.used {
		return h.used / 8, (h.used + n + 7) / 8
	}
	return 0, len(h.lanes)
}

// open copies h to s, with only the lanes of a span.
func (h *hidden) open(s *sponge, from, to int) {
	s.position = h.position
	for i := from; i < to; i++ {
		s.lanes[i] = h.lanes[i].Get()
	}
}

// close undoes open, and clears s: a goroutine dump can print stale stack.
func (h *hidden) close(s *sponge, from, to int) {
	h.position = s.position
	for i := from; i < to; i++ {
		h.lanes[i].Set(&s.lanes[i])
	}
	*s = sponge{}
}

func (h *hidden) reset() { *h = hidden{position: position{rate: h.rate, domain: h.domain}} }

func (h *hidden) absorb(p []byte) {
	ct.WithDIT(func() {
		var s sponge
		from, to := h.span(len(p))
		h.open(&s, from, to)
		s.absorb(p)
		h.close(&s, from, to)
	})
}

// absorbPadded needs h to be empty.
func (h *hidden) absorbPadded(p []byte) {
	ct.WithDIT(func() {
		s := sponge{position: h.position}
		s.absorbPadded(p)
		h.close(&s, 0, len(h.lanes))
	})
}

func (h *hidden) squeeze(out []byte) {
	ct.WithDIT(func() {
		var s sponge
		from, to := 0, len(h.lanes)
		if h.squeezing {
			from, to = h.span(len(out))
		}
		h.open(&s, from, to)
		s.squeeze(out)
		h.close(&s, from, to)
	})
}

// peek is squeeze on a copy.
func (h *hidden) peek(out []byte) {
	ct.WithDIT(func() {
		var s sponge
		h.open(&s, 0, len(h.lanes))
		s.squeeze(out)
		s = sponge{}
	})
}
