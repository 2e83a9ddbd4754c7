package main

// GHASH and POLYVAL with SSSE3, where there is no carry-less product.
//
// A product by a power E of the key is linear, so it is the sum of those of a
// block's nibbles. A row of the table has one byte of n*E, or of n*x^4*E, for each
// nibble n. A shuffle of the row by a block's low or high nibbles then gives that
// byte of 16 products at once, each at its nibble's place. Horner's rule adds up
// the rows. Every row is loaded whole and in order: no address depends on a secret.

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/ctcrypto/ctcrypto/gen/internal/x86"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// The table has H, H^2 and so on. Each has the rows for low nibbles, and then for high ones.
const (
	nibbleRows  = blockSize * blockSize // bytes
	nibblePower = 2 * nibbleRows
)

// A shuffler emits those kernels. Its hash is also the high half of a product.
type shuffler struct {
	kernel
	nibbles [][2]reg.Register // the low and high ones of each block of the longest run
}

func writeNibbles(f *x86.File, path string) {
	v := f.Vector(blockSize)
	k := shuffler{kernel: kernel{
		Vector: v, hash: v.Reg(0), lo: v.Reg(1), data: v.Reg(2), temp: v.Reg(3), reversal: v.Reg(3), constant: hashConstant,
	}}
	// The registers limit a run on 386, and the room for the table on amd64.
	for i := 4; i < v.VectorCount() && len(k.nibbles) < 3; i += 2 {
		k.nibbles = append(k.nibbles, [2]reg.Register{v.Reg(i), v.Reg(i + 1)})
	}
	k.tableFunc("tableSSSE3")
	k.hashFunc("ghashSSSE3")
	k.kernel = k.littleEndian()
	k.hashFunc("polyvalSSSE3")
	f.Write(path)
}

// times emits a loop that runs body n times.
func (k shuffler) times(name string, counter reg.Register, n int, body func()) {
	loop := k.NewLabel(name)
	k.MOVQ(operand.U32(n), counter)
	k.Label(loop)
	body()
	k.DECQ(counter)
	k.JNE(operand.LabelRef(loop))
}

// reorderAll converts between blocks and field elements. It overwrites temp.
func (k shuffler) reorderAll(blocks ...reg.Register) {
	if !k.isLittleEndian() {
		k.loadReversal()
	}
	for _, r := range blocks {
		k.reorder(r)
	}
}

// product sets hash to the sum of the elements in the first n of the low nibbles'
// registers, times the first n powers at table, of which the first goes with the last.
func (k shuffler) product(n int) {
	const low = 0x0f0f0f0f0f0f0f0f
	k.Move(k.near(k.Const("lowNibbles", x86.Words[uint64](low, low))), k.temp)
	for _, r := range k.nibbles[:n] {
		k.Op("VPSRLQ", imm(4), r[0], r[1])
		k.Op("VPAND", k.temp, r[0], r[0])
		k.Op("VPAND", k.temp, r[1], r[1])
	}
	k.Zero(k.hash)
	k.Zero(k.lo)
	k.LEAQ(at(table, nibbleRows), hashCursor)
	k.times("row", hashConstant, blockSize, func() {
		k.SUBQ(imm(blockSize), hashCursor)
		k.Op("VPALIGNR", imm(blockSize-1), k.lo, k.hash, k.hash)
		k.Op("VPSLLDQ", imm(1), k.lo, k.lo)
		for i := range 2 * n { // The first block goes last, since it waits for the previous run.
			looked := k.temp
			if i == 0 {
				looked = k.data
			}
			k.Move(at(hashCursor, i*nibbleRows), looked)
			k.Op("VPSHUFB", k.nibbles[n-1-i/2][i%2], looked, looked)
			if i > 0 {
				k.xor(looked, k.data)
			}
		}
		k.xor(k.data, k.lo)
	})
	k.reduceByShifts()
}

// reduceByShifts is the two Montgomery steps of reduceLanes, on hash and lo. The
// first leaves alone the bits that the second shifts left, so those shifts go together.
func (k shuffler) reduceByShifts() {
	k.Comment("Reduce.")
	k.Op("VPSLLQ", imm(57), k.lo, k.data)
	for _, n := range []int{62, 63} {
		k.Op("VPSLLQ", imm(n), k.lo, k.temp)
		k.xor(k.temp, k.data)
	}
	k.Op("VPSLLDQ", imm(8), k.data, k.temp)
	k.Op("VPSRLDQ", imm(8), k.data, k.data)
	k.xor(k.temp, k.lo)
	k.Xor3(k.data, k.lo, k.hash)
	for _, n := range []int{1, 2, 7} {
		k.Op("VPSRLQ", imm(n), k.lo, k.temp)
		k.xor(k.temp, k.hash)
	}
}

// hashFunc emits GHASH, or on a little-endian kernel POLYVAL. Between runs, the
// hash is in a block's byte order.
func (k shuffler) hashFunc(name string) {
	k.startHash(name, backend.GHASH.Needs(backend.SSSE3))
	k.Move(at(dst, 0), k.hash)
	for _, n := range []int{len(k.nibbles), 1} {
		k.consume("run", hashLen, n*blockSize, func() {
			var blocks []reg.Register
			for i, r := range k.nibbles[:n] {
				k.Move(at(src, i*blockSize), r[0])
				blocks = append(blocks, r[0])
			}
			k.advance(n*blockSize, src)
			k.xor(k.hash, blocks[0])
			k.reorderAll(blocks...)
			k.product(n)
			k.reorderAll(k.hash)
		})
	}
	k.Move(k.hash, at(dst, 0))
	k.Ret()
}

const tableSignature = "func(table *byte, h *[16]byte)"

// tableFunc emits the filling of the table. The rows of each power give the next.
func (k shuffler) tableFunc(name string) {
	k.Func(name, backend.GHASH.Needs(backend.SSSE3), tableSignature)
	k.Load(k.Param("table"), table)
	k.Load(k.Param("h"), src)
	k.loadHalves(src, k.hash)
	k.times("power", hashLen, len(k.nibbles), func() {
		k.MOVQ(table, hashCursor)
		k.times("half", dst, 2, k.storeRows)
		k.Move(at(src, 0), k.nibbles[0][0])
		k.product(1)
		k.advance(nibblePower, table)
	})
	k.Ret()
}

// storeRows writes the rows of hash at hashCursor, moves that past them, and
// multiplies hash by x^4.
func (k shuffler) storeRows() {
	multiples := []reg.Register{k.nibbles[0][0], k.nibbles[0][1], k.nibbles[1][0], k.nibbles[1][1]}
	k.Move(k.near(k.Const("carries", x86.Words[uint64](1, 1|modulusWord))), k.data)
	for _, r := range multiples {
		k.Move(k.hash, r)
		// The top bit of the low half goes to the high one, and that of the high half adds the modulus.
		k.Emit("VPSHUFD", operand.U8(0xd3), k.hash, k.temp)
		k.Op("VPSRAD", imm(31), k.temp, k.temp)
		k.Op("VPAND", k.data, k.temp, k.temp)
		k.Op("VPSLLQ", imm(1), k.hash, k.hash)
		k.xor(k.temp, k.hash)
	}
	// Shuffle b copies a register's first byte to the nibbles that have bit b.
	var shuffles []byte
	for i := range 4 * blockSize {
		shuffles = append(shuffles, byte(^(i%blockSize)>>(i/blockSize)<<7))
	}
	k.times("entry", reg.RBP, blockSize, func() {
		copies := k.near(k.Const("bitShuffles", shuffles))
		k.Zero(k.lo)
		for b, r := range multiples {
			k.Move(copies.Offset(b*blockSize), k.temp)
			k.Op("VPSHUFB", k.temp, r, k.data)
			k.xor(k.data, k.lo)
			k.Op("VPSRLDQ", imm(1), r, r)
		}
		k.Move(k.lo, at(hashCursor, 0))
		k.advance(blockSize, hashCursor)
	})
}
