package main

import (
	"fmt"
	"math/big"
	"math/bits"
	"slices"
	"strings"
)

// chain returns statements that set v to x1^e. It suits exponents made of a
// few runs of ones, the longest first. It builds that run by doubling, where
// xN is x1^(2^N - 1), and covers the others with the runs met on the way.
func chain(e *big.Int) string {
	var code strings.Builder
	rest := e.Text(2)
	first := leading(rest, "1")
	runs := []int{1}
	join := func(high, low int) {
		fmt.Fprintf(&code, "x%d := new(Element).shift(x%d, %d)\n", high+low, high, low)
		fmt.Fprintf(&code, "x%[1]d.Multiply(x%[1]d, x%d)\n", high+low, low)
		runs = append(runs, high+low)
	}
	for i := bits.Len(uint(first)) - 2; i >= 0; i-- {
		half := first >> (i + 1)
		join(half, half)
		if first>>i&1 == 1 {
			join(2*half, 1)
		}
	}
	slices.Reverse(runs)

	fmt.Fprintf(&code, "t := *x%d\n", first)
	for rest = rest[first:]; rest != ""; {
		zeros := leading(rest, "0")
		if zeros == len(rest) {
			fmt.Fprintf(&code, "t.shift(&t, %d)\n", zeros)
			break
		}
		ones := leading(rest[zeros:], "1")
		run := runs[slices.IndexFunc(runs, func(n int) bool { return n <= ones })]
		fmt.Fprintf(&code, "t.shift(&t, %d).Multiply(&t, x%d)\n", zeros+run, run)
		rest = rest[zeros+run:]
	}
	return code.String() + "*v = t"
}

// leading counts the copies of digit with which s starts.
func leading(s, digit string) int { return len(s) - len(strings.TrimLeft(s, digit)) }
