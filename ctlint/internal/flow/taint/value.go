// Package taint has the abstract values of the analysis: sets of atoms, each of which
// is a secret, a reference to a cell of memory, or a symbol for what a caller supplies.
package taint

import "slices"

// An Atom is one thing that a value may be or hold: a kind, a mask, and the
// number of a cell or of a source.
type Atom uint32

// A Kind says what an atom stands for.
type Kind uint32

// The kinds. References come before data, and so do their atoms in a Value.
const (
	Input   Kind = iota // whatever the caller has in the cell
	Pointer             // the address of the cell; slices, maps and channels too
	Fields              // a struct whose fields are those of the cell
	Func                // a function; the cell has its name and what it captured
	Box                 // an interface value; the cell has its type and contents
	Opaque              // a function or interface value from code that was not analysed
	Bits                // data computed from what the caller has in the cell, pointers not followed
	Secret              // data computed from a source
)

// A Mask on a reference hides the secrets behind it from those who read through it.
type Mask uint32

// The masks, which may be combined.
const (
	Declassified Mask = 1 << iota // by a directive, or as the output of a trusted function
	MarkedPublic                  // marked public, so that writing a secret through it is a finding
	Guessed                       // it stands for merged memory, so only declared secrets pass through it

	Hiding = Declassified | MarkedPublic // these let no secret through
)

// A Class says how a secret has to be treated. It takes the mask's place in an atom.
type Class = Mask

// The classes.
const (
	Marked     Class = iota // by a directive
	Assumed                 // secret only in a strict package: its inputs, and random bytes from anywhere
	Credential              // leaks only by being compared
	Known                   // a key that only the table of package known speaks of
)

// A Filter keeps out classes of secret. On the bits of an input it takes the mask's place.
type Filter = Mask

// The filters.
const (
	NoKeys Filter = 1 << iota // of class Known
	NoCredentials
	DeclaredOnly = NoKeys | NoCredentials
)

// MaskBits is the width of a Mask.
const MaskBits = 3

const idBits = 26

// MakeAtom packs the three parts of an atom.
func MakeAtom(k Kind, mask Mask, id int) Atom {
	return Atom(k)<<(idBits+MaskBits) | Atom(mask)<<idBits | Atom(id)
}

// Kind returns what a stands for.
func (a Atom) Kind() Kind { return Kind(a >> (idBits + MaskBits)) }

// Mask returns the mask of a reference, or the class of a secret.
func (a Atom) Mask() Mask { return Mask(a>>idBits) & (1<<MaskBits - 1) }

// ID returns the number of the cell or the source.
func (a Atom) ID() int { return int(a & (1<<idBits - 1)) }

// IsTaint reports whether a is data, as opposed to a reference.
func (a Atom) IsTaint() bool { return a.Kind() >= Bits }

// HasCell reports whether the id of a is that of a cell.
func (a Atom) HasCell() bool { return a.Kind() != Secret && a.Kind() != Opaque }

// Subsumes reports whether b adds nothing to a. One secret of each class is
// enough to make a finding, so a value keeps only the oldest.
func (a Atom) Subsumes(b Atom) bool {
	return a == b || a.Kind() == Secret && a>>idBits == b>>idBits && a < b
}

// A Value is a sorted set of atoms. It is never modified. The empty value is public.
type Value []Atom

// Unknown is a reference that comes from code which was not analysed.
var Unknown = Value{MakeAtom(Opaque, 0, 0)}

// ValueOf makes a value of atoms in any order, reusing their storage.
func ValueOf(atoms []Atom) Value {
	slices.Sort(atoms)
	out := atoms[:0]
	for _, a := range atoms {
		if len(out) == 0 || !out[len(out)-1].Subsumes(a) {
			out = append(out, a)
		}
	}
	return out
}

// Covers reports whether w adds nothing to v.
func (v Value) Covers(w Value) bool {
	i := 0
	for _, b := range w {
		for i < len(v) && v[i] < b && !v[i].Subsumes(b) {
			i++
		}
		if i == len(v) || !v[i].Subsumes(b) {
			return false
		}
	}
	return true
}

// Union returns all that v or w may be.
func (v Value) Union(w Value) Value {
	switch {
	case v.Covers(w):
		return v
	case w.Covers(v):
		return w
	}
	out := make(Value, 0, len(v)+len(w))
	for len(v)+len(w) > 0 {
		if len(v) == 0 || len(w) > 0 && w[0] < v[0] {
			v, w = w, v
		}
		if len(out) == 0 || !out[len(out)-1].Subsumes(v[0]) {
			out = append(out, v[0])
		}
		v = v[1:]
	}
	return out
}

// A Union forms the union of many values, faster than Value.Union would one by one.
// The zero value is empty.
type Union struct {
	first Value
	more  []Atom
}

// Add takes in v.
func (u *Union) Add(v Value) {
	if len(u.first) == 0 {
		u.first = v
	} else if len(u.first) > 4*len(v)+8 || !u.first.Covers(v) {
		u.more = append(u.more, v...)
	}
}

// Value returns the union of all that was added.
func (u *Union) Value() Value { return u.first.Union(ValueOf(u.more)) }

// Taints returns the data in v, without its references.
func (v Value) Taints() Value {
	i := len(v)
	for i > 0 && v[i-1].IsTaint() {
		i--
	}
	return v[i:]
}

// Filtered returns the data in v that passes a filter.
func (v Value) Filtered(f Filter) Value {
	if f == 0 {
		return v.Taints()
	}
	var out []Atom
	for _, a := range v.Taints() {
		switch {
		case a.Kind() == Bits:
			out = append(out, a|MakeAtom(0, f, 0))
		case a.Mask() == Known && f&NoKeys != 0, a.Mask() == Credential && f&NoCredentials != 0:
		default:
			out = append(out, a)
		}
	}
	return ValueOf(out)
}

// DeclaredPart returns the data in v without the secrets that no directive speaks of.
func (v Value) DeclaredPart() Value { return v.Filtered(DeclaredOnly) }

// Refers reports whether v is more than data.
func (v Value) Refers() bool { return len(v) > 0 && !v[0].IsTaint() }

// Masked returns v as seen through a mask: without its data, and with the mask on its references.
func (v Value) Masked(mask Mask) Value {
	if mask == 0 {
		return v
	}
	var out []Atom
	for _, a := range v {
		if !a.IsTaint() {
			out = append(out, a|MakeAtom(0, mask, 0))
		}
	}
	if mask&Hiding == 0 {
		out = append(out, v.DeclaredPart()...)
	}
	return ValueOf(out)
}

// Has reports whether v has an atom of the kind.
func (v Value) Has(k Kind) bool {
	return slices.ContainsFunc(v, func(a Atom) bool { return a.Kind() == k })
}
