package amd64

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// shuffles has the instructions that pick lanes.
var shuffles = map[string]meaning{
	"VPSHUFD":  {4, "v", func(v *operands) vector { return v.fours(4, func(int) bool { return true }) }},
	"VPSHUFLW": {2, "v", func(v *operands) vector { return v.fours(2, func(i int) bool { return i%8 < 4 }) }},
	"VPSHUFHW": {2, "v", func(v *operands) vector { return v.fours(2, func(i int) bool { return i%8 >= 4 }) }},
	"VSHUFPS":  pick(4, 4, func(i, n, c int) int { return i%4/2*n + i&^3 + c>>(i%4*2)&3 }),

	"VPUNPCKLBW":  unpack(1, 0),
	"VPUNPCKLWD":  unpack(2, 0),
	"VPUNPCKLDQ":  unpack(4, 0),
	"VPUNPCKHDQ":  unpack(4, 1),
	"VPUNPCKLQDQ": unpack(8, 0),
	"VPUNPCKHQDQ": unpack(8, 1),

	"VPSLLDQ": shiftBytes(-1),
	"VPSRLDQ": shiftBytes(1),
	"VPALIGNR": {1, "v", func(v *operands) vector {
		return v.blocks(func(a, b vector) vector { return slices.Concat(b, a, v.Zeros(16))[min(v.control(), 32):][:16] })
	}},
	"VALIGNQ":    pick(8, 8, func(i, n, c int) int { return (i + c%n + n) % (2 * n) }),
	"VSHUFI32X4": pick(4, 16, halves),
	"VSHUFI64X2": pick(8, 16, halves),
	"VPERM2I128": pick(0, 16, func(i, _, c int) int { return c>>(4*i)&3 - c>>(4*i)&8 }),

	"VPBLENDW":  pick(0, 2, func(i, n, c int) int { return i + n*(c>>(i%8)&1) }),
	"VPBLENDD":  pick(0, 4, func(i, n, c int) int { return i + n*(c>>i&1) }),
	"VPBLENDMW": {2, "v", blendByMask},
	"VPBLENDMD": {4, "v", blendByMask},
	"VPBLENDMQ": {8, "v", blendByMask},

	"VPSHUFB": {1, "v", func(v *operands) vector {
		return v.blocks(func(table, indexes vector) vector { return v.permute(1, indexes, table) })
	}},
	"VPERMD": {4, "v", permute},
	"VPERMQ": {8, "v", func(v *operands) vector {
		if v.constant {
			return v.fours(8, func(int) bool { return true })
		}
		return permute(v)
	}},
	"VPERMI2Q": {8, "v", func(v *operands) vector {
		low, high := v.two()
		return v.permute(8, v.old(), slices.Concat(low, high))
	}},
	"VPERMT2D": {4, "v", func(v *operands) vector {
		indexes, high := v.two()
		return v.permute(4, indexes, slices.Concat(v.old(), high))
	}},
	"VPCOMPRESSD": {4, "v", compress},
}

// blocks applies f to each 16 bytes of the two sources.
func (v *operands) blocks(f func(a, b vector) vector) vector {
	a, b := v.two()
	out := make(vector, 0, v.size)
	for i := 0; i < v.size; i += 16 {
		out = append(out, f(a[i:i+16:i+16], b[i:i+16:i+16])...)
	}
	return out
}

// fours shuffles each four lanes by the constant, but for those that stay.
func (v *operands) fours(lane int, moves func(i int) bool) vector {
	c := v.control()
	return v.Gather(v.size, lane, v.one(), func(i int) int {
		if moves(i) {
			return i&^3 + c>>(i%4*2)&3
		}
		return i
	})
}

// pick lays two sources of n pieces side by side. Piece i of the result is piece from(i, n, constant)
// of them, or zero if that is negative.
func pick(lane, piece int, from func(i, n, c int) int) meaning {
	return meaning{lane, "v", func(v *operands) vector {
		a, b := v.two()
		c := v.control()
		return v.Gather(v.size, piece, slices.Concat(a, b), func(i int) int { return from(i, v.size/piece, c) })
	}}
}

// halves takes the low half of a result from the first source, and the high half from the second.
func halves(i, n, c int) int { return 2*i/n*n + c>>(i*n/2)&(n-1) }

// unpack interleaves the low (0) or the high (1) halves of each 16 bytes.
func unpack(lane, half int) meaning {
	return meaning{lane, "v", func(v *operands) vector {
		a, b := v.two()
		n, block := v.size/lane, 16/lane
		return v.Gather(v.size, lane, slices.Concat(a, b), func(i int) int { return i%2*n + i - i%block + (half*block+i%block)/2 })
	}}
}

func shiftBytes(direction int) meaning {
	return meaning{0, "v", func(v *operands) vector {
		by := direction * v.control()
		return v.Gather(v.size, 1, v.shifted(), func(i int) int {
			if from := i%16 + by; from < 0 || from >= 16 {
				return -1
			}
			return i + by
		})
	}}
}

func blendByMask(v *operands) (set vector) {
	v.unselected, set = v.two()
	return set
}

func permute(v *operands) vector {
	indexes, table := v.two()
	return v.permute(v.lane, indexes, table)
}

// permute looks each index up in a table, modulo its length. An index of one byte gives zero if it is negative.
func (c cpu) permute(lane int, indexes, table vector) vector {
	out, n := make(vector, 0, len(indexes)), len(table)/lane
	var options []word
	for _, eight := range c.Lanes(indexes, 8) {
		for low := 0; low < 64; low += 8 * lane {
			k := eight.K >> low
			if eight.Op != term.Const {
				index := c.Slice(eight, low, 8*lane)
				if index.Data {
					if options == nil {
						options = c.Lanes(table, lane)
					}
					t := c.Pick(c.modulo(index, n), options)
					if lane == 1 {
						t = c.Select(c.sign(index), c.Const(8, 0), t)
					}
					out = append(out, machine.Join(t)...)
					continue
				}
				k = c.Known(index)
			}
			if lane == 1 && k&128 != 0 {
				out = append(out, c.Zeros(1)...)
			} else {
				out = append(out, table[int(k%uint64(n))*lane:][:lane]...)
			}
		}
	}
	return out
}

func compress(v *operands) vector {
	v.Require(v.mask != nil && !v.zeroing)
	words, out := v.Lanes(v.one(), 4), v.Lanes(v.old(), 4)
	counts := v.counts(v.mask, len(words))
	for j, old := range out {
		// The word that goes to j comes after all those at which at most j are kept.
		index := v.Const(32, 0)
		for _, count := range counts {
			index = v.Apply(term.Add, index, v.Right(v.Plus(count, int64(-j-1)), 31))
		}
		out[j] = v.Pick(index, append(slices.Clip(words), old))
	}
	v.mask = nil // it has done its work
	return machine.Join(out...)
}
