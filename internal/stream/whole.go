package stream

import "github.com/ctcrypto/ctcrypto/internal/buffer"

// Whole is a short cut, tried before Begin, for a kernel that is quick even on a
// few blocks. If Begin would accept the slices, no keystream is buffered, and src
// is one run of whole blocks as Next describes, it moves the position past them
// and returns the number of the first. Otherwise it changes nothing.
func (s *position) Whole(dst, src []byte) (first Index, ok bool) {
	shift, first := s.shift&63, s.next
	blocks := uint64(len(src)) >> shift
	if s.unread != 0 || blocks<<shift != uint64(len(src)) || len(src) > buffer.Chunk {
		return Index{}, false
	}
	// A keystream ends at a multiple of 2^32 blocks, or one short of that.
	if first.Lo%(1<<32)+blocks >= 1<<32 || first == s.end {
		return Index{}, false
	}
	if len(dst) < len(src) || buffer.Shifted(dst[:len(src)], src) {
		return Index{}, false
	}
	s.next.Lo += blocks
	return first, true
}
