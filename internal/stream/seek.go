package stream

import (
	"errors"
	"io"
	"math"
	"math/bits"
)

// An Index is the 128-bit number of a block. The first block is 0.
type Index struct{ Hi, Lo uint64 }

// add returns i + n, and whether that is in range.
func (i Index) add(n int64) (sum Index, ok bool) {
	sign := uint64(n >> 63)
	lo, carry := bits.Add64(i.Lo, uint64(n), 0)
	hi, carry := bits.Add64(i.Hi, sign, carry)
	return Index{hi, lo}, carry == sign&1
}

func (i Index) less(j Index) bool { return i.Hi < j.Hi || i.Hi == j.Hi && i.Lo < j.Lo }

// Block returns the position, as the number of a block and an offset within it.
func (s *position) Block() (hi, lo uint64, offset int) {
	block, _ := s.next.add(int64(-s.unread >> s.shift))
	return block.Hi, block.Lo, -s.unread & (1<<s.shift - 1)
}

// SeekBlock moves to the start of a block, or to the end of the keystream. An
// error leaves the position alone.
func (s *position) SeekBlock(hi, lo uint64) error {
	s.checkMade()
	if s.end.less(Index{hi, lo}) {
		return s.error(pastEnd)
	}
	s.moveTo(Index{hi, lo}, 0)
	return nil
}

// Forward moves to the start of a block that every keystream has, unless that is
// behind the position. It reports whether it is there.
func (s *position) Forward(block uint32) bool {
	s.checkMade()
	// The bytes from the position to the block, modulo 2^64.
	ahead := (uint64(block)-s.next.Lo)<<(s.shift&63) + uint64(s.unread)
	if s.next.Hi > 0 || s.next.Lo > 1<<33 || int64(ahead) < 0 {
		return false
	}
	if ahead > 0 {
		s.next.Lo, s.unread, s.ahead = uint64(block), 0, 0
	}
	return true
}

// Seek implements io.Seeker. The new position must lie within the keystream,
// its end included, and fit in an int64. An error leaves the position alone.
func (s *position) Seek(offset int64, whence int) (int64, error) {
	s.checkMade()
	var block Index
	var within int
	switch whence {
	case io.SeekStart:
	case io.SeekCurrent:
		block.Hi, block.Lo, within = s.Block()
	case io.SeekEnd:
		block = s.end
	default:
		return 0, s.error("invalid whence in Seek")
	}

	mask := 1<<s.shift - 1
	within += int(offset) & mask
	block, ok := block.add(offset>>s.shift + int64(within>>s.shift))
	within &= mask
	switch {
	case !ok && offset < 0:
		return 0, s.error("seek before the start of the keystream")
	case !ok || s.end.less(block) || block == s.end && within > 0:
		return 0, s.error(pastEnd)
	case block.Hi > 0 || block.Lo > math.MaxInt64>>s.shift:
		return 0, s.error("position does not fit in an int64: use SeekBlock and Block")
	}
	s.moveTo(block, within)
	return int64(block.Lo)<<s.shift + int64(within), nil
}

// moveTo drops the buffered keystream, unless the position stays the same.
func (s *position) moveTo(block Index, offset int) {
	if hi, lo, at := s.Block(); block != (Index{hi, lo}) || offset != at {
		s.next, s.unread, s.ahead = block, -offset, 0
	}
}

const pastEnd = "seek past the end of the keystream"

func (s *position) error(cause string) error { return errors.New(string(s.name) + ": " + cause) }
