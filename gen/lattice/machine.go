package main

// A machine is one kernel being described, for one ring and instruction set.
type machine struct {
	*ring
	isa
	program
	name string

	scalars int // general registers taken
	pool    *table
}

// A scalar is a general register: a pointer, a count or a mask.
type scalar int

func (m *machine) newScalar() scalar {
	m.scalars++
	return scalar(m.scalars - 1)
}

// An operation acts on each lane alone. The minimum is unsigned.
type operation int

const (
	plus operation = iota
	minus
	minimum
	product      // the low half
	highProduct  // (ab + 2^(w-2)) >> (w-1), of signed w-bit lanes
	and          // these three ignore the lanes
	or           //
	xor          //
	left         // by a constant, or by each lane's own count
	right        //
	signedRight  // only by a constant
	shuffleBytes // of the first operand, within each 16 bytes; an index of 128 gives zero
)

// An isa lowers the operations to one instruction set. Its methods append steps
// to the machine's program, but for copy and end, which emit at once.
type isa interface {
	begin(m *machine, signature string)
	end(usedRegisters int)
	size() int // of a vector, in bytes
	registers() int
	copy(from, to int)

	param(name string) scalar // a pointer or an int; a slice has name_base and name_len
	address(t *table, to scalar)
	set(to scalar, c int)
	addScaled(to, index scalar, scale func() int) // to += index·scale
	advance(p scalar, bytes func() int)
	field(to, from scalar, low, bits int) // to = some bits of from
	loadMask(to, p scalar)                // 16 bits
	result(name string, s scalar)
	until(count scalar, body func()) // repeats count times, which is at least one

	load(p scalar, offset func() int, period int) *value // so many bytes, repeated
	shortestPeriod() int
	store(v *value, p scalar, offset int)
	loadPieces(p, stride scalar) *value // 16 bytes at a time, and p advances by stride after each
	storePieces(v *value, p, stride scalar)
	broadcast(param string) *value

	op(o operation, bits int, a, b *value) *value
	shift(o operation, bits int, a *value, count int) *value
	rightCount(count int) int64         // as op wants it
	mulSub(a, b, c *value) *value       // a - bc
	swapPairs(a *value) *value          // of 16-bit lanes
	estimation() (scale int, near bool) // see estimate
	estimate(x *value, w factor) *value // x·w.scaled/2^scale, rounded to the nearest or down
	newSums() sums
	shuffles() []shuffle
	raise(greatest, v *value) // greatest = max(greatest, v)
	resultGreatest(name string, v *value)

	signs(to scalar, v *value)                   // the top bit of each word
	keepWords(out, count, mask scalar, v *value) // stores the chosen words as coefficients at out[count], and adds to count
}

// sums accumulates products in lanes of twice the width.
type sums interface {
	// add takes a·b in each lane of 32 bits. For 16 bits there are two b: even
	// lanes take both of a pair's products with the first, and odd lanes with the second.
	add(a *value, b ...*value)
	// finish returns a function that gives a lane's worth of each sum, from a bit up.
	finish() func(low int) *value
}

// A shuffle moves the words of two vectors: word i of the result is word from[i].
type shuffle struct {
	from     []int
	do, undo func(a, b *value) (c, d *value)
}

// zipOrder interleaves two vectors of that many words, within each block.
func zipOrder(words, block int) (from []int) {
	for half := range 2 {
		for start := 0; start < words; start += block {
			for i := range block / 2 {
				from = append(from, start+half*block/2+i, words+start+half*block/2+i)
			}
		}
	}
	return from
}

func fixed(x int) func() int { return func() int { return x } }

func (m *machine) lanes() int   { return 8 * m.size() / m.bits }
func (m *machine) vectors() int { return n / m.lanes() } // in a polynomial

// repeat describes a loop of a fixed count.
func (m *machine) repeat(times int, body func()) {
	if times == 1 {
		body()
		return
	}
	count := m.newScalar()
	m.set(count, times)
	m.until(count, body)
}

// loadVector loads vector i after p, whose lanes lie in [lo, hi].
func (m *machine) loadVector(p scalar, i int, lo, hi int64) *value {
	return m.bound(m.load(p, fixed(i*m.size()), m.size()), lo, hi)
}

// each calls body for every vector of some polynomials, with its number after the
// pointers, which it advances.
func (m *machine) each(body func(i int), pointers ...scalar) {
	const unrolled = 2
	m.repeat(m.vectors()/unrolled, func() {
		for i := range unrolled {
			body(i)
		}
		for _, p := range pointers {
			m.advance(p, fixed(unrolled*m.size()))
		}
	})
}

// apply sets each lane of out to f of that lane of in, which is at most hi.
func (m *machine) apply(hi int64, f func(x *value) *value) {
	out, in := m.param("out"), m.param("in")
	m.each(func(i int) { m.store(f(m.loadVector(in, i, 0, hi)), out, i*m.size()) }, out, in)
}

// These act on lanes of a coefficient's width.
func (m *machine) mul(a, b *value) *value        { return m.op(product, m.bits, a, b) }
func (m *machine) mask(a *value, c int64) *value { return m.op(and, m.bits, a, m.constant(c)) }
func (m *machine) shl(a *value, k int) *value    { return m.shift(left, m.bits, a, k) }
func (m *machine) shr(a *value, k int) *value    { return m.shift(right, m.bits, a, k) }
func (m *machine) min(a, b *value) *value        { return m.op(minimum, m.bits, a, b) }

func (m *machine) add(a, b *value) *value {
	return m.bound(m.op(plus, m.bits, a, b), a.lo+b.lo, a.hi+b.hi)
}

func (m *machine) sub(a, b *value) *value {
	return m.bound(m.op(minus, m.bits, a, b), a.lo-b.hi, a.hi-b.lo)
}
