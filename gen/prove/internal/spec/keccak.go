package spec

import "github.com/ctcrypto/ctcrypto/gen/prove/internal/term"

// Keccak returns Keccak-p[1600, 24] of 25 lanes, of which lane (x, y) is number x + 5y
// (FIPS 202, section 3). It shows each lane to seen after θ, and after each round.
func Keccak(b *term.Builder, lanes []*term.Term, seen func(*term.Term)) []*term.Term {
	s, a, register := shaWords{b}, [25]*term.Term(lanes), uint64(1)
	at := func(x, y int) int { return x%5 + 5*(y%5) }
	for range 24 {
		var c [5]*term.Term // θ
		for x := range c {
			c[x] = s.xor(a[x], a[x+5], a[x+10], a[x+15], a[x+20])
		}
		for x := range 5 {
			d := s.xor(c[(x+4)%5], s.RotateRight(c[(x+1)%5], -1))
			for y := range 5 {
				a[at(x, y)] = s.xor(a[at(x, y)], d)
				seen(a[at(x, y)])
			}
		}

		for t, x, y := 0, 1, 0; t < 24; t, x, y = t+1, y, (2*x+3*y)%5 { // ρ
			a[at(x, y)] = s.RotateRight(a[at(x, y)], -(t+1)*(t+2)/2)
		}

		var p [25]*term.Term // π
		for i := range p {
			x, y := i%5, i/5
			p[i] = a[at(x+3*y, x)]
		}

		for i := range a { // χ
			x, y := i%5, i/5
			a[i] = s.xor(p[i], s.and(s.Not(p[at(x+1, y)]), p[at(x+2, y)]))
		}

		var rc uint64 // ι, with the register of algorithm 5
		for j := range 7 {
			rc |= register & 1 << (1<<j - 1)
			if register <<= 1; register>>8 == 1 {
				register ^= 1<<8 | 1<<6 | 1<<5 | 1<<4 | 1
			}
		}
		a[0] = s.xor(a[0], s.Const(64, rc))
		for _, lane := range a {
			seen(lane)
		}
	}
	return a[:]
}
