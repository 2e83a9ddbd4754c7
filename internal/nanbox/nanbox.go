// Package nanbox stores secrets inside a struct, where fmt cannot show them.
//
// In an unexported field, and under %p and %w, fmt calls no method and prints
// every number that it finds. A secret that does not change, or that copies
// share, can hide behind two pointers. One in a type that is copied by value, or
// that lives on the stack, has to be inline, and the only inline bits that fmt
// never prints are the payload of a NaN. No floating-point arithmetic is done,
// and copying a quiet NaN keeps its payload on every target.
//
//ct:strict
package nanbox

import (
	"encoding/binary"
	"math"
)

// A Word holds 64 bits, as the low halves of two NaNs. The zero value holds 0.
type Word struct{ lo, hi float64 }

const quietNaN = 0x7ff8 << 48

// Set stores *x.
func (w *Word) Set(x *uint64) {
	w.lo = math.Float64frombits(quietNaN | *x&math.MaxUint32)
	w.hi = math.Float64frombits(quietNaN | *x>>32)
}

// Get returns what w holds.
func (w *Word) Get() uint64 {
	return math.Float64bits(w.lo)&math.MaxUint32 | math.Float64bits(w.hi)<<32
}

// Byte returns byte i mod 8 of what w holds, least significant first.
func (w *Word) Byte(i uint) byte { return byte(w.Get() >> (i % 8 * 8)) }

// Store fills dst from src, with eight little-endian bytes in each word.
func Store(dst []Word, src []byte) {
	for i := range dst {
		word := (*[8]byte)(src[8*i:])
		dst[i].lo = math.Float64frombits(quietNaN | uint64(binary.LittleEndian.Uint32(word[:])))
		dst[i].hi = math.Float64frombits(quietNaN | uint64(binary.LittleEndian.Uint32(word[4:])))
	}
}

// Load undoes Store.
func Load(dst []byte, src []Word) {
	for i := range src {
		binary.LittleEndian.PutUint64(dst[8*i:], src[i].Get())
	}
}

// XOR sets dst[:len(src)] to src XOR the bytes of words from offset on.
func XOR(dst, src []byte, words []Word, offset uint) {
	for i := 0; i < len(src); {
		at := offset + uint(i)
		w := words[at/8].Get()
		if at%8 == 0 && len(src)-i >= 8 {
			binary.LittleEndian.PutUint64(dst[i:], binary.LittleEndian.Uint64(src[i:])^w)
			i += 8
		} else {
			dst[i] = src[i] ^ byte(w>>(at%8*8))
			i++
		}
	}
}
