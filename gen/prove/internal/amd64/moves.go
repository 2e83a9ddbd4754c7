package amd64

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// moves has the instructions that move a vector or pieces of it, or change their width.
var moves = map[string]meaning{
	"VMOVDQU":   move(0, false),
	"VMOVDQU8":  move(1, false),
	"VMOVDQU32": move(4, false),
	"VMOVDQU64": move(8, false),
	"VMOVDQA":   move(0, true),
	"VMOVDQA32": move(4, true),
	"VMOVDQA64": move(8, true),
	"VMOVD":     {0, "vmr", func(v *operands) vector { return v.part(v.only(), 4) }},
	"VMOVQ":     {0, "vmr", func(v *operands) vector { return v.part(v.only(), 8) }},
	"VMOVSS": {0, "vm", func(v *operands) vector {
		v.Require(v.kind(0) == 'm' || v.kind(v.last) == 'm')
		return v.part(v.only(), 4)
	}},

	"VPBROADCASTD":    broadcast(4, 4),
	"VPBROADCASTQ":    broadcast(8, 8),
	"VBROADCASTI128":  broadcast(0, 16),
	"VBROADCASTI32X4": broadcast(4, 16),
	"VBROADCASTI64X4": broadcast(8, 32),
	"VPINSRB":         insert(1),
	"VPINSRD":         insert(4),
	"VPINSRQ":         insert(8),
	"VINSERTI128":     insert(16),
	"VINSERTI32X4":    insert(16),
	"VINSERTI64X4":    insert(32),
	"VPEXTRB":         extract(1, "mr"),
	"VPEXTRD":         extract(4, "mr"),
	"VPEXTRQ":         extract(8, "mr"),
	"VEXTRACTI128":    extract(16, "mv"),
	"VEXTRACTI32X4":   extract(16, "mv"),
	"VEXTRACTI64X4":   extract(32, "mv"),

	"VPMOVZXBD": {4, "v", func(v *operands) vector {
		return v.Map(1, v.part(v.only(), v.size/4), func(x word) word { return v.ZeroExtend(x, 32) })
	}},
	"VPMOVSXBQ": {8, "v", func(v *operands) vector {
		return v.Map(1, v.part(v.only(), v.size/8), func(x word) word { return v.SignExtend(x, 64) })
	}},
	"VPMOVDW": {2, "vm", func(v *operands) vector {
		return v.Gather(v.size/2, 2, v.one(), func(i int) int { return 2 * i })
	}},
	"VPACKUSDW": {2, "v", func(v *operands) vector {
		return v.blocks(func(a, b vector) vector {
			return v.Map(4, slices.Concat(a, b), func(x word) word {
				if !v.Slice(x, 16, 16).Is(0) {
					x = v.Select(v.sign(x), v.Const(32, 0), v.Apply(term.Min, x, v.Const(32, 0xffff)))
				}
				return v.Slice(x, 0, 16)
			})
		})
	}},

	"VMOVMSKPS": signs(4, "r"),
	"VPMOVD2M":  signs(4, "k"),
	"VPMOVQ2M":  signs(8, "k"),
	"VPMOVM2Q": {0, "v", func(v *operands) (out vector) {
		v.form("k", "v")
		for i := range v.size / 8 {
			out = append(out, machine.Join(v.SignExtend(v.Slice(v.get(0, 64), i, 1), 64))...)
		}
		return out
	}},
}

func move(lane int, aligned bool) meaning {
	return meaning{lane, "vm", func(v *operands) vector {
		from := v.only()
		for _, i := range [...]int{from, v.last} {
			if aligned && v.kind(i) == 'm' {
				v.RequireAligned(v.address(i), v.size)
			}
		}
		if v.mask == nil || v.kind(from) != 'm' {
			return v.part(from, v.size)
		}
		out := v.Zeros(v.size)
		if start, end, _ := v.enabled(v.size); start < end {
			copy(out[start:], v.Read(v.Plus(v.address(from), int64(start)), end-start))
		}
		return out
	}}
}

func broadcast(lane, piece int) meaning {
	return meaning{lane, "v", func(v *operands) vector { return slices.Repeat(v.part(v.only(), piece), v.size/piece) }}
}

func insert(piece int) meaning {
	return meaning{0, "v", func(v *operands) vector {
		i, j := v.both()
		out := slices.Clone(v.whole(i))
		copy(out[v.control()*piece%v.size:], v.part(j, piece))
		return out
	}}
}

func extract(piece int, to string) meaning {
	return meaning{0, to, func(v *operands) vector { return v.one()[v.control()*piece%v.size:][:piece] }}
}

func (c cpu) sign(x word) word { return c.Slice(x, x.Width-1, 1) }

// bits returns a mask.
func (c cpu) bits(bits []word) vector { return machine.Join(c.ZeroExtend(c.Concatenate(bits), 64)) }

func signs(lane int, to string) meaning {
	return meaning{0, to, func(v *operands) vector {
		lanes := v.Lanes(v.one(), lane)
		for i, x := range lanes {
			lanes[i] = v.sign(x)
		}
		return v.bits(lanes)
	}}
}
