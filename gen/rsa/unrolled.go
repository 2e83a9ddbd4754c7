package main

import (
	"bytes"
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

const unrolledLimbs = 16

// Where the numbers are in the scratch space.
const (
	atX = iota * unrolledLimbs
	atY
	atM
	atQ
	atFence
)

type file struct{ bytes.Buffer }

func (f *file) line(format string, args ...any) { fmt.Fprintf(f, format+"\n", args...) }

// product adds t[i]·t[j] to the column s0, s1, s2. The compiler inlines next to
// nothing in so long a function, so the steps are spelt out.
func (f *file) product(i, j int) {
	f.line("hi, lo = bits.Mul(t[%d], t[%d])", i, j)
	f.add("lo", "hi", "0")
}

func (f *file) add(lo, mid, hi string) {
	f.line("s0, c = bits.Add(s0, %s, 0)", lo)
	f.carry(mid, hi)
}

func (f *file) carry(mid, hi string) {
	f.line("s1, c = bits.Add(s1, %s, c)", mid)
	f.line("s2, _ = bits.Add(s2, %s, c)", hi)
}

// dot adds a[i]·b[k-i] for from ≤ i < to. After every second product comes a
// store that nothing reads, and that no load may pass: without it the compiler
// would load and multiply far ahead, and run out of registers.
func (f *file) dot(a, b, k, from, to int) {
	for i := from; i < to; i++ {
		f.product(a+i, b+k-i)
		if (i-from)%2 == 1 || i == to-1 {
			f.line("t[%d] = s2", atFence)
		}
	}
}

func (f *file) function(name, factor string, square bool) {
	f.line("\n// %s sets t[:%d] to (x·%s + qm)/R and returns the bit above. It finds x at", name, unrolledLimbs, factor)
	f.line("// t[%d], y at t[%d] and m at t[%d], and puts q at t[%d].", atX, atY, atM, atQ)
	f.line("func %s(_ ct.NoDump, inverse uint, t *scratch) uint {", name)
	f.line("var s0, s1, s2, hi, lo, c uint")
	for k := range 2*unrolledLimbs - 1 {
		f.line("\n// Column %d.", k)
		from := max(k-unrolledLimbs+1, 0)
		if square {
			if half := (k + 1) / 2; from < half {
				f.line("carry%[1]dLo, carry%[1]dHi := s0, s1", k)
				f.line("s0, s1 = 0, 0")
				f.dot(atX, atX, k, from, half)
				f.add("s0", "s1", "s2")
				f.add(fmt.Sprintf("carry%dLo", k), fmt.Sprintf("carry%dHi", k), "0")
			}
			if k%2 == 0 {
				f.product(atX+k/2, atX+k/2)
			}
		} else {
			f.dot(atX, atY, k, from, min(k+1, unrolledLimbs))
		}
		f.dot(atQ, atM, k, from, min(k, unrolledLimbs))
		if k < unrolledLimbs {
			f.line("t[%d] = s0 * inverse", atQ+k)
			f.line("hi, lo = bits.Mul(t[%d], t[%d])", atQ+k, atM)
			f.line("_, c = bits.Add(s0, lo, 0) // the sum is zero")
			f.carry("hi", "0")
		} else {
			f.line("t[%d] = s0", atX+k-unrolledLimbs)
		}
		if k < 2*unrolledLimbs-2 {
			f.line("s0, s1, s2 = s1, s2, 0")
		}
	}
	f.line("t[%d] = s1", atX+unrolledLimbs-1)
	f.line("return s2\n}")
}

// writeUnrolled unrolls Montgomery multiplication and squaring in Go
// for 16 limbs, the halves of a 2,048-bit key. Columns are
// short at that size, so the loops in columns.go cost as much as the products.
func writeUnrolled() {
	var f file
	f.line("package bignum\n\nimport (\n%q\n\n%q\n)", "math/bits", "github.com/ctcrypto/ctcrypto/internal/ct")
	f.line("\nconst unrolledLimbs = %d", unrolledLimbs)
	f.function("mulUnrolled", "y", false)
	f.function("squareUnrolled", "x", true)
	output.WriteGo("rsa/internal/bignum/unrolled.go", f.Bytes())
}
