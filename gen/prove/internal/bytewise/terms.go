package bytewise

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// A reader finds the forms of one run's terms. All that it remembers is true whatever the counts.
type reader struct {
	m         *machine.Machine
	forms     map[*term.Term][]form
	loaded    map[*term.Term][]form // the bits of each byte of an array
	variables variable
	inputs    map[[2]variable]input // by the least and the greatest variable in their sums
}

// An input is a byte that the specification gives to an S-box: a byte of a round key, plus
// what the round before left.
type input struct {
	name variable
	sums []form // of its bits
}

func newReader(m *machine.Machine) *reader {
	return &reader{m: m, forms: map[*term.Term][]form{}, loaded: map[*term.Term][]form{}, inputs: map[[2]variable]input{}}
}

func (r *reader) newByte() (bits []form) {
	for _, t := range bitTables {
		bits = append(bits, function(r.variables, t))
	}
	r.variables++
	return bits
}

func ends(f form) [2]variable { return [2]variable{f.parts[0].of, f.parts[len(f.parts)-1].of} }

// name gives a variable to the input of an S-box, unless it is a function of one already.
func (r *reader) name(sums []form) []form {
	if _, ok := sole(sums...); ok || len(sums[0].parts) == 0 {
		return sums
	}
	r.inputs[ends(sums[0])] = input{r.variables, sums}
	return r.newByte()
}

// named restates f as a function of an input, if it is a sum of that input's bits. Its part in
// the round key suggests which bits, and adding them confirms it.
func (r *reader) named(f form) form {
	if len(f.parts) < 2 {
		return f
	}
	in, ok := r.inputs[ends(f)]
	if !ok || len(f.parts) != len(in.sums[0].parts) {
		return f
	}
	rest, sum := f, table{}
	for i, bit := range in.sums {
		if f.parts[0].at(1 << i) {
			rest, sum = rest.xor(bit), sum.xor(bitTables[i])
		}
	}
	if len(rest.parts) > 0 {
		return f
	}
	return function(in.name, sum).xor(rest)
}

// bits returns the forms of t, least significant first. The caller must not change them.
func (r *reader) bits(t *term.Term) []form {
	switch t.Op {
	case term.Slice:
		return r.bits(t.A)[t.K:][:t.Width]
	case term.Concat:
		all := make([]form, t.Width)
		for ; t.Op == term.Concat; t = t.A {
			copy(all[t.A.Width:], r.bits(t.B))
		}
		copy(all, r.bits(t))
		return all
	}
	if r.forms[t] == nil {
		r.forms[t] = r.derive(t)
	}
	return r.forms[t]
}

func (r *reader) derive(t *term.Term) []form {
	each := func(f func(i int) form) []form {
		all := make([]form, t.Width)
		for i := range all {
			all[i] = f(i)
		}
		return all
	}
	product := func(a, b form) form {
		f, ok := and(a, b)
		r.require(ok, t)
		return f
	}
	switch {
	case t.Op == term.Const:
		return each(func(i int) form { return form{one: t.K>>i&1 == 1} })
	case t.Op == term.Load:
		return each(func(i int) form {
			b := r.m.Slice(t, i&^7, 8)
			if r.loaded[b] == nil {
				r.loaded[b] = r.newByte()
			}
			return r.loaded[b][i%8]
		})
	case t.Op == term.SignExtend:
		a := r.bits(t.A)
		return each(func(i int) form { return a[min(i, len(a)-1)] })
	case t.Op == term.Xor:
		a, b := r.bits(t.A), r.bits(t.B)
		return each(func(i int) form { return r.named(a[i].xor(b[i])) })
	case t.Op == term.And:
		a, b := r.bits(t.A), r.bits(t.B)
		return each(func(i int) form { return product(a[i], b[i]) })
	case t.Op == term.Select:
		bit, set, unset := r.bits(t.A)[0], r.bits(t.B), r.bits(t.C)
		return each(func(i int) form { return product(bit, set[i].xor(unset[i])).xor(unset[i]) })
	case t.Op == term.Call && t.Width == 128:
		return r.step(t)
	}

	var f func(byte) byte
	switch isData := func(t *term.Term) bool { return t.Op != term.Const }; {
	case t.Width != 8 || t.A == nil || t.A.Width > 8:
	case t.Op == term.Min && !isData(t.B):
		f = func(x byte) byte { return min(x, byte(t.B.K)) }
	case t.Op == term.Pick && !slices.ContainsFunc(t.Options, isData):
		f = func(x byte) byte { return byte(t.Options[min(int(x), len(t.Options)-1)].K) } // no index is greater
	case t.Op == term.Call && t.B == nil && t.Func.Apply != nil:
		f = func(x byte) byte { return byte(t.Func.Apply(term.Wide{uint64(x)}, term.Wide{}, term.Wide{})[0]) }
	}
	r.require(f != nil, t)
	y, ok := affine(r.bits(t.A), f)
	if !ok {
		y, ok = lookUp(r.bits(t.A), f)
	}
	r.require(ok, t)
	return y
}

func (r *reader) require(ok bool, t *term.Term) {
	if !ok {
		r.m.Blame(t, "value: a bit is no XOR of functions of the standard's bytes")
	}
}

// step returns the forms of a step of the specification's round.
func (r *reader) step(t *term.Term) (all []form) {
	in := r.bits(t.A)
	if s, ok := substitutions[t.Func]; ok {
		for i := range 16 {
			y, ok := lookUp(r.name(in[8*(s.stride*i%16):][:8]), func(x byte) byte { return s.box[x] })
			r.require(ok, t)
			all = append(all, y...)
		}
		return all
	}
	r.require(matrices[t.Func] != nil, t)
	all = make([]form, 128)
	for i, column := range matrices[t.Func] {
		for j := range all {
			if column[j/64]>>(j%64)&1 == 1 {
				all[j] = all[j].xor(in[i])
			}
		}
	}
	return all
}

// A substitution is SubBytes and ShiftRows, or their inverses: byte i is box of byte stride·i mod 16.
type substitution struct {
	stride int
	box    [256]byte
}

// The steps of a round, taken apart. MixColumns is linear, so it is given by each bit's image.
var (
	substitutions = map[*term.Func]*substitution{term.SubShift: substitutionOf(term.SubShift, 5), term.InvSubShift: substitutionOf(term.InvSubShift, 13)}
	matrices      = map[*term.Func][]term.Wide{term.MixColumns: matrixOf(term.MixColumns), term.InvMixColumns: matrixOf(term.InvMixColumns)}
)

func substitutionOf(f *term.Func, stride int) *substitution {
	s := &substitution{stride: stride}
	for x := range s.box {
		s.box[x] = byte(f.Apply(term.Wide{uint64(x)}, term.Wide{}, term.Wide{})[0])
	}
	return s
}

func matrixOf(f *term.Func) (columns []term.Wide) {
	for i := range 128 {
		var bit term.Wide
		bit[i/64] = 1 << (i % 64)
		columns = append(columns, f.Apply(bit, term.Wide{}, term.Wide{}))
	}
	return columns
}

// same reports whether got is want. It reads want first, which names the inputs of the S-boxes.
func (r *reader) same(got, want *term.Term) bool {
	wanted := r.bits(want)
	return slices.EqualFunc(r.bits(got), wanted, form.equal)
}
