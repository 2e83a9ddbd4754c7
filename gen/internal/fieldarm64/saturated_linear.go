package fieldarm64

import "github.com/ctcrypto/ctcrypto/gen/internal/a64"

func (s *saturated) Add(out, a, b Operand) {
	s.begin()
	t := s.fetch(a.Address(s.f, aPointer), s.N)
	s.fold(out, s.plus(t, s.fetch(b.Address(s.f, bPointer), s.N)))
}

// Sum takes k·a + b for a positive k, and ends in one fold.
func (s *saturated) Sum(out Operand, terms []Term) bool {
	if len(terms) != 2 || terms[0].Coefficient < 2 || terms[1].Coefficient != 1 || s.Narrow() {
		return false
	}
	s.begin()
	t := s.fetch(terms[0].Operand.Address(s.f, aPointer), s.N)
	if k := terms[0].Coefficient; k == 2 {
		t = s.plus(t, t)
	} else {
		t = s.row(t, s.constant(uint64(k)))
	}
	s.fold(out, s.plus(t, s.fetch(terms[1].Operand.Address(s.f, bPointer), s.N)))
	return true
}

// plus adds x to t, and returns t in the form that fold takes.
func (s *saturated) plus(t, x []a64.R) []a64.R {
	s.chain("ADDS", "ADCS", t, x...)
	if len(t) == s.N && !s.Narrow() {
		return append(t, s.carry())
	}
	return t
}

// Sub keeps the difference's top word as its distance u below 2^TopBits, which
// is never negative. Clearing the excess of u adds a multiple of 2^k, for which
// C times as much comes off the bottom. The top word is then from 1 to
// 2^TopBits, and gives up at most a borrow.
func (s *saturated) Sub(out, a, b Operand) {
	s.begin()
	t, y := s.fetch(a.Address(s.f, aPointer), s.N), s.fetch(b.Address(s.f, bPointer), s.N)
	last, limit := s.N-1, s.constant(1<<s.TopBits)
	u := []a64.R{t[last]}
	s.f.Op("SUB", u[0], limit, u[0])
	s.chain("SUBS", "SBCS", t[:last], y...)
	s.f.Op("CINC", a64.CC, u[0], u[0])
	s.chain("ADDS", "ADCS", u, y[last])
	if !s.Narrow() {
		u = append(u, s.carry())
	}

	q := s.excess(u...)
	s.f.Op("SUB", u[0], limit, t[last])
	s.chain("SUBS", "SBCS", t, q)
	s.f.StoreWords(out.Address(s.f, outPointer), t...)
}

// mersenne is the emitter for p = 2^k - 1.
type mersenne struct{ *saturated }

// Half moves the lowest bit to bit k-1 and shifts the others down. The top
// word stays within its bound, as each part is at most 2^(TopBits-1).
func (s mersenne) Half(out, a Operand) {
	s.begin()
	t, odd := s.fetch(a.Address(s.f, aPointer), s.N), s.Take()
	s.f.Op("AND", a64.Imm(1), t[0], odd)
	s.shiftRight(t, t, 1)
	s.f.Op("ADD", odd.LSL(s.TopBits-1), t[s.N-1], t[s.N-1])
	s.f.StoreWords(out.Address(s.f, outPointer), t...)
}
