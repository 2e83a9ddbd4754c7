package limbgo

import "fmt"

// columns writes a product of long numbers, column by column, on words of the
// target's size. The numbers are in an array t, and the column in s0, s1 and s2.
// The modulus is a variable, so gen/prove does not read this code.
type columns struct {
	*Source
	fence int // a spare word of t
}

// product adds t[i]·t[j] to the column. The compiler inlines next to nothing in
// so long a function, so the steps are spelt out.
func (c columns) product(i, j int) {
	c.Line("hi, lo = bits.Mul(t[%d], t[%d])", i, j)
	c.add("lo", "hi", "0")
}

func (c columns) add(lo, mid, hi string) {
	c.Line("s0, c = bits.Add(s0, %s, 0)", lo)
	c.carry(mid, hi)
}

func (c columns) carry(mid, hi string) {
	c.Line("s1, c = bits.Add(s1, %s, c)", mid)
	c.Line("s2, _ = bits.Add(s2, %s, c)", hi)
}

// dot adds a[i]·b[k-i] for from ≤ i < to. After every second product comes a
// store that nothing reads, for the reason that park gives.
func (c columns) dot(a, b, k, from, to int) {
	for i := from; i < to; i++ {
		c.product(a+i, b+k-i)
		if (i-from)%2 == 1 || i == to-1 {
			c.Line("t[%d] = s2", c.fence)
		}
	}
}

// DefineColumns adds a Montgomery multiplication or squaring of n words. Its
// parameters must include inverse, which is -1/m, and t, of at least 4n+1 words.
func (s *Source) DefineColumns(name, params string, n int, square bool) {
	x, y, m, q := 0, n, 2*n, 3*n
	c, factor := columns{s, 4 * n}, "y"
	if square {
		factor = "x"
	}
	s.Comment(fmt.Sprintf("%s sets t[:%d] to (x·%s + qm)/R and returns the bit above. It finds x at t[%d], y at t[%d] and m at t[%d], and puts q at t[%d].",
		name, n, factor, x, y, m, q))
	s.Line("func %s(%s) uint {", name, params)
	s.Line("var s0, s1, s2, hi, lo, c uint")
	for k := range 2*n - 1 {
		s.Comment(fmt.Sprintf("Column %d.", k))
		from := max(k-n+1, 0)
		if square {
			if half := (k + 1) / 2; from < half {
				s.Line("carry%[1]dLo, carry%[1]dHi := s0, s1", k)
				s.Line("s0, s1 = 0, 0")
				c.dot(x, x, k, from, half)
				c.add("s0", "s1", "s2")
				c.add(fmt.Sprintf("carry%dLo", k), fmt.Sprintf("carry%dHi", k), "0")
			}
			if k%2 == 0 {
				c.product(x+k/2, x+k/2)
			}
		} else {
			c.dot(x, y, k, from, min(k+1, n))
		}
		c.dot(q, m, k, from, min(k, n))
		if k < n {
			s.Line("t[%d] = s0 * inverse", q+k)
			s.Line("hi, lo = bits.Mul(t[%d], t[%d])", q+k, m)
			s.Line("_, c = bits.Add(s0, lo, 0) // the sum is zero")
			c.carry("hi", "0")
		} else {
			s.Line("t[%d] = s0", x+k-n)
		}
		if k < 2*n-2 {
			s.Line("s0, s1, s2 = s1, s2, 0")
		}
	}
	s.Line("t[%d] = s1", x+n-1)
	s.Line("return s2\n}")
}
