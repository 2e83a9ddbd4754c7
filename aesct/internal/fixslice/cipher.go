// Package fixslice is AES (FIPS 197) in plain Go, with no table and no
// branch on the key or the data: the kernel backend.Fixsliced. Only the length of
// the key may leak. It is about 80 times as fast as the reference (best time of AES-128-CTR,
// on Zen 3).
//
// The cipher is bitsliced: a state is eight machine words, each with one bit
// of every byte of several blocks, and the S-box is a Boolean circuit over
// those words. A 64-bit machine takes four blocks in one pass, and a 32-bit
// machine in two.
//
// It is also fixsliced (Adomnicai and Peyrin, "Fixslicing AES-like Ciphers",
// ePrint 2020/1123): ShiftRows is left out of the rounds. After round n, the
// byte that the standard has in row r and column c is in column c + n*r modulo
// 4. MixColumns therefore has a form for each phase n modulo 4, the round keys
// are stored in the order of their phase, and the rows are put right once,
// after the last round.
//
//ct:strict
package fixslice

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// Width is the number of blocks that Encrypt and Decrypt process.
const Width = 4

const blockSize = 16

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

// Encrypt encrypts the four blocks of src into dst, which may be src.
func (k *Key) Encrypt(dst, src *[Width * blockSize]byte) {
	for i := 0; i < len(src); i += len(batch{}) {
		var s state
		s.load((*batch)(src[i:]))
		k.encrypt(&s)
		s.store((*batch)(dst[i:]))
	}
}

// Decrypt decrypts the four blocks of src into dst, which may be src.
func (k *Key) Decrypt(dst, src *[Width * blockSize]byte) {
	for i := 0; i < len(src); i += len(batch{}) {
		var s state
		s.load((*batch)(src[i:]))
		k.decrypt(&s)
		s.store((*batch)(dst[i:]))
	}
}

// encrypt is Cipher (FIPS 197, section 5.1).
func (k *Key) encrypt(s *state) {
	s.addRoundKey(&k.round[0])
	for n := 1; n < k.rounds; n++ {
		s.subBytes()
		switch key := &k.round[n]; n % 4 {
		case 0:
			s.mixAndAddKey0(key)
		case 1:
			s.mixAndAddKey1(key)
		case 2:
			s.mixAndAddKey2(key)
		case 3:
			s.mixAndAddKey3(key)
		}
	}
	s.subBytes()
	s.addRoundKey(&k.round[k.rounds])
	if k.rounds%4 == 2 { // AES-192 ends in phase 0.
		s.shiftRowsTwice()
	}
}

// decrypt is InvCipher (FIPS 197, section 5.3): it undoes each step of
// encrypt, with the same round keys.
func (k *Key) decrypt(s *state) {
	if k.rounds%4 == 2 {
		s.shiftRowsTwice()
	}
	s.addRoundKey(&k.round[k.rounds])
	s.invSubBytes()
	for n := k.rounds - 1; n > 0; n-- {
		switch key := &k.round[n]; n % 4 {
		case 0:
			s.addKeyAndUnmix0(key)
		case 1:
			s.addKeyAndUnmix1(key)
		case 2:
			s.addKeyAndUnmix2(key)
		case 3:
			s.addKeyAndUnmix3(key)
		}
		s.invSubBytes()
	}
	s.addRoundKey(&k.round[0])
}
