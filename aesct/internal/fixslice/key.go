package fixslice

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const maxRounds = 14

// A Key is an expanded AES key, for both directions. It holds no pointers. The
// zero value is not a key: call Expand.
type Key struct {
	// round[n] is round key n in every lane and in phase n modulo 4. All but
	// the first include sboxConstant, which subBytes leaves out: MixColumns
	// maps a column of equal bytes to itself, so it can be added afterwards.
	round  [maxRounds + 1]state
	rounds int
}

// Expand sets k to the expansion of key, which must be 16, 24 or 32 bytes long.
func (k *Key) Expand(key []byte) {
	k.expand(key)
	ct.ScrubLarge()
}

func (k *Key) expand(key []byte) {
	// KeyExpansion (FIPS 197, section 5.2), with row 0 in a word's low byte.
	var w [4 * (maxRounds + 1)]uint32
	nk := len(key) / 4
	*k = Key{rounds: nk + 6}
	for i := range nk {
		w[i] = binary.LittleEndian.Uint32(key[4*i:])
	}
	rcon := uint32(1)
	for i, j := nk, 0; i < 4*(k.rounds+1); i++ { // j is i modulo nk.
		t := w[i-1]
		if j == 0 {
			t = subWord(ct.NoDump{}, bits.RotateLeft32(t, -8)) ^ rcon
			rcon = rcon<<1 ^ rcon>>7*0x11b
		} else if nk == 8 && j == 4 {
			t = subWord(ct.NoDump{}, t)
		}
		w[i] = w[i-nk] ^ t
		if j++; j == nk {
			j = 0
		}
	}

	// Slice one round key in each lane, then copy each to all the lanes.
	for first := 0; first <= k.rounds; first += lanes {
		count := min(lanes, k.rounds+1-first)
		var keys batch
		for b := range count {
			n := first + b
			arrange((*[blockSize]byte)(keys[b*blockSize:]), (*[4]uint32)(w[4*n:]), n)
		}
		var s state
		ct.ScrubSmall()
		s.load(&keys)
		for b := range count {
			for i := range s {
				x := s[i] >> b & eachByte
				k.round[first+b][i] = x<<lanes - x
			}
		}
	}
}

// arrange writes round key n, whose columns are w, as round n adds it.
func arrange(dst *[blockSize]byte, w *[4]uint32, n int) {
	for c := range 4 {
		column := w[c]&0xff | w[(c-n)&3]&0xff00 | w[(c-2*n)&3]&0xff0000 | w[(c-3*n)&3]&0xff000000
		if n > 0 {
			column ^= sboxConstant * 0x01010101
		}
		binary.LittleEndian.PutUint32(dst[4*c:], column)
	}
}

// subWord applies the S-box to each byte of w. Only the lowest bit of each
// byte of a plane is used.
func subWord(_ ct.NoDump, w uint32) uint32 {
	ct.ClearSlots()
	x := plane(w)
	s := state{x, x >> 1, x >> 2, x >> 3, x >> 4, x >> 5, x >> 6, x >> 7}
	s.subBytes()
	const low = 0x01010101
	x = s[0]&low | s[1]&low<<1 | s[2]&low<<2 | s[3]&low<<3 |
		s[4]&low<<4 | s[5]&low<<5 | s[6]&low<<6 | s[7]&low<<7
	return uint32(x) ^ sboxConstant*low
}
