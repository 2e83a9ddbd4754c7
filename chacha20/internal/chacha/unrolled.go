package chacha

import (
	"crypto/subtle"
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// xorUnrolled is the kernel backend.Unrolled, which keeps the state in variables from
// block to block. It is 1.2 times as fast as the reference (best time for 16 KiB, on Zen 3).
func xorUnrolled(_ ct.NoDump, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	whole := len(src) &^ (BlockSize - 1)
	if whole > 0 {
		xorBlocks(ct.NoDump{}, dst, src[:whole], key, nonce, counter, rounds)
		ct.ScrubSmall()
	}
	if whole < len(src) {
		var last [BlockSize]byte
		xorBlocks(ct.NoDump{}, last[:], last[:], key, nonce, counter+uint32(whole/BlockSize), rounds)
		ct.ScrubSmall()
		subtle.XORBytes(dst[whole:], src[whole:], last[:])
	}
}

// xorBlocks is XOR for whole blocks.
func xorBlocks(_ ct.NoDump, dst, src []byte, key *[KeySize]byte, nonce *[NonceSize]byte, counter uint32, rounds int) {
	le := binary.LittleEndian
	s4, s5, s6, s7 := row(key[:16])
	s8, s9, s10, s11 := row(key[16:])
	s13, s14, s15 := le.Uint32(nonce[0:]), le.Uint32(nonce[4:]), le.Uint32(nonce[8:])

	// Three columns of the first round do not see the counter.
	t1, t5, t9, t13 := quarterRound(sigma1, s5, s9, s13)
	t2, t6, t10, t14 := quarterRound(sigma2, s6, s10, s14)
	t3, t7, t11, t15 := quarterRound(sigma3, s7, s11, s15)

	for ; len(src) >= BlockSize; counter++ {
		x0, x4, x8, x12 := quarterRound(sigma0, s4, s8, counter)
		x0, x5, x10, x15 := quarterRound(x0, t5, t10, t15)
		x1, x6, x11, x12 := quarterRound(t1, t6, t11, x12)
		x2, x7, x8, x13 := quarterRound(t2, t7, x8, t13)
		x3, x4, x9, x14 := quarterRound(t3, x4, t9, t14)

		for left := rounds - 2; left > 0; left -= 2 {
			x0, x4, x8, x12 = quarterRound(x0, x4, x8, x12)
			x1, x5, x9, x13 = quarterRound(x1, x5, x9, x13)
			x2, x6, x10, x14 = quarterRound(x2, x6, x10, x14)
			x3, x7, x11, x15 = quarterRound(x3, x7, x11, x15)

			x0, x5, x10, x15 = quarterRound(x0, x5, x10, x15)
			x1, x6, x11, x12 = quarterRound(x1, x6, x11, x12)
			x2, x7, x8, x13 = quarterRound(x2, x7, x8, x13)
			x3, x4, x9, x14 = quarterRound(x3, x4, x9, x14)
		}

		out, in := (*[BlockSize]byte)(dst), (*[BlockSize]byte)(src)
		xorPair(out[0:], in[0:], x0+sigma0, x1+sigma1)
		xorPair(out[8:], in[8:], x2+sigma2, x3+sigma3)
		xorPair(out[16:], in[16:], x4+s4, x5+s5)
		xorPair(out[24:], in[24:], x6+s6, x7+s7)
		xorPair(out[32:], in[32:], x8+s8, x9+s9)
		xorPair(out[40:], in[40:], x10+s10, x11+s11)
		xorPair(out[48:], in[48:], x12+counter, x13+s13)
		xorPair(out[56:], in[56:], x14+s14, x15+s15)
		dst, src = dst[BlockSize:], src[BlockSize:]
	}
}

// xorPair applies two words of keystream.
func xorPair(dst, src []byte, first, second uint32) {
	binary.LittleEndian.PutUint32(dst, binary.LittleEndian.Uint32(src)^first)
	binary.LittleEndian.PutUint32(dst[4:], binary.LittleEndian.Uint32(src[4:])^second)
}
