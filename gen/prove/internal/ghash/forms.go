package ghash

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/machine"
	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// An atom numbers a bit of a term that is not taken apart. Atom 0 is the constant 1.
type atom int32

// A form is the XOR of some atoms, in order.
type form []atom

// longestForm is far more than a kernel's factors need, and stops a wrong one from taking long.
const longestForm = 64

func (a form) xor(b form) (sum form) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			sum, a = append(sum, a[0]), a[1:]
		case a[0] > b[0]:
			sum, b = append(sum, b[0]), b[1:]
		default:
			a, b = a[1:], b[1:]
		}
	}
	return append(append(sum, a...), b...)
}

// forms gives each bit of a term as a form. That is an identity, so it holds on every path.
type forms struct {
	m      *machine.Machine
	done   map[*term.Term][]form
	source []*term.Term // of each atom
	linear map[[16]*term.Term]bool
}

func newForms(m *machine.Machine) *forms {
	return &forms{m, map[*term.Term][]form{}, []*term.Term{nil}, map[[16]*term.Term]bool{}}
}

func (f *forms) of(t *term.Term) []form {
	bits, ok := f.done[t]
	if !ok {
		bits = f.derive(t)
		f.done[t] = bits
	}
	return bits
}

func (f *forms) derive(t *term.Term) []form {
	switch {
	case t.Op == term.Slice:
		return f.of(t.A)[t.K:][:t.Width]
	case t.Op == term.Concat:
		return slices.Concat(f.of(t.A), f.of(t.B))
	case t.Op == term.Load && t.Width > 8: // Loads that overlap share their bytes.
		return slices.Concat(f.of(f.m.Slice(t, 0, 8)), f.of(f.m.Slice(t, 8, t.Width-8)))
	}
	bits := make([]form, t.Width)
	for i := range bits {
		switch {
		case t.Op == term.Const:
			bits[i] = make(form, t.K>>i&1)
		case t.Op == term.Xor:
			if bits[i] = f.of(t.A)[i].xor(f.of(t.B)[i]); len(bits[i]) > longestForm {
				f.m.Blame(t, "not understood: a factor is the sum of too many bits")
			}
		case t.Op == term.SignExtend:
			bits[i] = f.of(t.A)[min(i, t.A.Width-1)]
		case isMasked(t):
			if t.B.K>>i&1 == 1 {
				bits[i] = f.of(t.A)[i]
			}
		default:
			bits[i], f.source = form{atom(len(f.source))}, append(f.source, t)
		}
	}
	return bits
}

func isMasked(t *term.Term) bool { return t.Op == term.And && t.B.Op == term.Const }

func (f *forms) equal(a, b *term.Term) bool { return slices.EqualFunc(f.of(a), f.of(b), slices.Equal) }

// isLinear reports whether there are 16 options, and each is the XOR of those that the bits
// of its index would pick alone.
func (f *forms) isLinear(options []*term.Term) bool {
	if len(options) != 16 {
		return false
	}
	linear, ok := f.linear[[16]*term.Term(options)]
	if !ok {
		linear = true
		for n, o := range options { // For 0, this says that the option is its own double.
			linear = linear && f.equal(o, f.m.Apply(term.Xor, options[n&-n], options[n&(n-1)]))
		}
		f.linear[[16]*term.Term(options)] = linear
	}
	return linear
}
