package main

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/exact"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/scalar"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A row proves addMulKernel(z, x, y): with n = len(z), it sets z + carry·2^64n to z + x·y.
//
// Let c(i) be the carry out of the first i bytes of that sum, which is below 2^64. At the head
// of a loop and at the end, the k words that were stored since byte i, with some register
// above them, must be the number c(i) + z[i:][:k] + x[i:][:k]·y. That register is then c(i + 8k).
type row struct {
	*machine.Machine
	done    machine.Place // i
	pending machine.Place // those words, as stored(last, earlier ones), or 0
}

var (
	rowCarry  = &term.Func{Name: "carry", Width: 64}
	rowStored = &term.Func{Name: "stored", Width: 64}
)

func proveRow(k *machine.Kernel) error {
	return k.Prove(func(m *machine.Machine) {
		r := row{m, m.Ghost(m.Number(0)), m.Ghost(m.Number(0))}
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
	return words, r.Plus(r.Get(r.done), int64(8*len(words)))
}

func (r row) store(offset *term.Term, v machine.Bytes) {
	if _, end := r.words(); offset != end || len(v)%8 != 0 {
		r.Refuse("output: z is not written word by word, in order")
	}
	for _, w := range r.Lanes(v, 8) {
		r.Set(r.pending, r.Call(rowStored, w, r.Get(r.pending)))
	}
}

func (r row) carryInto(offset *term.Term) *term.Term {
	if offset.Is(0) {
		return offset
	}
	return r.Call(rowCarry, offset)
}

func (r row) nameCarry() {
	words, end := r.words()
	if words == nil {
		return
	}
	general := r.Storage()[0]
	for p := general.First; p < general.End; p++ {
		if r.adds(words, r.Peek(p)) == nil {
			r.Replace(p, r.carryInto(end))
			r.Replace(r.done, end)
			r.Replace(r.pending, r.Number(0))
			return
		}
	}
	r.Blame(words[0], "identity: the words of a pass, with any register as their carry, are not proved to be z + x·y")
}

// adds proves that some words and a carry above them are the sum from byte i on.
func (r row) adds(words []*term.Term, carry *term.Term) error {
	return exact.Run(asmLine(r.In.Pos), func(m *exact.Machine) {
		known := map[*term.Term]*exact.Word{r.Number(0): m.Uint(0)}
		word := func(t *term.Term) *exact.Word {
			if known[t] == nil {
				known[t] = m.Input(1)[0]
			}
			return known[t]
		}
		original := func(name string) (number []*exact.Word) {
			for _, t := range r.Lanes(r.Array(name).Original(r.Get(r.done), 8*len(words)), 8) {
				number = append(number, word(t))
			}
			return number
		}
		var sum exact.Sum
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
