// Package bytewise proves the kernels of AES that use no AES instruction.
//
// Each bit gets a form: an XOR of functions of one byte each, which are truth tables of 256
// rows. The bytes are those of the keys and the text, and those that the specification
// gives to its S-boxes. An XOR of forms is a form. An AND or a lookup must have operands
// that all depend on one byte, as those inside an S-box do, and is then computed row by row.
// Bits with the same form are equal, for all keys and data.
package bytewise

import "slices"

// A variable is a byte. Those of the round keys are the least.
type variable int32

// A table has a bit for each value of a byte.
type table [4]uint64

func (a table) xor(b table) table { return table{a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]} }
func (a table) and(b table) table { return table{a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]} }
func (a table) at(row int) bool   { return a[row/64]>>(row%64)&1 == 1 }

var everyRow = table{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}

// bitTables has the tables of a byte's own bits.
var bitTables = func() (tables [8]table) {
	for i := range tables {
		for row := range 256 {
			tables[i][row/64] |= uint64(row>>i&1) << (row % 64)
		}
	}
	return tables
}()

// A part is a function of a byte. It is not constant, and is 0 where the byte is.
type part struct {
	of variable
	table
}

// A form is the XOR of a constant and of parts, which are in the order of their variables.
type form struct {
	parts []part
	one   bool
}

func (a form) equal(b form) bool { return a.one == b.one && slices.Equal(a.parts, b.parts) }

func (a form) xor(b form) form {
	x, y, sum := a.parts, b.parts, form{one: a.one != b.one}
	if len(x) == 0 {
		x, y = y, x
	}
	if len(y) == 0 {
		return form{x, sum.one}
	}
	sum.parts = make([]part, 0, max(len(x), len(y)))
	for len(x) > 0 || len(y) > 0 {
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].of < y[0].of:
			sum.parts, x = append(sum.parts, x[0]), x[1:]
		case len(x) == 0 || y[0].of < x[0].of:
			sum.parts, y = append(sum.parts, y[0]), y[1:]
		default:
			if x[0] != y[0] {
				sum.parts = append(sum.parts, part{x[0].of, x[0].xor(y[0].table)})
			}
			x, y = x[1:], y[1:]
		}
	}
	return sum
}

// function returns the form of a function of one byte.
func function(of variable, t table) (f form) {
	if f.one = t.at(0); f.one {
		t = t.xor(everyRow)
	}
	if t != (table{}) {
		f.parts = []part{{of, t}}
	}
	return f
}

// rows undoes function.
func (a form) rows() (t table) {
	if len(a.parts) > 0 {
		t = a.parts[0].table
	}
	if a.one {
		t = t.xor(everyRow)
	}
	return t
}

// sole returns the byte that some forms depend on, and whether there is no other.
func sole(forms ...form) (of variable, ok bool) {
	of = -1
	for _, f := range forms {
		for _, p := range f.parts {
			if of >= 0 && p.of != of {
				return 0, false
			}
			of = p.of
		}
	}
	return of, true
}

func and(a, b form) (product form, ok bool) {
	if len(a.parts) == 0 {
		a, b = b, a
	}
	if len(b.parts) == 0 {
		if b.one {
			product = a
		}
		return product, true
	}
	of, ok := sole(a, b)
	return function(of, a.rows().and(b.rows())), ok
}

// affine returns the bits of f(x), if f is affine in those bits of x that are not constant.
func affine(x []form, f func(byte) byte) (y []form, ok bool) {
	var fixed, free byte
	for i, bit := range x {
		if len(bit.parts) > 0 {
			free |= 1 << i
		} else if bit.one {
			fixed |= 1 << i
		}
	}
	origin := f(fixed)
	for s := free; s != 0; s = (s - 1) & free {
		if f(fixed|s)^origin != f(fixed|s&(s-1))^f(fixed|s&-s) {
			return nil, false
		}
	}
	y = make([]form, 8)
	for j := range y {
		y[j].one = origin>>j&1 == 1
		for i, bit := range x {
			if free>>i&1 == 1 && (f(fixed|1<<i)^origin)>>j&1 == 1 {
				y[j] = y[j].xor(bit)
			}
		}
	}
	return y, true
}

// lookUp returns the bits of f(x), if x depends on one byte.
func lookUp(x []form, f func(byte) byte) (y []form, ok bool) {
	of, ok := sole(x...)
	var tables [8]table
	// visit is given the rows in which the bits of x below i are those of value.
	var visit func(rows table, i int, value byte)
	visit = func(rows table, i int, value byte) {
		switch {
		case rows == table{}:
		case i < len(x):
			set := rows.and(x[i].rows())
			visit(set, i+1, value|1<<i)
			visit(rows.xor(set), i+1, value)
		default:
			for j, result := 0, f(value); result != 0; j, result = j+1, result>>1 {
				if result&1 == 1 {
					tables[j] = tables[j].xor(rows)
				}
			}
		}
	}
	visit(everyRow, 0, 0)
	for _, t := range tables {
		y = append(y, function(of, t))
	}
	return y, ok
}
