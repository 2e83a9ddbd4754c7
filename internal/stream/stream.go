// Package stream turns a counter-mode kernel into a seekable stream cipher. It
// checks arguments, keeps the position, buffers keystream between calls, and
// stops at the keystream's end.
//
// It never sees a key, a nonce or an IV: a position counts from the start of
// the keystream, and is public. The cipher pulls its work from a [State], so
// that nothing passes through an interface and escapes to the heap:
//
//	func (c *Cipher) XORKeyStream(dst, src []byte) {
//		for c.state.Begin(dst, src); c.state.More(); {
//			out, in, first := c.state.Next(dst, src)
//			if len(in) == 0 {
//				return
//			}
//			kernel(out, in, &c.key, first)
//		}
//	}
//
//ct:strict
package stream

import (
	"crypto/subtle"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/buffer"
)

const (
	// bufferSize is about as much as a vector kernel makes in one batch.
	bufferSize = 512

	// minDirect is the fewest bytes that repay a kernel call of their own.
	minDirect = 256

	// maxInline is the most bytes for which a loop is cheaper than subtle.XORBytes.
	maxInline = 64
)

// A State is a position in a keystream, and the keystream made ahead of it.
// A copy is independent of the original. The zero value panics when used.
type State struct {
	position
	keystream Buffer
}

// A Buffer ends with the keystream that is yet to be used.
//
//ct:secret
type Buffer [bufferSize]byte

// A position is all of a State that is public.
type position struct {
	name  buffer.Name
	shift uint  // log₂ of the block size
	end   Index // the number of blocks

	// The position is unread bytes before the start of block next. After a
	// seek into that block, unread is negative.
	next   Index
	unread int

	ahead int // the least to buffer next time; it grows until a seek
	left  int // how much of the call's input has yet to be dealt with
}

// Init prepares a zero State, for blocks of 16 or 64 bytes and a counter of 32,
// 64 or 128 bits. Errors and panics speak in the name of package pkg.
//
// A 128-bit counter gives up its last block, so that its end has a number too.
func (s *position) Init(pkg buffer.Name, blockSize, counterBits int) {
	s.name, s.shift = pkg, uint(bits.TrailingZeros(uint(blockSize)))
	switch counterBits {
	case 32:
		s.end = Index{0, 1 << 32}
	case 64:
		s.end = Index{1, 0}
	case 128:
		s.end = Index{math.MaxUint64, math.MaxUint64}
	default:
		panic("stream: unsupported counter size")
	}
}

// Begin starts a call of XORKeyStream. It panics if dst is shorter than src, if
// they overlap other than exactly, or if src is longer than the keystream left.
// It does all the work itself if enough keystream is buffered.
func (s *State) Begin(dst, src []byte) {
	s.checkMade()
	buffer.CheckStream(s.name, dst, src)
	if len(src) <= s.unread {
		s.left = 0
		s.drain(dst, src, &s.keystream)
		return
	}
	s.checkRoom(len(src))
	s.left = len(src)
}

// checkRoom panics unless the keystream has n more bytes, where n > s.unread.
func (s *position) checkRoom(n int) {
	// The subtraction is exact even if unread is negative.
	lastByte := uint64(n) - uint64(s.unread) - 1
	if lastByte>>s.shift >= s.blocksLeft() {
		panic(string(s.name) + ": counter overflow")
	}
}

// More reports whether the call needs Next.
func (s *position) More() bool { return s.left > 0 }

// drain XORs src with buffered keystream, of which there is enough, into dst.
func (s *position) drain(dst, src []byte, buf *Buffer) {
	dst, keystream := dst[:len(src)], buf[bufferSize-s.unread:][:len(src)]
	s.unread -= len(src)
	if len(src) > maxInline {
		subtle.XORBytes(dst, src, keystream)
	} else {
		XORShort(dst, src, keystream)
	}
}

// XORShort sets dst[:len(src)] to src XOR keystream. For a block or less it is quicker
// than subtle.XORBytes.
func XORShort(dst, src, keystream []byte) {
	dst, keystream = dst[:len(src)], keystream[:len(src)]
	i := 0
	for ; i <= len(src)-8; i += 8 {
		word := binary.NativeEndian.Uint64(src[i:i+8]) ^ binary.NativeEndian.Uint64(keystream[i:i+8])
		binary.NativeEndian.PutUint64(dst[i:i+8], word)
	}
	for ; i < len(src); i++ {
		dst[i] = src[i] ^ keystream[i]
	}
}

// Next takes the slices given to Begin, and returns a run of whole blocks. The
// caller sets out to in XOR the keystream from block first on, and calls again,
// until the run is empty or More is false.
//
// The two slices have one length, at most buffer.Chunk, and overlap exactly or
// not at all. All the blocks of a run have the same upper 96 bits in their
// number.
func (s *State) Next(dst, src []byte) (out, in []byte, first Index) {
	return s.run(dst, src, &s.keystream)
}

// run is Next. It is too large to inline, so a loop around it can be preempted.
func (s *position) run(dst, src []byte, buf *Buffer) (out, in []byte, first Index) {
	dst, src = dst[len(src)-s.left:], src[len(src)-s.left:]
	if s.unread > 0 {
		n := min(len(src), s.unread)
		s.drain(dst, src[:n], buf)
		s.left -= n
		dst, src = dst[n:], src[n:]
	}
	if len(src) == 0 {
		return nil, nil, Index{}
	}

	n, direct := s.plan(min(len(src), buffer.Chunk))
	blocks := min(uint64(n>>s.shift), 1<<32-s.next.Lo%(1<<32), s.blocksLeft())
	n = int(blocks) << s.shift
	first = s.next
	s.next, _ = s.next.add(int64(blocks))
	if n >= len(src) {
		s.ahead = min(2*n, bufferSize)
	}
	if direct {
		s.left -= n
		return dst[:n], src[:n], first
	}
	s.unread += n
	out = buf[bufferSize-n:]
	clear(out)
	return out, out, first
}

// plan says how much keystream to make for the next size bytes of input, and
// whether it goes directly to the output or through the buffer.
//
// A kernel makes several blocks in the time of one. So a partial block takes
// its whole batch through the buffer, and a series of short writes reads ahead.
// A lone message, or the first after a seek, pays only for its own blocks.
func (s *position) plan(size int) (n int, direct bool) {
	mask := 1<<s.shift - 1
	switch {
	case s.unread < 0:
		return min((size-s.unread+mask)&^mask, bufferSize), false
	case size&mask == 0 && size >= min(s.ahead, minDirect):
		return size, true
	case size >= bufferSize:
		return size &^ (bufferSize - 1), true
	}
	return max((size+mask)&^mask, s.ahead), false
}

// blocksLeft counts the blocks from next to the end, or is MaxUint64 if there
// are more.
func (s *position) blocksLeft() uint64 {
	lo, borrow := bits.Sub64(s.end.Lo, s.next.Lo, 0)
	if s.end.Hi-s.next.Hi != borrow {
		return math.MaxUint64
	}
	return lo
}

func (s *position) checkMade() {
	if s.shift == 0 {
		panic("ctcrypto: stream cipher was not made by a New function")
	}
}
