package residue

import (
	"math/rand/v2"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

// Barrett products with sloppy constants lie on both sides of being right. None may be
// proved that is wrong for some input, and every value must be within its range.
func TestAgainstEveryInput(t *testing.T) {
	const q, trials = 3329, 300
	rng := rand.New(rand.NewPCG(1, 2))
	proved, wrong := 0, 0
	for trial := range trials {
		var b term.Builder
		c := func(k int64) *term.Term { return b.Const(16, uint64(k)) }
		limit, w := 1+rng.Int64N(40000), rng.Int64N(q)-q/2
		in := b.Input(16, uint64(limit))
		x := b.Apply(term.Sub, in, c(rng.Int64N(3)*q))
		estimate := b.RoundedProduct(x, c(w<<15/q+rng.Int64N(5)-2))
		r := b.Apply(term.Sub, b.Apply(term.Mul, x, c(w)), b.Apply(term.Mul, estimate, c(q)))
		out := b.Apply(term.Min, r, b.Apply(term.Add, r, c(q)))

		inputs := make([]uint64, limit)
		for i := range inputs {
			inputs[i] = uint64(i)
		}
		evaluate := func(t *term.Term) []uint64 {
			program, _ := term.Compile(t, nil)
			return program.Evaluator(len(inputs))(inputs)
		}
		right := true
		for i, got := range evaluate(out) {
			right = right && int64(got) == int64(i)*(w+q)%q
		}
		if !right {
			wrong++
		}
		p := New(q)
		if p.Reduced(out, []Product{{C: w, X: in}}) != nil {
			continue
		}
		if proved++; !right || p.Reduced(out, []Product{{C: w + 1, X: in}}) == nil {
			t.Fatalf("trial %d: a wrong product is proved", trial)
		}
		s := p.value(r).span()
		for _, word := range evaluate(r) {
			if got := int64(int16(word)); got < s.lo.Int64() || got > s.hi.Int64() {
				t.Fatalf("trial %d: %d is outside [%d, %d]", trial, got, s.lo, s.hi)
			}
		}
	}
	if proved < trials/10 || wrong < trials/10 {
		t.Errorf("%d are proved and %d wrong, which tests too little", proved, wrong)
	}
}
