package arx

import (
	"math/rand/v2"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

func TestIdentities(t *testing.T) {
	b := new(term.Builder)
	op := func(op term.Op) func(x, y *term.Term) *term.Term {
		return func(x, y *term.Term) *term.Term { return b.Apply(op, x, y) }
	}
	add, and, or, xor := op(term.Add), op(term.And), op(term.Or), op(term.Xor)
	array := &term.Func{Name: "array"}
	load := func(at uint64, size int) *term.Term { return b.Load(array, b.Const(64, at), size) }
	x, y, z, h, long := add(load(0, 4), load(4, 4)), b.Input(32, 0), load(8, 4), b.Input(32, 0), b.Input(64, 0)
	passes := b.Linear(3, term.Multiple{Of: 0, Times: 16})
	low, high, five := b.Slice(long, 0, 32), b.Slice(long, 32, 32), b.Const(32, 5)
	n := New(b)
	for name, pair := range map[string][2]*term.Term{
		"rotation":           {b.RotateRight(xor(x, y), 7), or(b.Left(xor(y, x), 25), xor(b.Right(x, 7), b.Right(y, 7)))},
		"rotation by a sum":  {b.RotateRight(long, 63), add(add(long, long), b.Right(long, 63))},
		"choice":             {xor(and(x, y), and(b.Not(x), z)), xor(and(xor(y, z), x), z)},
		"choice in halves":   {add(h, xor(and(xor(y, z), x), z)), add(add(and(x, y), h), and(b.Not(x), z))},
		"majority":           {xor(xor(and(x, y), and(x, z)), and(y, z)), or(and(or(x, y), z), and(x, y))},
		"majority in halves": {add(h, or(and(or(x, y), z), and(x, y))), add(add(and(x, y), h), and(z, xor(x, y)))},
		"lanes":              {add(b.Slice(xor(load(4, 8), b.Concat(x, y)), 32, 32), x), add(load(4, 4), add(xor(y, z), load(0, 4)))},
		"counter":            {b.Slice(xor(add(long, passes), load(0, 8)), 0, 32), xor(add(low, b.Slice(passes, 0, 32)), load(0, 4))},
		"counter in halves":  {b.Plus(long, 5), b.Concat(add(low, five), b.AddCarry(high, b.Const(32, 0), b.Carry(low, five, b.Const(1, 0))))},
	} {
		if !n.Equal(pair[0], pair[1]) {
			t.Errorf("%s: the forms differ", name)
		}
	}
	wrong := b.RotateRight(xor(x, y), 9)
	rest := func(w *term.Term) *term.Term { return add(xor(add(w, z), h), y) }
	if got, want := rest(wrong), rest(b.RotateRight(xor(x, y), 8)); n.Equal(got, want) || n.Stray(got, want) != wrong {
		t.Error("a wrong rotation is not blamed")
	}
}

// Random terms are built twice, of unknowns and of numbers. The same form must mean the same number.
func TestSound(t *testing.T) {
	r, merged := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		b, width := new(term.Builder), 8<<r.IntN(4)
		n, values := New(b), map[Form]*term.Term{}
		all, seen := [][2]*term.Term{{b.Const(width, ones(64)), b.Const(width, ones(64))}}, map[*term.Term]bool{}
		for range 2 {
			all = append(all, [2]*term.Term{b.Input(width, 0), b.Const(width, r.Uint64())})
		}
		for range 300 {
			x, y, kind, count := all[r.IntN(1+r.IntN(len(all)))], all[r.IntN(min(len(all), 12))], r.IntN(9), r.IntN(4)*width/4+r.IntN(4)/3
			var z [2]*term.Term
			for i := range z {
				switch kind {
				case 0:
					z[i] = b.RotateRight(x[i], count)
				case 1:
					z[i] = b.Left(x[i], uint64(count))
				case 2:
					z[i] = b.Concat(b.Apply(term.Add, b.Slice(x[i], 0, width/2), b.Slice(y[i], 0, width/2)), b.Slice(y[i], width/2, width/2))
				default:
					z[i] = b.Apply(term.Add+term.Op(kind-3), x[i], y[i])
				}
			}
			f := n.Form(z[0])
			if earlier := values[f]; earlier != nil && earlier != z[1] {
				t.Fatalf("one form is both %#x and %#x", earlier.K, z[1].K)
			} else if earlier != nil && !seen[z[0]] {
				merged++
			}
			all, values[f], seen[z[0]] = append(all, z), z[1], true
		}
	}
	if merged < 1000 {
		t.Errorf("only %d terms had an earlier one's form", merged)
	}
}
