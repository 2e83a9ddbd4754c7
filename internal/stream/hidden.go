package stream

import (
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/nanbox"
)

// A Hidden is a [State] for a cipher that holds it inline, where fmt can reach
// it. A call makes keystream in a Buffer on the stack, and keeps what is left
// over in a form that does not print:
//
//	if c.state.Begin(dst, src); !c.state.More() {
//		return
//	}
//	var buf stream.Buffer
//	for c.state.More() {
//		out, in, first := c.state.Next(dst, src, &buf)
//		if len(in) > 0 {
//			kernel(out, in, &key, first)
//		}
//	}
//	c.state.End(&buf)
type Hidden struct {
	position
	keystream [bufferSize / 8]nanbox.Word //ct:secret
}

// Byte does a call of one byte, if there is keystream for it, and reports whether it did.
func (h *Hidden) Byte(dst, src []byte) bool {
	if len(src) != 1 || len(dst) == 0 || h.unread <= 0 {
		return false
	}
	dst[0] = src[0] ^ h.keystream[uint(-h.unread)%bufferSize/8].Byte(uint(-h.unread))
	h.unread--
	return true
}

// Lone takes a call for less than a block, if it is the first since the start or a
// seek to a block, so that Begin has done none of it. It returns the block's number. The rest
// of the block is not kept, as such a call is most often the last.
func (h *Hidden) Lone(size int) (block Index, ok bool) {
	if h.ahead != 0 || h.unread != 0 || size >= 1<<(h.shift&63) {
		return Index{}, false
	}
	h.unread, h.ahead, h.left = -size, 2<<(h.shift&63), 0
	return h.next, true
}

// Begin is [State.Begin]. It uses up the buffered keystream before More is true.
func (h *Hidden) Begin(dst, src []byte) {
	h.checkMade()
	buffer.CheckStream(h.name, dst, src)
	if len(src) > h.unread {
		h.checkRoom(len(src))
	}
	h.left = len(src)
	if h.unread > 0 {
		n := min(len(src), h.unread)
		nanbox.XOR(dst, src[:n], h.keystream[:], uint(bufferSize-h.unread))
		h.unread -= n
		h.left -= n
	}
}

// Next is [State.Next], given one buf throughout a call.
func (h *Hidden) Next(dst, src []byte, buf *Buffer) (out, in []byte, first Index) {
	return h.run(dst, src, buf)
}

// End keeps the keystream that the call left in buf.
func (h *Hidden) End(buf *Buffer) {
	if h.unread > 0 {
		first := (bufferSize - h.unread) / 8
		nanbox.Store(h.keystream[first:], buf[8*first:])
	}
}
