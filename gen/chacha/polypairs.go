package main

import "fmt"

// The 32-bit ports have the vector kernel of polyvector.go with two lanes in
// radix 2^26, so a row is two blocks and q = r^2. There is no scalar step: an odd
// block makes a first row by itself, in the second lane. The bounds are [radix26]'s.

const pairSize = 2 * polyBlockSize

// pairs is that kernel's steps on one port. Those that read the message move
// past what they read.
type pairs interface {
	// loadKey makes a table of r in both lanes.
	loadKey()
	// square makes the table of q^i, for i = 1 and then 2. With q's, the table of r becomes (r^2, r).
	square(i int)
	// forgetSquare ends the use of q^2, and clears what it took of the frame.
	forgetSquare()
	// firstRow sets h to (H + m0, m1), or for one block to (0, H + m0).
	firstRow(blocks int)
	// absorb sets h to h·q + m, or for two rows to h·q^2 + m·q + m'.
	absorb(rows int)
	// sumLanes multiplies h by the table of r, and stores the lanes' sum as H.
	sumLanes()

	comment(text string)
	label(name string)
	jump(when condition, bytes int, label string)
}

// A condition compares the bytes that remain with a number.
type condition int

const (
	always condition = iota
	under
	atLeast
	hasBit
)

// pairKernel emits the kernel's body. From that many rows, q^2 repays its making.
func pairKernel(p pairs, from int) {
	p.comment("r")
	p.loadKey()
	for i, rows := range []int{1, from} {
		// One block needs no q. Otherwise this counts a lone block as a row.
		p.jump(under, max(pairSize, rows*pairSize-polyBlockSize), "first")
		p.comment(fmt.Sprintf("q^%d", i+1))
		p.square(i + 1)
	}

	p.label("first")
	p.jump(hasBit, polyBlockSize, "odd")
	p.firstRow(2)
	p.jump(always, 0, "others")
	p.label("odd")
	p.firstRow(1)

	p.label("others")
	for _, s := range []stride{{2, from}, {1, 2}} {
		loop, done := fmt.Sprint("rows", s.rows), fmt.Sprint("after", s.rows)
		p.jump(under, (s.from-1)*pairSize, done)
		p.label(loop)
		p.absorb(s.rows)
		p.jump(atLeast, s.rows*pairSize, loop)
		if s.rows > 1 {
			p.forgetSquare()
		}
		p.label(done)
	}
	p.comment("H = the sum of h * (r^2, r)")
	p.sumLanes()
}

// joinShift is where limb i starts within word i-1 of a number in radix 2^32.
func joinShift(i int) int { return 26*i - 32*(i-1) }
