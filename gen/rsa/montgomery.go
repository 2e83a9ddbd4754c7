package main

import "fmt"

// width is the number of words on a side of a block, and in the window.
//
// The window is the part of a running sum that is still being added to, and is
// in registers. A row of products retires its lowest word and reuses that
// register for a new highest one, so a block leaves the registers in order.
const width = 8

// A pointer is a register that holds a parameter of the blocks, which they
// leave unchanged.
type pointer int

const (
	rows    pointer = iota // one multiplier for each row
	columns                // what each row multiplies
	sum                    // where retired words go
)

// A block is a subroutine that moves the window up by eight words.
type block string

const (
	// window:sum = window + rows·columns
	mulBlock block = "mulBlock"
	// window:sum = window + rows·columns + sum
	addMulBlock block = "addMulBlock"
	// window:sum = window + the products rows[i]·columns[j] with i < j, where
	// rows and columns are the same words
	triangleBlock block = "triangleBlock"
	// window:0 = window + rows·columns, which defines rows. The word after rows
	// is -1/columns mod 2^64.
	quotientBlock block = "quotientBlock"
)

var blocks = []block{mulBlock, addMulBlock, triangleBlock, quotientBlock}

// A layout places all that a kernel stores in its parameter t, which the caller
// can wipe: 2n words of product, a strip's quotient, m0inv, and the reduction's
// carry.
type layout struct {
	n     int // words in the modulus
	sumAt int // the word of t that sum points to
}

func (l *layout) quotient() int { return 2 * l.n }
func (l *layout) inverse() int  { return l.quotient() + width }
func (l *layout) carry() int    { return l.inverse() + 1 }

// moveSum aims sum at t[to].
func (l *layout) moveSum(m machine, to int) {
	if to != l.sumAt {
		m.offset(sum, sum, to-l.sumAt)
		l.sumAt = to
	}
}

// A machine emits the steps of a kernel for one architecture.
type machine interface {
	// begin starts the function, aims sum at t, and stores m0inv there.
	begin(name, signature string)
	comment(text string)
	call(b block)
	Ret()

	// point aims p at word i of a parameter.
	point(p pointer, parameter string, i int)
	// offset aims p at i words past from.
	offset(p, from pointer, i int)

	clearWindow()
	loadWindow(at int)  // from t[at:]
	storeWindow(at int) // to t[at:]

	// addSquares doubles the product in t, and adds the square of each of the n
	// words at rows. It leaves t[:8] in the window, and perhaps only there.
	addSquares()
	// addToWindow adds t[at:], and the saved carry if asked. It leaves the carry
	// out in a register, for saveCarry or subtractModulus.
	addToWindow(at int, withCarry bool)
	saveCarry()
	// subtractModulus sets the words at rows to the upper half of t, less those
	// at columns unless that is negative. The top of t is in the window.
	subtractModulus()
}

// A montgomery emits one kernel. A product is built in strips: eight rows
// across all columns, with the window sliding along.
type montgomery struct {
	machine
	*layout
}

// montgomeryKernels emits both kernels at each size.
func montgomeryKernels(newMachine func(*layout) machine) {
	for _, n := range sizes {
		for _, emit := range []func(montgomery){montgomery.mul, montgomery.square} {
			l := &layout{n: n}
			emit(montgomery{newMachine(l), l})
		}
	}
}

func (k montgomery) declare(name, numbers string) {
	k.begin(fmt.Sprint(name, k.n), fmt.Sprintf("func(%s *[%d]uint, t *[%d]uint, m0inv uint)", numbers, k.n, k.carry()+1))
}

// strip runs the block first at t[at:], and then rest on each further block of
// the count columns.
func (k montgomery) strip(first, rest block, at, count int) {
	k.moveSum(k, at)
	k.call(first)
	for j := width; j < count; j += width {
		k.offset(columns, columns, width)
		k.moveSum(k, at+j)
		k.call(rest)
	}
}

// productStrip adds a strip to t[at:], of which count words are set unless at
// is 0, and sets eight more.
func (k montgomery) productStrip(first block, at, count int) {
	if at == 0 {
		k.clearWindow()
		k.strip(first, mulBlock, at, count)
	} else {
		k.loadWindow(at)
		k.strip(first, addMulBlock, at, count)
	}
	k.storeWindow(at + count)
}

func (k montgomery) mul() {
	k.declare("montMul", "z, x, y, m")
	for i := 0; i < k.n; i += width {
		k.comment(fmt.Sprintf("t += x[%d:%d] * y", i, i+width))
		k.point(rows, "x", i)
		k.point(columns, "y", 0)
		k.productStrip(mulBlock, i, k.n)
	}
	k.loadWindow(0)
	k.reduce()
}

func (k montgomery) square() {
	k.declare("montSquare", "z, x, m")
	for i := 0; i < k.n; i += width {
		k.comment(fmt.Sprintf("t += x[%d:%d] * the words of x above each", i, i+width))
		k.point(rows, "x", i)
		k.offset(columns, rows, 0)
		k.productStrip(triangleBlock, 2*i, k.n-i)
	}
	k.comment("t = 2t + the square of each word")
	k.point(rows, "x", 0)
	k.addSquares()
	k.reduce()
}

// reduce ends a kernel with z = t/2^64n mod m. The window holds t[:8].
func (k montgomery) reduce() {
	n := k.n
	k.offset(rows, sum, k.quotient()-k.sumAt)
	for i := 0; i < n; i += width {
		k.comment(fmt.Sprintf("t += q * m, clearing t[%d:%d]", i, i+width))
		if i > 0 {
			k.saveCarry()
			k.storeWindow(i + n - width)
			k.loadWindow(i)
		}
		k.point(columns, "m", 0)
		k.strip(quotientBlock, addMulBlock, i, n)
		k.addToWindow(i+n, i > 0)
	}
	k.comment("z = t - m, or t if that borrows")
	k.point(columns, "m", 0)
	k.point(rows, "z", 0)
	k.subtractModulus()
	k.Ret()
}
