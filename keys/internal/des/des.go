// Package des decrypts with DES and Triple DES (FIPS 46-3), for reading old key
// files and nothing else. Only lengths affect timing: each S-box is read whole,
// and an entry is picked with masks.
//
//ct:strict
package des

import (
	"encoding/binary"
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// BlockSize is the length of a block, and of each of a key's parts, in bytes.
const BlockSize = 8

// A schedule holds the 48-bit keys of the rounds.
type schedule [16]uint64

// DecryptCBC decrypts the whole blocks of src into dst, which may be src. A key
// of 8 bytes is DES's, and one of 16 or 24 is Triple DES's. It panics on any
// other length. Call it inside [ct.Do], which clears the stack.
func DecryptCBC(dst, src, key, iv []byte) {
	if len(key) != 8 && len(key) != 16 && len(key) != 24 || len(iv) != BlockSize || len(src)%BlockSize != 0 || len(dst) < len(src) {
		panic("des: wrong length of key, IV or data")
	}
	var schedules [3]schedule
	for i := range schedules {
		schedules[i].expand(ct.NoDump{}, key[i*BlockSize%len(key):])
	}
	previous := binary.BigEndian.Uint64(iv)
	for i := 0; i < len(src); i += BlockSize {
		block := binary.BigEndian.Uint64(src[i:])
		x := permute(ct.NoDump{}, block, 64, initial[:])
		if len(key) > BlockSize {
			x = schedules[2].rounds(ct.NoDump{}, x, backwards)
			x = schedules[1].rounds(ct.NoDump{}, x, forwards)
		}
		x = schedules[0].rounds(ct.NoDump{}, x, backwards)
		var plain uint64
		for j, to := range initial { // its inverse
			plain |= (x >> (63 - j) & 1) << (64 - to)
		}
		binary.BigEndian.PutUint64(dst[i:], plain^previous)
		previous = block
	}
}

// permute picks bits of x, which has width of them, numbered from 1 at the top.
func permute(_ ct.NoDump, x uint64, width uint8, table []uint8) (y uint64) {
	for _, from := range table {
		y = y<<1 | x>>(width-from)&1
	}
	return y
}

func (s *schedule) expand(_ ct.NoDump, key []byte) {
	const half = 1<<28 - 1
	both := permute(ct.NoDump{}, binary.BigEndian.Uint64(key), 64, choice1[:])
	c, d := both>>28, both&half
	for i, n := range rotations {
		c, d = (c<<n|c>>(28-n))&half, (d<<n|d>>(28-n))&half
		s[i] = permute(ct.NoDump{}, c<<28|d, 56, choice2[:])
	}
}

// The order of the round keys, as what to XOR with a round's number.
const forwards, backwards = 0, 15

// rounds takes a permuted input to the preoutput.
func (s *schedule) rounds(_ ct.NoDump, x uint64, order int) uint64 {
	left, right := uint32(x>>32), uint32(x)
	for i := range s {
		var out uint64
		for box := range boxes {
			// E gives each box four bits, and their two neighbours.
			in := uint64(bits.RotateLeft32(right, 4*box+5)) ^ s[i^order]>>(42-6*box)
			out = out<<4 | substitute(ct.NoDump{}, &boxes[box], in)
		}
		left, right = right, left^uint32(permute(ct.NoDump{}, out, 32, mixing[:]))
	}
	return uint64(right)<<32 | uint64(left)
}

// substitute looks up the low six bits of in. The outer two give the row.
func substitute(_ ct.NoDump, box *[4]uint64, in uint64) uint64 {
	odd := ct.Choice(in & 1)
	row := ct.Select(ct.Choice(in>>5&1), ct.Select(odd, box[3], box[2]), ct.Select(odd, box[1], box[0]))
	row = ct.Select(ct.Choice(in>>4&1), row<<32, row)
	row = ct.Select(ct.Choice(in>>3&1), row<<16, row)
	row = ct.Select(ct.Choice(in>>2&1), row<<8, row)
	row = ct.Select(ct.Choice(in>>1&1), row<<4, row)
	return row >> 60
}

// boxes has S1 to S8. A word is a row, and each hexadecimal digit an entry.
var boxes = [8][4]uint64{
	{0xe4d12fb83a6c5907, 0x0f74e2d1a6cb9538, 0x41e8d62bfc973a50, 0xfc8249175b3ea06d},
	{0xf18e6b34972dc05a, 0x3d47f28ec01a69b5, 0x0e7ba4d158c6932f, 0xd8a13f42b67c05e9},
	{0xa09e63f51dc7b428, 0xd709346a285ecbf1, 0xd6498f30b12c5ae7, 0x1ad069874fe3b52c},
	{0x7de3069a1285bc4f, 0xd8b56f03472c1ae9, 0xa690cb7df13e5284, 0x3f06a1d8945bc72e},
	{0x2c417ab6853fd0e9, 0xeb2c47d150fa3986, 0x421bad78f9c5630e, 0xb8c71e2d6f09a453},
	{0xc1af92680d34e75b, 0xaf427c9561de0b38, 0x9ef528c3704a1db6, 0x432c95fabe17608d},
	{0x4b2ef08d3c975a61, 0xd0b7491ae35c2f86, 0x14bdc37eaf680592, 0x6bd814a7950fe23c},
	{0xd2846fb1a93e50c7, 0x1fd8a374c56b0e92, 0x7b419ce206adf358, 0x21e74a8dfc90356b},
}

// The standard's IP, P, PC-1, PC-2 and left shifts.
var (
	initial = [64]uint8{
		58, 50, 42, 34, 26, 18, 10, 2, 60, 52, 44, 36, 28, 20, 12, 4, 62, 54, 46, 38, 30, 22, 14, 6, 64, 56, 48, 40, 32, 24, 16, 8,
		57, 49, 41, 33, 25, 17, 9, 1, 59, 51, 43, 35, 27, 19, 11, 3, 61, 53, 45, 37, 29, 21, 13, 5, 63, 55, 47, 39, 31, 23, 15, 7,
	}
	mixing = [32]uint8{
		16, 7, 20, 21, 29, 12, 28, 17, 1, 15, 23, 26, 5, 18, 31, 10, 2, 8, 24, 14, 32, 27, 3, 9, 19, 13, 30, 6, 22, 11, 4, 25,
	}
	choice1 = [56]uint8{
		57, 49, 41, 33, 25, 17, 9, 1, 58, 50, 42, 34, 26, 18, 10, 2, 59, 51, 43, 35, 27, 19, 11, 3, 60, 52, 44, 36,
		63, 55, 47, 39, 31, 23, 15, 7, 62, 54, 46, 38, 30, 22, 14, 6, 61, 53, 45, 37, 29, 21, 13, 5, 28, 20, 12, 4,
	}
	choice2 = [48]uint8{
		14, 17, 11, 24, 1, 5, 3, 28, 15, 6, 21, 10, 23, 19, 12, 4, 26, 8, 16, 7, 27, 20, 13, 2,
		41, 52, 31, 37, 47, 55, 30, 40, 51, 45, 33, 48, 44, 49, 39, 56, 34, 53, 46, 42, 50, 36, 29, 32,
	}
	rotations = [16]uint8{1, 1, 2, 2, 2, 2, 2, 2, 1, 2, 2, 2, 2, 2, 2, 1}
)
