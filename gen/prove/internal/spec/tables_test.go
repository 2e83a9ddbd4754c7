package spec

import (
	"math/big"
	"testing"

	"github.com/ctcrypto/ctcrypto/gen/prove/internal/term"
)

func TestTables(t *testing.T) {
	b := new(term.Builder)
	var squares []*term.Term
	for i := range uint64(1024) {
		squares = append(squares, b.Const(32, i*i))
	}
	x, seven := b.Const(32, 0x04030201), b.Const(64, 7)
	scan := func(digit uint64) *term.Term {
		word, _ := Scan(b, seven, b.Const(64, digit), b.Const(64, 3))
		return word
	}
	for i, c := range []struct {
		got  *term.Term
		want uint64
	}{
		{HC(b, squares[:512], x), 1 + 259*259},
		{HC(b, squares, x), 1 + 258*258 + 515*515 + 772*772},
		{Blowfish(b, squares, x)[2], 14 * 14},
		{scan(0), 0}, {scan(1), 7}, {scan(3), 7}, {scan(4), 0},
	} {
		if !c.got.Is(c.want) {
			t.Errorf("case %d: got %d, want %d", i, c.got.K, c.want)
		}
	}
}

func TestEdwardsEntry(t *testing.T) {
	b, entries := new(term.Builder), make([][]*term.Term, 3)
	for i := range uint64(36) {
		entries[i/12] = append(entries[i/12], b.Const(64, (i+1)*0x9e3779b97f4a7c15>>1))
	}
	number := func(words []*term.Term, radix int) *big.Int {
		sum := new(big.Int)
		for i, w := range words {
			sum.Add(sum, new(big.Int).Lsh(new(big.Int).SetUint64(w.K), uint(radix*i)))
		}
		return sum
	}
	e, prime := entries[2], new(big.Int).Sub(new(big.Int).Lsh(big.NewInt(1), 255), big.NewInt(19))
	x, y, z := number(e[:4], 64), number(e[4:8], 64), number(e[8:], 64)
	for digit, want := range map[int8][3]*big.Int{2: {x, y, z}, -2: {y, x, prime.Sub(prime, z)}} {
		limbs, exists := EdwardsEntry(b, entries, b.Const(8, uint64(digit)))
		for i := range want {
			if got := number(limbs[i][:], 51); !exists.Is(1) || got.Cmp(want[i]) != 0 {
				t.Errorf("digit %d, coordinate %d: got %x, want %x", digit, i, got, want[i])
			}
		}
	}
}
