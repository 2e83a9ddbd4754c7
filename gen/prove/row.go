package main

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/exact"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/scalar"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A row proves addMulKernel(z, x, y): it sets z, with the carry as one more word, to z + x·y.
//
// Let c(i) be the carry out of the first i bytes of that sum, which fits a word. At the head
// of a loop and at the end, the k words that were stored since byte i, with some register
// above them, must be the number c(i) + z[i:][:k] + x[i:][:k]·y. That register is then the next c.
type row struct {
	*machine.Machine
	size    int           // of a word, in bytes
	carry   *term.Func    // c
	done    machine.Place // i
	pending machine.Place // those words, as stored(last, earlier ones), or 0
}

var rowStored = &term.Func{Name: "stored", Width: 64}

func proveRow(k *machine.Kernel) error {
	return k.Prove(func(m *machine.Machine) {
		size := k.Arch.WordSize
		r := row{m, size, &term.Func{Name: "carry", Width: 8 * size}, m.Ghost(m.Number(0)), m.Ghost(m.Number(0))}
		m.KeepSums, m.Peel, m.Array("z").Stored = true, 1, r.store
		m.AtLoop = func(string) { r.nameCarry() }
		m.AtReturn = func() {
			words, end := r.words()
			if lo, hi := m.Bounds(m.Apply(term.Sub, end, m.Array("z").Size())); lo != 0 || hi != 0 {
				m.Refuse("output: not all of z is written")
			} else if err := r.adds(words, m.Result("carry")); err != nil {
				m.Refuse("%v", err)
			}
		}
	})
}

// words returns the pending words, and the offset after them.
func (r row) words() (words []*term.Term, end *term.Term) {
	list := r.Get(r.pending)
	for ; list.Func == rowStored; list = list.B {
		words = append(words, list.A)
	}
	if !list.Is(0) {
		r.Refuse("not understood: which words of z are stored")
	}
	slices.Reverse(words)
	return words, r.Plus(r.Get(r.done), int64(r.size*len(words)))
}

func (r row) store(offset *term.Term, v machine.Bytes) {
	if _, end := r.words(); offset != end || len(v)%r.size != 0 {
		r.Refuse("output: z is not written word by word, in order")
	}
	for _, w := range r.Lanes(v, r.size) {
		r.Set(r.pending, r.Call(rowStored, w, r.Get(r.pending)))
	}
}

func (r row) carryInto(offset *term.Term) *term.Term {
	if offset.Is(0) {
		return r.Const(8*r.size, 0)
	}
	return r.Call(r.carry, offset)
}

func (r row) nameCarry() {
	words, end := r.words()
	if words == nil {
		return
	}
	for p := range r.VectorPlace(8) { // the registers that may hold it
		if held := r.Peek(p); held.Width >= 8*r.size && r.adds(words, held) == nil {
			r.Replace(p, r.ZeroExtend(r.carryInto(end), held.Width))
			r.Replace(r.done, end)
			r.Replace(r.pending, r.Number(0))
			return
		}
	}
	r.Blame(words[0], "identity: the words of a pass, with any register as their carry, are not proved to be z + x·y")
}

// adds proves that some words and a carry above them are the sum from byte i on.
func (r row) adds(words []*term.Term, carry *term.Term) error {
	return exact.Run(asmLine(r.In.Pos), func(whole *exact.Machine) {
		m := whole.Parts()
		known := map[*term.Term]*exact.Word{r.Const(8*r.size, 0): m.Uint(0)}
		word := func(t *term.Term) *exact.Word {
			if known[t] == nil {
				known[t] = m.Limb(t.Width)
			}
			return known[t]
		}
		original := func(name string) (number []*exact.Word) {
			for _, t := range r.Lanes(r.Array(name).Original(r.Get(r.done), r.size*len(words)), r.size) {
				number = append(number, word(t))
			}
			return number
		}
		sum := exact.Sum{LimbBits: 8 * r.size}
		sum.Add(-1, 0, word(r.carryInto(r.Get(r.done))))
		sum.Add(-1, 0, original("z")...)
		sum.AddProduct(-1, original("x"), []*exact.Word{word(r.Argument("y"))})

		program := scalar.Compile(r.In.Pos.File, append(slices.Clip(words), carry), func(t *term.Term) bool { return known[t] != nil })
		var inputs []*exact.Word
		for _, t := range program.Inputs {
			inputs = append(inputs, known[t])
		}
		sum.Add(1, 0, scalar.Run(program, m, inputs)...)
		m.Zero(&sum, "z + x·y")
	})
}
