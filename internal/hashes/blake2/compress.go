// Package blake2 implements BLAKE2s and BLAKE2b, of RFC 7693, and their
// extendable forms, BLAKE2X. The two differ in the size of a word, which is the
// type parameter W throughout.
//
//ct:strict
package blake2

import (
	"encoding/binary"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A Word is uint32 for BLAKE2s, and uint64 for BLAKE2b.
type Word interface{ uint32 | uint64 }

func wordSize[W Word]() int  { return int(unsafe.Sizeof(W(0))) }
func maxSize[W Word]() int   { return 8 * int(unsafe.Sizeof(W(0))) } // of a digest, and of a key
func blockSize[W Word]() int { return 16 * int(unsafe.Sizeof(W(0))) }
func wide[W Word]() bool     { return unsafe.Sizeof(W(0)) == 8 }

// name returns the name of the public package, for errors.
func name[W Word]() string {
	if wide[W]() {
		return "blake2b"
	}
	return "blake2s"
}

// load reads a little-endian word.
func load[W Word](b []byte) W {
	if unsafe.Sizeof(W(0)) == 8 {
		return W(binary.LittleEndian.Uint64(b))
	}
	return W(binary.LittleEndian.Uint32(b))
}

// A state is what the compression function updates. The kernels know its layout.
type state[W Word] struct {
	h [8]W
	t [2]W // the number of bytes compressed, low word first
}

// A header is the first four words of the parameter block. The rest, a salt and
// a personalization, is always zero.
type header[W Word] [4]W

// sequential returns the header of an ordinary hash (RFC 7693, section 2.5).
func sequential[W Word](size, keySize int) header[W] {
	return header[W]{0x01010000 | W(keySize)<<8 | W(size)}
}

// start sets s to the state before the first block.
func (s *state[W]) start(p *header[W]) {
	s.h = [8]W{iv[W](0) ^ p[0], iv[W](1) ^ p[1], iv[W](2) ^ p[2], iv[W](3) ^ p[3], iv[W](4), iv[W](5), iv[W](6), iv[W](7)}
	s.t = [2]W{}
}

func selectKernel[W Word]() backend.Kernel {
	if wide[W]() {
		return backend.BLAKE2b.Select()
	}
	return backend.BLAKE2s.Select()
}

// compressGo is compress on the kernels that every build has. Each block of p
// counts for step bytes, and last is the flag f: all ones or zero.
func (s *state[W]) compressGo(k backend.Kernel, p []byte, step, last W) {
	var m [16]W
	for ; len(p) >= blockSize[W](); p = p[blockSize[W]():] {
		copy(asBytes(m[:]), p)
		if bigEndian := binary.NativeEndian.Uint16([]byte{0, 1}) == 1; bigEndian {
			for i := range m {
				m[i] = load[W](p[i*wordSize[W]():])
			}
		}
		// step is small, so the sum carries just when the top bit falls.
		t := s.t[0] + step
		s.t[1] += (s.t[0] &^ t) >> (8*wordSize[W]() - 1)
		s.t[0] = t

		switch words, block := unsafe.Pointer(s), unsafe.Pointer(&m); {
		case k == backend.Unrolled && wide[W]():
			blake2bUnrolled(ct.NoDump{}, (*[10]uint64)(words), (*[16]uint64)(block), uint64(last))
		case k == backend.Unrolled:
			blake2sUnrolled(ct.NoDump{}, (*[10]uint32)(words), (*[16]uint32)(block), uint32(last))
		default:
			s.reference(ct.NoDump{}, &m, last)
		}
	}
	clear(asBytes(m[:]))
	ct.ScrubSmall()
}

// blocks compresses p, which is whole blocks that do not end the message.
func (s *state[W]) blocks(k backend.Kernel, p []byte) {
	for len(p) > 0 {
		n := min(len(p), buffer.Chunk)
		s.compress(k, p[:n], W(blockSize[W]()), 0)
		p = p[n:]
	}
}

// finish compresses the last block, which is n bytes and then zeros. It fills out
// with the start of the result, and clears s.
func (s *state[W]) finish(k backend.Kernel, out, block []byte, n int) {
	s.compress(k, block, W(n), ^W(0))
	i := 0
	for ; len(out) >= wordSize[W](); i, out = i+1, out[wordSize[W]():] {
		// Generic code does not inline encoding/binary, and a goroutine dump would show its arguments.
		w, low := uint64(s.h[i]), (*[4]byte)(out)
		low[0], low[1], low[2], low[3] = byte(w), byte(w>>8), byte(w>>16), byte(w>>24)
		if wide[W]() {
			high := (*[4]byte)(out[4:])
			high[0], high[1], high[2], high[3] = byte(w>>32), byte(w>>40), byte(w>>48), byte(w>>56)
		}
	}
	for j := range out {
		out[j] = byte(s.h[i] >> (8 * j))
	}
	*s = state[W]{}
}

// Compress is for a caller that keeps the state itself. It adds a block's size to t and
// compresses, for each whole block of p, and sets DIT. last is the flag f.
func Compress[W Word](h *[8]W, t *[2]W, last W, p []byte) {
	ct.WithDIT(func() {
		s, k := state[W]{*h, *t}, selectKernel[W]()
		for rest := p; len(rest) > 0; {
			n := min(len(rest), buffer.Chunk)
			s.compress(k, rest[:n], W(blockSize[W]()), last)
			rest = rest[n:]
		}
		*h, *t, s = s.h, s.t, state[W]{}
	})
}
