// Package chacha is the ChaCha keystream (RFC 8439, section 2.3) without
// buffering or argument checks, for the packages built on it.
//
// It only adds, rotates and XORs, so nothing but lengths and the number of
// rounds can leak.
//
//ct:strict
package chacha

import (
	"crypto/subtle"
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/buffer"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// Sizes in bytes.
const (
	KeySize   = 32
	NonceSize = 12
	BlockSize = 64
)

// Rounds is the number of rounds in ChaCha20.
const Rounds = 20

// The first row of the state: "expand 32-byte k".
const sigma0, sigma1, sigma2, sigma3 = 0x61707865, 0x3320646e, 0x79622d32, 0x6b206574

// quarterRound is section 2.1. With bits.RotateLeft32 it would not be inlined
// on 386, and a goroutine dump would show its arguments.
func quarterRound(a, b, c, d uint32) (_, _, _, _ uint32) {
	a += b
	d ^= a
	d = d<<16 | d>>(32-16)
	c += d
	b ^= c
	b = b<<12 | b>>(32-12)
	a += b
	d ^= a
	d = d<<8 | d>>(32-8)
	c += d
	b ^= c
	b = b<<7 | b>>(32-7)
	return a, b, c, d
}

// permute runs an even number of rounds on the state (section 2.3).
func permute(x *[16]uint32, rounds int) {
	x0, x1, x2, x3, x4, x5, x6, x7 := x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7]
	x8, x9, x10, x11, x12, x13, x14, x15 := x[8], x[9], x[10], x[11], x[12], x[13], x[14], x[15]
	for ; rounds > 0; rounds -= 2 {
		x0, x4, x8, x12 = quarterRound(x0, x4, x8, x12)
		x1, x5, x9, x13 = quarterRound(x1, x5, x9, x13)
		x2, x6, x10, x14 = quarterRound(x2, x6, x10, x14)
		x3, x7, x11, x15 = quarterRound(x3, x7, x11, x15)

		x0, x5, x10, x15 = quarterRound(x0, x5, x10, x15)
		x1, x6, x11, x12 = quarterRound(x1, x6, x11, x12)
		x2, x7, x8, x13 = quarterRound(x2, x7, x8, x13)
		x3, x4, x9, x14 = quarterRound(x3, x4, x9, x14)
	}
	x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7] = x0, x1, x2, x3, x4, x5, x6, x7
	x[8], x[9], x[10], x[11], x[12], x[13], x[14], x[15] = x8, x9, x10, x11, x12, x13, x14, x15
}

// setKey fills the first three rows of the state.
func setKey(x *[16]uint32, key *[KeySize]byte) {
	x[0], x[1], x[2], x[3] = sigma0, sigma1, sigma2, sigma3
	x[4], x[5], x[6], x[7] = row(key[:16])
	x[8], x[9], x[10], x[11] = row(key[16:])
}

// row reads four words of the state.
func row(b []byte) (_, _, _, _ uint32) {
	le := binary.LittleEndian
	return le.Uint32(b), le.Uint32(b[4:]), le.Uint32(b[8:]), le.Uint32(b[12:])
}

// xorReference is XOR as sections 2.3 and 2.4 write it.
func xorReference(_ ct.NoDump, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	le := binary.LittleEndian
	var state [16]uint32
	setKey(&state, key)
	state[12], state[13], state[14], state[15] = counter, le.Uint32(nonce[0:]), le.Uint32(nonce[4:]), le.Uint32(nonce[8:])
	for ; len(src) > 0; state[12]++ {
		x := state
		permute(&x, rounds)
		var block [BlockSize]byte
		for i := range x {
			le.PutUint32(block[4*i:], x[i]+state[i])
		}
		n := subtle.XORBytes(dst, src, block[:])
		dst, src = dst[n:], src[n:]
	}
}

// XOR sets dst[:len(src)] to src XOR the keystream that starts at block number
// counter. The two overlap exactly or not at all, and rounds is a positive
// multiple of 4. The kernel is one that backend.ChaCha20 selected.
//
// The counter wraps without carrying into the nonce: a caller must stop before
// that, or split its call there.
func XOR(kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	for ; len(src) > buffer.Chunk; counter += buffer.Chunk / BlockSize {
		XORChunk(ct.NoDump{}, kernel, dst[:buffer.Chunk], src[:buffer.Chunk], key, nonce, counter, rounds)
		dst, src = dst[buffer.Chunk:], src[buffer.Chunk:]
	}
	if len(src) > 0 {
		XORChunk(ct.NoDump{}, kernel, dst[:len(src)], src, key, nonce, counter, rounds)
	}
}

// WholeBlocks rounds a size up to a multiple of BlockSize.
func WholeBlocks(size int) int { return (size + BlockSize - 1) &^ (BlockSize - 1) }

// xorGo is XORChunk for the kernels in Go.
func xorGo(_ ct.NoDump, kernel backend.Kernel, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	if kernel == backend.Unrolled {
		xorUnrolled(ct.NoDump{}, dst, src, key, nonce, counter, rounds)
		return
	}
	xorReference(ct.NoDump{}, dst, src, key, nonce, counter, rounds)
	ct.ScrubMedium()
}
