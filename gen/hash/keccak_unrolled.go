package main

import (
	"bytes"
	"fmt"
)

// goSource collects the lines of a Go file.
type goSource struct{ bytes.Buffer }

func (g *goSource) line(format string, args ...any) { fmt.Fprintf(g, format+"\n", args...) }

// unrolledKeccak returns the Go source of the permutation, with the loops inside a
// round unrolled, which the compiler would not do.
func unrolledKeccak() []byte {
	var g goSource
	g.line("package keccak\n")
	g.line("// roundConstants are those of ι (FIPS 202, section 3.2.5).")
	g.line("var roundConstants = [%d]uint64{", keccakRounds)
	for _, c := range keccakConstants() {
		g.line("%#016x,", c)
	}
	g.line("}\n")

	g.line("// permuteUnrolled takes 1/15 of the reference's instructions (amd64, by callgrind).")
	g.line("// Even rounds go from a to e, and odd ones back.")
	g.line("func permuteUnrolled(a *State) {")
	g.line("var e State")
	g.line("var b0, b1, b2, b3, b4, c0, c1, c2, c3, c4, d0, d1, d2, d3, d4 uint64")
	g.line("for i := 0; i < len(roundConstants)-1; i += 2 {")
	g.round("e", "a", "roundConstants[i]")
	g.line("")
	g.round("a", "e", "roundConstants[i+1]")
	g.line("}\n}")
	return g.Bytes()
}

// round writes one round from the array named in to the one named out.
func (g *goSource) round(out, in, constant string) {
	g.line("// θ: the parity of each column, and what it adds to its neighbours.")
	for x := range 5 {
		g.line("c%[2]d = %[1]s[%[2]d] ^ %[1]s[%[3]d] ^ %[1]s[%[4]d] ^ %[1]s[%[5]d] ^ %[1]s[%[6]d]", in, x, x+5, x+10, x+15, x+20)
	}
	for x := range 5 {
		g.line("d%d = c%d ^ (%s)", x, (x+4)%5, rotated("c", (x+1)%5, 1))
	}
	for y := range 5 {
		g.line("\n// Row %d: ρ and π gather it, and χ mixes it.", y)
		for x := range 5 {
			from := source(x, y)
			g.line("b%d = %s[%d] ^ d%d", x, in, from, from%5)
			if n := int(rotation[from]); n != 0 {
				g.line("b%d = %s", x, rotated("b", x, n))
			}
		}
		for x := range 5 {
			extra := ""
			if lane(x, y) == 0 {
				extra = " ^ " + constant + " // ι"
			}
			g.line("%s[%d] = b%d ^ b%d&^b%d%s", out, lane(x, y), x, (x+2)%5, (x+1)%5, extra)
		}
	}
}

// rotated is a variable rotated left by n. On 32-bit targets bits.RotateLeft64
// would be a call in so large a function, and a goroutine dump would print the
// lane among its arguments.
func rotated(name string, index, n int) string {
	return fmt.Sprintf("%[1]s%[2]d<<%[3]d | %[1]s%[2]d>>%[4]d", name, index, n, 64-n)
}
