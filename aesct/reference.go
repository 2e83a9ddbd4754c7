package aesct

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// This file is AES as FIPS 197 writes it, with the S-box computed and not looked up.

// A state has row r of column c at index r + 4c (section 3.4).
type state [BlockSize]byte

// expandReference is KeyExpansion (section 5.2). Row 0 is a word's low byte.
func expandReference(keys *roundKeys, key []byte) {
	le := binary.LittleEndian
	w := func(i int) []byte { return keys[i/4][i%4*4:] }
	nk, rcon := len(key)/4, uint64(1)
	for i := range nk {
		le.PutUint32(w(i), le.Uint32(key[4*i:]))
	}
	for i := nk; i < 4*(nk+7); i++ {
		temp := le.Uint32(w(i - 1))
		if i%nk == 0 {
			temp = uint32(sbox(ct.NoDump{}, uint64(temp>>8|temp<<24)) ^ rcon)
			rcon = xTimes(rcon)
		} else if nk > 6 && i%nk == 4 {
			temp = uint32(sbox(ct.NoDump{}, uint64(temp)))
		}
		le.PutUint32(w(i), le.Uint32(w(i-nk))^temp)
	}
}

// encryptReference is Cipher (section 5.1), for each block of src.
func encryptReference(keys *roundKeys, rounds int, dst, src []byte) {
	for ; len(src) > 0; dst, src = dst[BlockSize:], src[BlockSize:] {
		s := state(src)
		s.addRoundKey(&keys[0])
		for round := 1; round < rounds; round++ {
			s.subBytes()
			s.shiftRows(1)
			s.mixColumns(0x02, 0x03, 0x01, 0x01)
			s.addRoundKey(&keys[round])
		}
		s.subBytes()
		s.shiftRows(1)
		s.addRoundKey(&keys[rounds])
		copy(dst, s[:])
	}
}

// decryptReference is InvCipher (section 5.3), for each block of src.
func decryptReference(keys *roundKeys, rounds int, dst, src []byte) {
	for ; len(src) > 0; dst, src = dst[BlockSize:], src[BlockSize:] {
		s := state(src)
		s.addRoundKey(&keys[rounds])
		for round := rounds - 1; round > 0; round-- {
			s.shiftRows(-1)
			s.invSubBytes()
			s.addRoundKey(&keys[round])
			s.mixColumns(0x0e, 0x0b, 0x0d, 0x09)
		}
		s.shiftRows(-1)
		s.invSubBytes()
		s.addRoundKey(&keys[0])
		copy(dst, s[:])
	}
}

func (s *state) addRoundKey(key *[BlockSize]byte) {
	for i := range s {
		s[i] ^= key[i]
	}
}

func (s *state) subBytes() {
	for i := 0; i < len(s); i += 8 {
		binary.LittleEndian.PutUint64(s[i:], sbox(ct.NoDump{}, binary.LittleEndian.Uint64(s[i:])))
	}
}

func (s *state) invSubBytes() {
	for i := 0; i < len(s); i += 8 {
		binary.LittleEndian.PutUint64(s[i:], invSbox(ct.NoDump{}, binary.LittleEndian.Uint64(s[i:])))
	}
}

// shiftRows moves row r left by r times step columns (sections 5.1.2 and 5.3.1).
func (s *state) shiftRows(step int) {
	old := *s
	for c := range 4 {
		for r := range 4 {
			s[r+4*c] = old[r+4*((c+r*step)&3)]
		}
	}
}

// mixColumns multiplies each column by the matrix with the first row a b c d, whose
// other rows are rotations of that (sections 5.1.3 and 5.3.3).
func (s *state) mixColumns(a, b, c, d uint64) {
	for i := 0; i < len(s); i += 4 {
		column, sum := binary.LittleEndian.Uint32(s[i:]), uint64(0)
		for _, factor := range [...]uint64{a, b, c, d} {
			sum ^= times(ct.NoDump{}, uint64(column), factor*eachByte)
			column = column>>8 | column<<24
		}
		binary.LittleEndian.PutUint32(s[i:], uint32(sum))
	}
}

// The rest treats each byte of a word as an element of GF(2^8), on its own.

const eachByte = 0x0101010101010101

// sbox is section 5.1.1: the inverse, and then an affine map.
func sbox(_ ct.NoDump, b uint64) uint64 {
	b = invert(ct.NoDump{}, b)
	return b ^ rotate(b, 1) ^ rotate(b, 2) ^ rotate(b, 3) ^ rotate(b, 4) ^ 0x63*eachByte
}

// invSbox undoes the affine map, and then the inverse (section 5.3.2).
func invSbox(_ ct.NoDump, b uint64) uint64 {
	return invert(ct.NoDump{}, rotate(b, 1)^rotate(b, 3)^rotate(b, 6)^0x05*eachByte)
}

// rotate turns each byte left by n bits.
func rotate(b uint64, n uint) uint64 {
	low := uint64(eachByte)<<n - eachByte
	return b<<n&^low | b>>(8-n)&low
}

// invert returns b^254 (section 4.4), which is b^2 b^4 ... b^128.
func invert(_ ct.NoDump, b uint64) uint64 {
	b = times(ct.NoDump{}, b, b)
	product := b
	for range 6 {
		b = times(ct.NoDump{}, b, b)
		product = times(ct.NoDump{}, product, b)
	}
	return product
}

// times is multiplication (section 4.2).
func times(_ ct.NoDump, a, b uint64) (product uint64) {
	for range 8 {
		product ^= a & spread(b)
		a, b = xTimes(a), b>>1
	}
	return product
}

// xTimes is multiplication by x.
func xTimes(b uint64) uint64 { return b<<1&^eachByte ^ spread(b>>7)&(0x1b*eachByte) }

// spread fills each byte with its lowest bit.
func spread(b uint64) uint64 { return b&eachByte<<8 - b&eachByte }
