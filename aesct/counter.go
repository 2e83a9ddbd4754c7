package aesct

import (
	"crypto/subtle"
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
)

// This file is the counter mode of GCM and GCM-SIV, where it is a pass of its own.
//
// Each build has the method countChunk, which takes at most buffer.Chunk bytes. If the
// mode's kernel has assembly for this pass, as on 386 with AES-NI, it XORs the whole
// blocks of src with the keystream that follows done bytes, into dst, and returns their
// length. Otherwise it returns 0, and count makes the counter blocks in Go.

// A counting is a mode's way to make counter blocks from a first block. Only 32 bits
// count, and they wrap.
//
//ct:public
type counting int

const (
	gcmCounting counting = iota // the last four bytes, big-endian, from one after J0
	sivCounting                 // the first four, little-endian, from the tag with its last bit set
)

// block sets out to counter block n.
func (c counting) block(out, first *[BlockSize]byte, n uint32) {
	if *out = *first; c == gcmCounting {
		binary.BigEndian.PutUint32(out[12:], binary.BigEndian.Uint32(first[12:])+1+n)
	} else {
		binary.LittleEndian.PutUint32(out[:], binary.LittleEndian.Uint32(first[:])+n)
		out[BlockSize-1] |= 0x80
	}
}

// count XORs src with the keystream into dst, which is as long. If mask is not nil,
// it gets the encryption of first. That shares a call of the cipher with the end of
// the text, since a bitsliced cipher takes as long for one block as for several.
func (s *schedule) count(kernel backend.Kernel, c counting, first, mask *[BlockSize]byte, dst, src []byte) {
	done := 0
	// The test of the kernel keeps countChunk out of the reference's call path.
	for kernel == backend.NITwoPasses && len(src)-done >= BlockSize {
		end := done + min(len(src)-done, buffer.Chunk)
		if done += s.countChunk(kernel, c, first, dst[done:end], src[done:end], uint(done)); done < end {
			break
		}
	}

	const most = 2 * batchSize
	var stream [most + BlockSize]byte
	for done < len(src) || mask != nil {
		left, n := len(src)-done, 0
		for ; n < left && n < most; n += BlockSize {
			c.block((*[BlockSize]byte)(stream[n:]), first, uint32((uint(done)+uint(n))/BlockSize))
		}
		if last := (*[BlockSize]byte)(stream[n:]); mask != nil && left <= n {
			*last = *first
			s.encrypt(stream[:n+BlockSize], stream[:n+BlockSize])
			*mask, mask = *last, nil
		} else {
			s.encrypt(stream[:n], stream[:n])
		}
		done += subtle.XORBytes(dst[done:], src[done:], stream[:n])
	}
}
