package poly1305

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/factor"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/modpoly"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// numbers gives each shape its exact value, as an unsigned integer. The factor machine
// needs one number to be one value, however its bits were moved about.
type numbers struct {
	*factor.Machine
	values  map[*term.Term]*factor.Value
	bytes   []*factor.Value // of the message
	moved   map[*term.Term][]bit
	strings map[string]*factor.Value // by their bits
	sums    map[[3]*term.Term]*factor.Value
}

// A bit is one of a value's, or else the constant index.
type bit struct {
	of    *factor.Value
	index int
}

var zeroBit, oneBit = bit{nil, 0}, bit{nil, 1}

func newNumbers(m *factor.Machine) *numbers {
	return &numbers{
		Machine: m, values: map[*term.Term]*factor.Value{}, moved: map[*term.Term][]bit{},
		strings: map[string]*factor.Value{}, sums: map[[3]*term.Term]*factor.Value{},
	}
}

func pow2(k int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(k)) }

// addBytes appends a little-endian number to the message.
func (n *numbers) addBytes(count int, value modpoly.Poly) {
	var shifts []int
	for i := range count {
		shifts = append(shifts, 8*i)
	}
	n.bytes = append(n.bytes, n.Input(layout(shifts, slices.Repeat([]uint64{0xff}, count)...), value)...)
}

func (n *numbers) at(t *term.Term) { n.At(strconv.Itoa(t.Line)) }

// movesBits reports whether t only selects and places the bits of its operands.
func movesBits(t *term.Term) bool {
	return slices.Contains([]term.Op{term.Const, term.Load, term.Slice, term.Concat, term.And, term.Or, term.Xor}, t.Op)
}

func (n *numbers) value(t *term.Term) *factor.Value {
	v := n.values[t]
	switch {
	case v != nil:
		return v
	case movesBits(t):
		bits := n.bits(t)
		n.at(t)
		v = n.join(bits)
	case t.Op == term.Add || t.Op == term.AddCarry:
		sum := n.sum(t)
		n.at(t)
		v = n.Fit(sum, t.Width, "a sum whose carry is lost")
	case t.Op == term.Carry:
		sum := n.sum(t)
		n.at(t)
		v, _ = n.Split(sum, t.A.Width)
	case t.Op == term.Mul || t.Op == term.Product:
		x, y := n.value(t.A), n.value(t.B)
		n.at(t)
		_, v = n.Split(n.Mul(x, y), t.Width)
	default:
		n.at(t)
		n.Fail("not understood: this operation on the accumulator")
	}
	n.values[t] = v
	return v
}

// sum returns the sum of t's operands, which a word and its carry must share.
func (n *numbers) sum(t *term.Term) *factor.Value {
	key := [3]*term.Term{t.A, t.B, t.C}
	if t.A.ID > t.B.ID {
		key[0], key[1] = t.B, t.A
	}
	if t.C != nil && t.C.Is(0) {
		key[2] = nil
	}
	if n.sums[key] == nil {
		v := n.Add(n.value(t.A), n.value(t.B))
		if key[2] != nil {
			v = n.Add(v, n.value(t.C))
		}
		n.sums[key] = v
	}
	return n.sums[key]
}

// bitsOf returns the low bits of a value. Those above its range are zero.
func bitsOf(v *factor.Value, width int) []bit {
	bits := make([]bit, width)
	_, hi := v.Range()
	for i := range min(width, hi.BitLen()) {
		bits[i] = bit{v, i}
	}
	return bits
}

func (n *numbers) bits(t *term.Term) []bit {
	bits := n.moved[t]
	switch {
	case bits != nil:
		return bits
	case !movesBits(t):
		bits = bitsOf(n.value(t), t.Width)
	case t.Op == term.Const:
		for i := range t.Width {
			bits = append(bits, bit{nil, int(t.K >> i & 1)})
		}
	case t.Op == term.Load:
		for _, v := range n.bytes[t.A.K:][:t.Width/8] {
			bits = append(bits, bitsOf(v, 8)...)
		}
	case t.Op == term.Slice:
		bits = n.bits(t.A)[t.K:][:t.Width]
	case t.Op == term.Concat:
		bits = slices.Concat(n.bits(t.A), n.bits(t.B))
	default:
		bits = slices.Clone(n.bits(t.A))
		for i, y := range n.bits(t.B) {
			bits[i] = n.combine(t, bits[i], y)
		}
	}
	n.moved[t] = bits
	return bits
}

// combine applies t's And, Or or Xor to two bits, of which one must be constant.
func (n *numbers) combine(t *term.Term, x, y bit) bit {
	if x.of == nil {
		x, y = y, x
	}
	switch {
	case t.Op == term.And && y == zeroBit, t.Op == term.Or && y == oneBit:
		return y
	case t.Op == term.And && y == oneBit, t.Op != term.And && y == zeroBit:
		return x
	case x == zeroBit: // and y is one
		return y
	}
	n.at(t)
	n.Fail("not understood: a bitwise operation on two numbers that may overlap")
	return x
}

// join returns the number that has some bits.
func (n *numbers) join(bits []bit) *factor.Value {
	type run struct {
		bit
		width, shift int
	}
	var runs []run
	low := max(0, slices.IndexFunc(bits, func(b bit) bool { return b != zeroBit }))
	for i, b := range bits[low:] {
		if i > 0 && b.of != nil && bits[low+i-1] == (bit{b.of, b.index - 1}) {
			runs[len(runs)-1].width++
		} else if b != zeroBit {
			runs = append(runs, run{b, 1, i})
		}
	}
	key := ""
	for _, r := range runs {
		key += fmt.Sprintf("%p %d %d %d,", r.of, r.index, r.width, r.shift)
	}
	if n.strings[key] == nil {
		sum := n.Int(new(big.Int))
		for _, r := range runs {
			v := n.Int(big.NewInt(1))
			if r.of != nil {
				v, _ = n.Split(r.of, r.index)
				_, v = n.Split(v, r.width)
			}
			sum = n.Add(sum, n.Scale(v, pow2(r.shift)))
		}
		n.strings[key] = sum
	}
	return n.Scale(n.strings[key], pow2(low))
}
