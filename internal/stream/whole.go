package stream

import "github.com/ctcrypto/ctcrypto/internal/buffer"

// Whole is a short cut past Begin, for a kernel that is quick even on a few blocks.
// If no keystream is buffered, and n bytes are one run of whole blocks as Next
// describes, it moves the position past them and returns the number of the first.
// Otherwise it changes nothing. It is small enough to inline.
func (s *position) Whole(n int) (first Index, ok bool) {
	first = s.next
	blocks := uint64(n) >> (s.shift & 63)
	// A keystream ends at a multiple of 2^32 blocks, or one short of that.
	if s.unread == 0 && blocks<<(s.shift&63) == uint64(n) && n <= buffer.Chunk &&
		first.Lo%(1<<32)+blocks < 1<<32 && first != s.end {
		s.next.Lo += blocks
		ok = true
	}
	return
}
