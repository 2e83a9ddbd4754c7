// Package radix52 proves RSA's kernels for AVX-512 IFMA.
//
// A vector has one or two numbers of n limbs, interleaved, and zeros after them. With R = 2^52n,
// each number of a product's vectors is held to this. If
//
//	k·m = -1 modulo 2^52, k < 2^52, and scaled = (k·m + 1)/2^52,
//	m and scaled are below R/2^16, and x and y are below R/2^14,
//
// with limbs below 2^52, then there is a q from 0 to 2R - 1 with
//
//	z·R = x·y + q·m,
//
// and z has the bounds of x.
package radix52

import (
	"cmp"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Claims says what the kernels compute.
var Claims = []machine.Claim{claim("mulIFMA", multiply), claim("squareIFMA", square), claim("lookupIFMA", lookUp)}

func claim(name string, hooks func(*machine.Machine)) machine.Claim {
	return machine.Claim{
		Functions: `rsa/internal/bignum/radix52\.` + name, Family: "radix52",
		Prove: func(k *machine.Kernel) error { return k.Prove(hooks) },
	}
}

const (
	limbBits   = 52
	limbMask   = 1<<limbBits - 1
	factorTop  = limbBits - 14 // the bits in the top limb of x, y and z
	modulusTop = limbBits - 16
	maxLanes   = 80
	entries    = 32 // of a table
)

// A ring is the moduli of one call.
type ring struct {
	*machine.Machine
	lanes, ways              int
	modulus, scaled, inverse []*term.Term
}

func newRing(m *machine.Machine) *ring {
	r := &ring{Machine: m, lanes: int(m.Known(m.Count("lanes"))), ways: int(m.Known(m.Count("ways")))}
	r.modulus, r.scaled = r.pass("m", modulusTop), r.pass("scaled", modulusTop)
	for way := range r.ways {
		r.inverse = append(r.inverse, m.Slice(m.Word(m.Array("inverse").Original(m.Number(int64(8*way)), 8)), 0, limbBits))
	}
	return r
}

// limbs returns the unknown limbs of vector i of a row.
func (r *ring) limbs(row *term.Func, i *term.Term, topBits int) (limbs []*term.Term) {
	for lane := range r.lanes {
		width := limbBits
		if lane >= r.lanes-r.ways {
			width = topBits
		}
		offset := r.Plus(r.Apply(term.Mul, i, r.Number(8*maxLanes)), int64(8*lane))
		limbs = append(limbs, r.Slice(r.Load(row, offset, 8), 0, width))
	}
	return limbs
}

// vector lays limbs out in memory.
func (r *ring) vector(limbs []*term.Term) (words []*term.Term) {
	for _, limb := range limbs {
		words = append(words, r.ZeroExtend(limb, 64))
	}
	return append(words, r.Lanes(r.Zeros(8*(maxLanes-r.lanes)), 8)...)
}

// pass fills a parameter, and returns its limbs.
func (r *ring) pass(name string, topBits int) []*term.Term {
	a := array(r.Machine, name, 1)
	limbs := r.limbs(&a.Func, r.Number(0), topBits)
	a.Initial = machine.Join(r.vector(limbs)...)
	return limbs
}

// array returns a parameter, which must have so many vectors.
func array(m *machine.Machine, name string, vectors int64) *machine.Array {
	if m.Array(name).Size() != m.Number(8*maxLanes*vectors) {
		m.Refuse("the Go declaration has no %s of the claim's size", name)
	}
	return m.Array(name)
}

// result returns the lanes of z that share a register with a limb. The others must be as they were.
func result(m *machine.Machine) []*term.Term {
	z, used := m.Array("z"), int(m.Known(m.Count("lanes"))+7)&^7
	lanes := m.Lanes(z.Contents(0, 8*maxLanes), 8)
	for i := used; i < maxLanes; i++ {
		if lanes[i] != m.Word(z.Original(m.Number(int64(8*i)), 8)) {
			m.Blame(lanes[i], "value: lane %d of z is not in use, and is changed", i)
		}
	}
	return lanes[:used]
}

func multiply(m *machine.Machine) {
	r := newRing(m)
	x, y := r.pass("x", factorTop), r.pass("y", factorTop)
	array(m, "z", 1)
	m.AtReturn = func() { r.product(result(m), x, y) }
}

// square proves that z goes through times products, each of the last result with itself.
// Vector i of z's row names the result of i of them.
func square(m *machine.Machine) {
	r := newRing(m)
	r.pass("z", factorTop)
	row, done := &m.Array("z").Func, m.Ghost(m.Number(0))
	m.AtLoop = func(string) {
		z, x := result(m), r.limbs(row, m.Get(done), factorTop)
		if z[0] == m.ZeroExtend(x[0], 64) {
			return // it has its name already
		}
		r.product(z, x, x)
		m.Replace(done, m.Plus(m.Get(done), 1))
		names := map[*term.Term]*term.Term{}
		for i, name := range r.vector(r.limbs(row, m.Get(done), factorTop))[:len(z)] {
			names[z[i]] = name
		}
		m.ReplaceAll(func(t *term.Term) *term.Term { return cmp.Or(names[t], t) })
	}
	m.AtReturn = func() {
		if m.Known(m.Apply(term.Sub, m.Count("times"), m.Get(done))) != 1 {
			m.Refuse("value: the number of products is not times")
		}
		x := r.limbs(row, m.Get(done), factorTop)
		r.product(result(m), x, x)
	}
}

// lookUp proves that the even lanes of z are those of entry index0, and the odd ones those
// of entry index1, if both are in the table.
func lookUp(m *machine.Machine) {
	table := array(m, "table", entries)
	array(m, "z", 1)
	m.AtReturn = func() {
		z := result(m)
		for way, name := range []string{"index0", "index1"} {
			for entry := range int64(entries) {
				given := replacer(m, map[*term.Term]*term.Term{m.Argument(name): m.Number(entry)})
				for i := way; i < len(z); i += 2 {
					if given(z[i]) != m.Word(table.Original(m.Number(8*(maxLanes*entry+int64(i))), 8)) {
						m.Blame(z[i], "value: lane %d of z is not that of entry %d", i, entry)
					}
				}
			}
		}
	}
}

// replacer returns a function that remakes a term with some of its parts replaced.
func replacer(m *machine.Machine, by map[*term.Term]*term.Term) (replace func(*term.Term) *term.Term) {
	return func(t *term.Term) *term.Term {
		if by[t] == nil {
			by[t] = m.Remake(t, replace)
		}
		return by[t]
	}
}
