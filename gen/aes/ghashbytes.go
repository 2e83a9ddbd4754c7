package main

// GHASH and POLYVAL with NEON's products of 8-bit polynomials, on arm and arm64.
//
// An element is e(z) + x^8*o(z), where z is x^16, and the coefficients of e and o
// are its even and odd bytes. Karatsuba's method multiplies two by three parts: e,
// o and e + o. One instruction multiplies a part by a byte, and since each product
// of bytes has a lane of 16 bits, none overlaps the next. Horner's rule then goes
// through the bytes of the key's parts, for four blocks at a time.

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a32"
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// The table has a row for each byte of a part, the highest first. For each part, a
// row has eight copies of that byte of H^4, of H^3, of H^2 and of H.
const (
	parts      = 3
	runBlocks  = 4
	copiesPart = 8 * runBlocks
	copiesRow  = parts * copiesPart
)

// The general registers.
const (
	pTable pointer = iota
	pY
	pData
	pLeft // bytes at pData
	pRow
	pRows // how many are left
)

// The vector registers.
var (
	qLow, qHigh = [parts]quad{0, 1, 2}, [parts]quad{3, 4, 5} // the sum of products of each part
	qHash       = qHigh[0]
	qParts      = [2][parts]quad{{6, 7, 10}, {8, 9, 11}} // of two pairs of blocks, a block in each half
)

// qTemp is the first of four more for each part that is multiplied at once.
const qTemp quad = 12

func writeByteProducts() {
	narrow, wide := a32.NewFile(), a64.NewFile()
	for path, k := range map[string]polyNEON{
		"internal/ghash/table_arm.s":   {File: narrow.File, op: narrow.Op},
		"internal/ghash/table_arm64.s": {File: wide.File, op: wide.Op, is64: true},
	} {
		k.tableFunc("tableNEON")
		k.hashFunc("ghashNEON", true)
		k.hashFunc("polyvalNEON", false)
		k.Write(path)
	}
}

// split makes the parts of the two blocks in the first two registers. Reversing their
// bytes also swaps the roles of those registers.
func (k polyNEON) split(p [parts]quad, reverse bool) {
	if k.unzip(p[0], p[1], p[2]); reverse {
		k.reverseHalves(p[0])
		k.reverseHalves(p[1])
	}
	k.xor(p[0], p[1], p[2])
}

// shiftSum moves the sum of a part n bytes up. The rows leave at most 30 bytes in
// each, so the top of the next one has the zeros to shift in.
func (k polyNEON) shiftSum(part, n int) {
	k.extract(blockSize-n, qLow[part], qHigh[part], qHigh[part])
	k.extract(blockSize-n, qHigh[(part+1)%parts], qLow[part], qLow[part])
}

// product sets qHash to the reduced sum of what row adds to qLow, as pRow goes
// through the table.
func (k polyNEON) product(row func()) {
	for part := range parts {
		k.zero(qLow[part])
		k.zero(qHigh[part])
	}
	k.move(pTable, pRow)
	k.times("row", pRows, 8, row)

	k.Comment("Join the parts.")
	const even, odd, both = 0, 1, 2
	add := func(from, to int) {
		k.xor(qLow[from], qLow[to], qLow[to])
		k.xor(qHigh[from], qHigh[to], qHigh[to])
	}
	add(odd, both)
	k.shiftSum(odd, 1)
	add(even, both)
	add(odd, both)
	k.shiftSum(both, 1)
	add(both, even)

	k.Comment("Reduce.") // as reduceByShifts does
	lo, zero, t := qLow[even], qLow[odd], [3]quad{qTemp, qTemp + 1, qTemp + 2}
	for i, n := range []int{57, 62, 63} {
		k.shiftHalves(n, lo, t[i])
	}
	k.zero(zero)
	k.xor(t[0], t[1], t[0])
	k.xor(t[0], t[2], t[0])
	k.extract(8, zero, t[0], t[1])
	k.extract(8, t[0], zero, t[0])
	k.xor(t[1], lo, lo)
	k.xor(t[0], qHash, qHash)
	for i, n := range []int{1, 2, 7} {
		k.shiftHalves(-n, lo, t[i])
	}
	k.xor(lo, qHash, qHash)
	k.xor(t[0], t[1], t[0])
	k.xor(t[2], qHash, qHash)
	k.xor(t[0], qHash, qHash)
}

// runRow adds a row's products with a run of blocks. arm64 has the registers to
// take all the parts side by side, which spares an in-order core its waits.
func (k polyNEON) runRow(pairs [2][parts]quad) {
	together := 1
	if k.is64 {
		together = parts
	}
	for first := 0; first < parts; first += together {
		each := func(step func(part int, t quad)) {
			for i := range together {
				step(first+i, qTemp+quad(4*i))
			}
		}
		each(func(_ int, t quad) { k.load(pRow, t, 2) })
		each(func(part int, _ quad) { k.shiftSum(part, 2) })
		for i, pair := range pairs {
			each(func(part int, t quad) {
				k.multiply(0, pair[part], t+quad(i), t+quad(i)+2)
				k.multiply(1, pair[part], t+quad(i), t+quad(i))
			})
		}
		each(func(_ int, t quad) { k.xor(t+2, t, t) })
		each(func(_ int, t quad) { k.xor(t+3, t+1, t+1) })
		each(func(part int, t quad) { k.xor(t, qLow[part], qLow[part]) })
		each(func(part int, t quad) { k.xor(t+1, qLow[part], qLow[part]) })
	}
}

// blockRow adds a row's products with the block in the low halves of p. The
// function fetch puts the row's bytes for a part in the low half of t.
func (k polyNEON) blockRow(p [parts]quad, fetch func(part int, t quad)) {
	for _, step := range []func(part int, t quad){
		fetch,
		func(part int, _ quad) { k.shiftSum(part, 2) },
		func(part int, t quad) { k.multiply(0, p[part], t, t) },
		func(part int, t quad) { k.xor(t, qLow[part], qLow[part]) },
	} {
		for part := range parts {
			step(part, qTemp+quad(part))
		}
	}
	k.add(copiesRow, pRow)
}

// hashFunc emits GHASH, which reverses the bytes of each block, or POLYVAL.
// Between runs, the hash is in a block's byte order.
func (k polyNEON) hashFunc(name string, reverse bool) {
	k.Func(name, backend.GHASH.Needs(backend.NEON), ghashSignature)
	k.move(k.Param("table"), pTable)
	k.move(k.Param("y"), pY)
	k.move(k.Param("data_base"), pData)
	k.move(k.Param("data_len"), pLeft)
	k.load(pY, qHash, 1)
	pairs := qParts
	for i, p := range qParts {
		if reverse {
			pairs[i][0], pairs[i][1] = p[1], p[0]
		}
	}
	runs := func(blocks int, row func()) {
		k.consume("run", pLeft, blocks*blockSize, func() {
			used := qParts[:(blocks+1)/2]
			for _, p := range used {
				k.load(pData, p[0], min(blocks, 2))
			}
			k.xor(qHash, used[0][0], used[0][0])
			for _, p := range used {
				k.split(p, reverse)
			}
			if k.product(row); reverse {
				k.reverseHalves(qHash)
				k.extract(8, qHash, qHash, qHash)
			}
		})
	}
	runs(runBlocks, func() { k.runRow(pairs) })
	runs(1, func() {
		k.blockRow(pairs[0], func(part int, t quad) { k.loadHalf(pRow, (part+1)*copiesPart-8, t) })
	})
	k.add(-blockSize, pY)
	k.store(qHash, pY)
	k.Ret()
}

// tableFunc emits the filling of the table. Each power is multiplied by H as it is stored.
func (k polyNEON) tableFunc(name string) {
	k.Func(name, backend.GHASH.Needs(backend.NEON), tableSignature)
	k.move(k.Param("table"), pTable)
	k.move(k.Param("h"), pData)
	h, power := qParts[0], qParts[1]
	k.load(pData, h[0], 1)
	k.copy(h[0], qHash)
	k.split(h, false)
	k.times("power", pLeft, runBlocks, func() {
		k.copy(qHash, power[0])
		k.split(power, false)
		k.product(func() {
			k.blockRow(h, func(part int, t quad) {
				k.spreadTop(power[part], t)
				k.shiftHalves(8, power[part], power[part])
				k.storeHalf(t, pRow, (part+1)*copiesPart-8)
			})
		})
		k.add(-8, pTable)
	})
	k.Ret()
}
