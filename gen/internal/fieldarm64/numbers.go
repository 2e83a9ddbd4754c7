package fieldarm64

import (
	"slices"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/gen/internal/fuse"
)

// numbers emits arithmetic on integers. Each is a slice of registers, lowest
// word first.
type numbers struct {
	f                *a64.File
	productWords     int // that the product of two elements needs
	fuse.Pool[a64.R]     // in the current operation
}

func (s *numbers) begin() { s.Pool = slices.Clone(a64.General[bPointer+1:]) }

// fetch returns n words of memory in new registers.
func (s *numbers) fetch(from a64.Mem, n int) []a64.R {
	words := s.TakeN(n)
	s.f.LoadWords(from, words...)
	return words
}

func (s *numbers) constant(w uint64) a64.R {
	r := s.Take()
	s.f.Op("MOVD", a64.Word(w), r)
	return r
}

// chain applies ADDS and ADCS, or SUBS and SBCS, to t and x, which may be shorter.
func (s *numbers) chain(first, rest string, t []a64.R, x ...a64.R) {
	for i, w := range t {
		source := a64.ZR
		if i < len(x) {
			source = x[i]
		}
		s.f.Op(first, source, w, w)
		first = rest
	}
}

// carry returns the carry flag in a new register.
func (s *numbers) carry() a64.R {
	r := s.Take()
	s.f.Op("ADC", a64.ZR, a64.ZR, r)
	return r
}

// row returns x·m, which is one word longer than x.
func (s *numbers) row(x []a64.R, m a64.R) []a64.R {
	t, lo, add := s.TakeN(len(x)+1), s.Take(), "ADDS"
	s.f.Op("MUL", x[0], m, t[0])
	s.f.Op("UMULH", x[0], m, t[1])
	for i := 1; i < len(x); i++ {
		s.f.Op("MUL", x[i], m, lo)
		s.f.Op("UMULH", x[i], m, t[i+1])
		s.f.Op(add, lo, t[i], t[i])
		add = "ADCS"
	}
	s.f.Op("ADC", a64.ZR, t[len(x)], t[len(x)])
	s.ReuseLast(lo)
	return t
}

// addRow adds x·m to the last len(x) words of t: the low halves in one chain,
// and the high halves in another. t grows by a word unless it is a whole product.
func (s *numbers) addRow(t, x []a64.R, m a64.R) []a64.R {
	at, half := len(t)-len(x), s.Take()
	halves := func(mul string, to []a64.R) {
		add := "ADDS"
		for i, w := range to {
			s.f.Op(mul, x[i], m, half)
			s.f.Op(add, half, w, w)
			add = "ADCS"
		}
	}
	halves("MUL", t[at:])
	if len(t) < s.productWords {
		t = append(t, s.carry())
	}
	halves("UMULH", t[at+1:])
	s.ReuseLast(half)
	return t
}

// product returns x times as many words at y. It releases x.
func (s *numbers) product(x []a64.R, y a64.Mem) []a64.R {
	// The lowest words wait in the frame, if the product does not fit beside x,
	// a multiplier and a half.
	spilled := max(0, s.productWords+2-len(s.Pool))
	frame := s.f.Local(8 * spilled)
	var t []a64.R
	for i := range x {
		m := s.fetch(y.Plus(8*i), 1)[0]
		if i == 0 {
			t = s.row(x, m)
		} else {
			t = s.addRow(t, x, m)
		}
		s.ReuseLast(m)
		if i < spilled {
			s.f.Op("MOVD", t[i], frame.Plus(8*i))
			s.ReuseLast(t[i])
		}
	}
	s.ReuseLast(x...)
	copy(t, s.fetch(frame, spilled))
	return t
}

// square doubles the products of different words, and adds the words' squares.
// It reads each word a second time for that, so that the product fits in registers.
func (s *numbers) square(from a64.Mem, n int) []a64.R {
	x := s.fetch(from, n)
	t := append(s.TakeN(1), s.row(x[1:], x[0])...)
	for i := 1; i < n-1; i++ {
		s.ReuseLast(x[i-1])
		t = s.addRow(t, x[i+1:], x[i])
	}
	s.ReuseLast(x[n-2:]...)
	s.chain("ADDS", "ADCS", t[1:], t[1:]...)
	if len(t) < s.productWords {
		t = append(t, s.carry())
	}

	word, half, add := s.Take(), s.Take(), "ADDS"
	for i, w := range t {
		if i%2 == 0 {
			s.f.Op("MOVD", from.Plus(4*i), word)
		}
		if i == 0 {
			s.f.Op("MUL", word, word, w)
			continue
		}
		s.f.Op([]string{"MUL", "UMULH"}[i%2], word, word, half)
		s.f.Op(add, half, w, w)
		add = "ADCS"
	}
	s.ReuseLast(word, half)
	return t
}

// shiftRight sets z to x >> n, from the lowest word up.
func (s *numbers) shiftRight(z, x []a64.R, n int) {
	last := len(x) - 1
	for i := range last {
		s.f.Op("EXTR", a64.Imm(n), x[i], x[i+1], z[i])
	}
	s.f.Op("LSR", a64.Imm(n), x[last], z[last])
}
