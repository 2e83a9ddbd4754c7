package spec

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// AES (FIPS 197). A block is a word of 128 bits whose first byte is lowest. The steps of a
// round are in package term, since they are instructions too.

// XorBlocks returns x ⊕ y.
func XorBlocks(b *term.Builder, x, y *term.Term) *term.Term {
	half := func(low int) *term.Term { return b.Apply(term.Xor, b.Slice(x, low, 64), b.Slice(y, low, 64)) }
	return b.Concat(half(0), half(64))
}

// Cipher is algorithm 1, with a round key for each round and one more.
func Cipher(b *term.Builder, in *term.Term, w []*term.Term) *term.Term {
	return aesRounds(b, in, w, term.SubShift, term.MixColumns)
}

// EqInvCipher is algorithm 4, with the round keys of KeyExpansionEIC in the order of their use.
func EqInvCipher(b *term.Builder, in *term.Term, dw []*term.Term) *term.Term {
	return aesRounds(b, in, dw, term.InvSubShift, term.InvMixColumns)
}

func aesRounds(b *term.Builder, in *term.Term, keys []*term.Term, subShift, mix *term.Func) *term.Term {
	last := len(keys) - 1
	state := XorBlocks(b, in, keys[0])
	for _, key := range keys[1:last] {
		state = XorBlocks(b, b.Call(mix, b.Call(subShift, state)), key)
	}
	return XorBlocks(b, b.Call(subShift, state), keys[last])
}

// KeyExpansion is algorithm 2. It takes and returns words of 32 bits.
func KeyExpansion(b *term.Builder, key []*term.Term) []*term.Term {
	subWord := func(word *term.Term) *term.Term {
		var bytes []*term.Term
		for i := range 4 {
			bytes = append(bytes, b.Call(term.Sbox, b.Slice(word, 8*i, 8)))
		}
		return b.Concatenate(bytes)
	}
	w, nk := slices.Clone(key), len(key)
	rcon := []uint64{1: 0x01, 0x02, 0x04, 0x08, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36}
	for i := nk; i < 4*(nk+7); i++ {
		temp := w[i-1]
		if i%nk == 0 {
			temp = b.Apply(term.Xor, subWord(b.RotateRight(temp, 8)), b.Const(32, rcon[i/nk]))
		} else if nk > 6 && i%nk == 4 {
			temp = subWord(temp)
		}
		w = append(w, b.Apply(term.Xor, w[i-nk], temp))
	}
	return w
}

// KeyExpansionEIC is the end of algorithm 5, with the result in the order of its use.
func KeyExpansionEIC(b *term.Builder, w []*term.Term) []*term.Term {
	dw := slices.Clone(w)
	for round := 1; round < len(w)-1; round++ {
		dw[round] = b.Call(term.InvMixColumns, w[round])
	}
	slices.Reverse(dw)
	return dw
}

// ReverseBytes turns a little-endian number into a big-endian one, and back.
func ReverseBytes(b *term.Builder, t *term.Term) *term.Term {
	var bytes []*term.Term
	for low := t.Width - 8; low >= 0; low -= 8 {
		bytes = append(bytes, b.Slice(t, low, 8))
	}
	return b.Concatenate(bytes)
}

// The counter blocks of three modes, n blocks after the first. n has 64 bits.

// CounterCTR counts in all 128 bits (SP 800-38A, appendix B.1), from the number first.
func CounterCTR(b *term.Builder, first, n *term.Term) *term.Term {
	low, high := b.Slice(first, 0, 64), b.Slice(first, 64, 64)
	carry := b.Carry(low, n, b.Const(1, 0))
	return ReverseBytes(b, b.Concat(b.Apply(term.Add, low, n), b.AddCarry(high, b.Const(64, 0), carry)))
}

// CounterGCM applies inc32 (SP 800-38D, section 6.2) n times to a block.
func CounterGCM(b *term.Builder, first, n *term.Term) *term.Term {
	count := b.Apply(term.Add, ReverseBytes(b, b.Slice(first, 96, 32)), b.Slice(n, 0, 32))
	return b.Concat(b.Slice(first, 0, 96), ReverseBytes(b, count))
}

// CounterSIV starts from a tag with its last bit set (RFC 8452, section 4).
func CounterSIV(b *term.Builder, tag, n *term.Term) *term.Term {
	count := b.Apply(term.Add, b.Slice(tag, 0, 32), b.Slice(n, 0, 32))
	return b.Concatenate([]*term.Term{count, b.Slice(tag, 32, 95), b.Const(1, 1)})
}

// DeriveSIV returns the block whose encryption starts with bytes 8i to 8i + 7 of a message's
// keys (RFC 8452, section 4).
func DeriveSIV(b *term.Builder, nonce *term.Term, i int) *term.Term {
	return b.Concat(b.Const(32, uint64(i)), nonce)
}
