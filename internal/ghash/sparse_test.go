package ghash

import (
	"math/rand/v2"
	"testing"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

func productByBits(a, b uint64) (p wide) {
	for i := range 64 {
		if b>>i&1 == 1 {
			p = p.xor(wide{a << i, a >> (64 - i)})
		}
	}
	return p
}

// TestDot runs the multiplications of both word sizes, whatever the machine's.
func TestDot(t *testing.T) {
	t.Run("64", func(t *testing.T) { testDot(t, (*factor64).set, dot64) })
	t.Run("32", func(t *testing.T) { testDot(t, (*factor32).set, dot32) })
}

func testDot[F factor32 | factor64](t *testing.T, set func(*F, ct.NoDump, uint64), dot func([]uint64, []F) wide) {
	check := func(a, b []uint64) {
		t.Helper()
		var want wide
		factors := make([]F, len(b))
		for i := range a {
			want = want.xor(productByBits(a[i], b[i]))
			set(&factors[i], ct.NoDump{}, b[i])
		}
		if got := dot(a, factors); got != want {
			t.Fatalf("%x times %x: got %x, want %x", a, b, got, want)
		}
	}
	// Without overflow the product is bilinear, so single bits decide it.
	for i := range 64 * 64 {
		check([]uint64{1 << (i / 64)}, []uint64{1 << (i % 64)})
	}
	// Full sparse words, in every combination, give the largest counters.
	for i := range uint64(16 * 16) {
		check([]uint64{i / 16 * sparse}, []uint64{i % 16 * sparse})
	}
	rng := rand.New(rand.NewPCG(3, 4))
	for trial := range 2000 {
		var a, b []uint64
		for range trial % (stride + 1) {
			a, b = append(a, edgeWord(rng)), append(b, edgeWord(rng))
		}
		check(a, b)
	}
}

// edgeWord favours words with full or nearly full classes, which bring the
// counters of the integer products closest to overflow.
func edgeWord(rng *rand.Rand) uint64 {
	switch rng.IntN(5) {
	case 0:
		return ^uint64(0)
	case 1:
		return 0x1111111111111111 * rng.Uint64N(16)
	case 2:
		return 0x1111111111111111*rng.Uint64N(16) ^ 1<<rng.IntN(64)
	}
	return rng.Uint64()
}
