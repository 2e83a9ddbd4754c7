//go:build !purego

package scan

// edwardsRow is the words in a row of 32 entries, each three coordinates of four.
const edwardsRow = 32 * 3 * 4

// SelectEdwards picks a point of edwards25519 from each of up to eight rows, for
// the IFMA kernels. It needs backend.AVX512.
//
// An entry is (y + x, y - x, 2d·x·y), at any scale, each below 2^255. Lane i of
// out receives, in limbs of 51 bits, the entry of row i that [Select] would give
// for the magnitude of digits[i], or identity for 0. A negative digit negates the
// point, for which the third coordinate's lowest limb must be at most 2^51 - 19.
// A lane past the last row has the digit 0.
func SelectEdwards(out *[3][5][8]uint64, rows []uint64, identity *[12]uint64, digits *[8]int8) {
	if len(rows)%edwardsRow != 0 {
		panic("scan: the table ends within a row")
	}
	selectEdwardsAVX512(out, rows[:min(len(rows), 8*edwardsRow)], identity, digits)
}

//go:noescape
func selectEdwardsAVX512(out *[3][5][8]uint64, rows []uint64, identity *[12]uint64, digits *[8]int8)
