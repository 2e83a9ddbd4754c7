package amd64

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// cryptography has the instructions for AES, carry-less products and SHA.
var cryptography = map[string]meaning{
	"VAESENC":     aesRound(term.SubShift, term.MixColumns),
	"VAESENCLAST": aesRound(term.SubShift),
	"VAESDEC":     aesRound(term.InvSubShift, term.InvMixColumns),
	"VAESDECLAST": aesRound(term.InvSubShift),
	"VAESIMC": {0, "v", func(v *operands) vector {
		return v.Map(16, v.one(), func(x word) word { return v.Call(term.InvMixColumns, x) })
	}},
	"VPCLMULQDQ": {0, "v", func(v *operands) vector {
		c := v.control()
		return v.blocks(func(a, b vector) vector {
			return machine.Join(v.Call(term.Carryless, v.Word(a[c&1*8:][:8]), v.Word(b[c>>4&1*8:][:8])))
		})
	}},

	"SHA1RNDS4": sha(sha1Rounds),
	"SHA1NEXTE": sha(func(v *operands, x, y []word) []word {
		return append(y[:3], v.sum(y[3], v.RotateRight(x[3], 2)))
	}),
	"SHA1MSG1": sha(func(v *operands, x, y []word) []word {
		return []word{v.xor(x[0], y[2]), v.xor(x[1], y[3]), v.xor(x[2], x[0]), v.xor(x[3], x[1])}
	}),
	"SHA1MSG2": sha(func(v *operands, x, y []word) []word {
		next := func(a, b word) word { return v.RotateRight(v.xor(a, b), -1) }
		first := next(x[3], y[2])
		return []word{next(x[0], first), next(x[1], y[0]), next(x[2], y[1]), first}
	}),
	"SHA256RNDS2": {0, "v", sha256Rounds},
	"SHA256MSG1": sha(func(v *operands, x, y []word) []word {
		for i, w := range []word{x[1], x[2], x[3], y[0]} {
			x[i] = v.sum(x[i], v.xor(v.RotateRight(w, 7), v.RotateRight(w, 18), v.Right(w, 3)))
		}
		return x
	}),
	"SHA256MSG2": sha(func(v *operands, x, y []word) []word {
		w := y[2:]
		for i := range x {
			w = append(w, v.sum(x[i], v.xor(v.RotateRight(w[i], 17), v.RotateRight(w[i], 19), v.Right(w[i], 10))))
		}
		return w[2:]
	}),
}

func aesRound(steps ...*term.Func) meaning {
	return meaning{0, "v", func(v *operands) vector {
		state, key := v.two()
		state = v.Map(16, state, func(x word) word {
			for _, step := range steps {
				x = v.Call(step, x)
			}
			return x
		})
		return v.Zip(8, state, key, v.Binary(term.Xor))
	}}
}

// sha is a function of the words of the destination and of the source, lowest first.
func sha(f func(v *operands, x, y []word) []word) meaning {
	return meaning{0, "v", func(v *operands) vector {
		a, b := v.two()
		return machine.Join(f(v, v.Lanes(a, 4), v.Lanes(b, 4))...)
	}}
}

func (c cpu) fold(op term.Op, words []word) word {
	t := words[0]
	for _, x := range words[1:] {
		t = c.Apply(op, t, x)
	}
	return t
}

func (c cpu) sum(words ...word) word { return c.fold(term.Add, words) }
func (c cpu) xor(words ...word) word { return c.fold(term.Xor, words) }

func (c cpu) choice(x, y, z word) word { return c.xor(c.Apply(term.And, x, y), andNot(c, x, z)) }

func (c cpu) majority(x, y, z word) word {
	return c.xor(c.Apply(term.And, x, y), c.Apply(term.And, x, z), c.Apply(term.And, y, z))
}

func sha1Rounds(v *operands, x, y []word) []word {
	stage := v.control() & 3
	k := v.Const(32, [...]uint64{0x5a827999, 0x6ed9eba1, 0x8f1bbcdc, 0xca62c1d6}[stage])
	a, b, c, d, e := x[3], x[2], x[1], x[0], v.Const(32, 0) // the first word has e in it
	for _, w := range slices.Backward(y) {
		var f word
		switch stage {
		case 0:
			f = v.choice(b, c, d)
		case 2:
			f = v.majority(b, c, d)
		default:
			f = v.xor(b, c, d)
		}
		a, b, c, d, e = v.sum(v.RotateRight(a, -5), f, e, w, k), a, v.RotateRight(b, 2), c, d
	}
	return []word{d, c, b, a}
}

func sha256Rounds(v *operands) vector {
	v.form("v", "vm", "v")
	v.Require(v.name(0) == "X0")
	x, y := v.Lanes(v.old(), 4), v.Lanes(v.whole(1), 4)
	a, b, c, d, e, f, g, h := y[3], y[2], x[3], x[2], y[1], y[0], x[1], x[0]
	sigma := func(x word, i, j, k int) word {
		return v.xor(v.RotateRight(x, i), v.RotateRight(x, j), v.RotateRight(x, k))
	}
	for _, w := range v.Lanes(v.part(0, 8), 4) {
		t := v.sum(h, sigma(e, 6, 11, 25), v.choice(e, f, g), w)
		a, b, c, d, e, f, g, h = v.sum(t, sigma(a, 2, 13, 22), v.majority(a, b, c)), a, b, c, v.sum(d, t), e, f, g
	}
	return machine.Join(f, e, b, a)
}
