package main

import (
	"bytes"
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/output"
)

// byteModulus is x^8 in AES's field (FIPS 197, section 4.2).
const byteModulus = 0x1b

// writeFixslice writes MixColumns and its inverse for each of the four
// phases of fixsliced AES. They differ only in constants, but the compiler
// does not specialise a function this large for its arguments.
func writeFixslice() {
	var e emitter
	e.line("package fixslice")
	for phase := range 4 {
		e.forward(phase)
	}
	for phase := range 4 {
		e.inverse(phase)
	}
	output.WriteGo("aesct/internal/fixslice/mixcolumns.go", e.Bytes())
}

type emitter struct{ bytes.Buffer }

func (e *emitter) line(format string, args ...any) {
	fmt.Fprintf(e, format+"\n", args...)
}

// below returns the expression that brings to each byte of plane x the byte
// that is some rows further down its column. Each row is stored phase columns
// to the right of the one above.
func below(x string, rows, phase int) string {
	if cols := rows * phase % 4; cols != 0 {
		return fmt.Sprintf("fetch(%s, %d, %d)", x, rows, cols)
	}
	return fmt.Sprintf("rotate(%s, %d*rowBits)", x, rows)
}

// times returns the terms, each after a ^, of plane i of x^n times the value
// whose planes are named v0 to v7.
func times(v string, n, i int) (terms string) {
	for j := range 8 {
		product := byte(1) << j
		for range n {
			product = product<<1 ^ product>>7*byteModulus
		}
		if product>>i&1 == 1 {
			terms += fmt.Sprintf(" ^ %s%d", v, j)
		}
	}
	return terms
}

// forward emits MixColumns and AddRoundKey. Write D for a step down a column.
// MixColumns is x + (x+1)D + D^2 + D^3, so with b = Da and c = a + b it takes
// a to b + xc + D^2 c.
func (e *emitter) forward(phase int) {
	e.line("\n// mixAndAddKey%d is MixColumns and then AddRoundKey, in phase %[1]d.", phase)
	e.line("func (s *state) mixAndAddKey%d(key *state) {", phase)
	column := func(i int) {
		e.line("b%d := %s", i, below(fmt.Sprintf("s[%d]", i), 1, phase))
		e.line("c%d := s[%[1]d] ^ b%[1]d", i)
	}
	column(7) // Multiplying by x carries plane 7 into the first planes.
	for i := range 8 {
		if i != 7 {
			column(i)
		}
		e.line("s[%d] = key[%[1]d] ^ b%[1]d%s ^ %s", i, times("c", 1, i), below(fmt.Sprint("c", i), 2, phase))
	}
	e.line("}")
}

// inverse emits the inverse of forward. As D^4 = 1, InvMixColumns is
// MixColumns after 1 + x^2 (1 + D^2).
func (e *emitter) inverse(phase int) {
	e.line("\n// addKeyAndUnmix%d is the inverse of mixAndAddKey%[1]d.", phase)
	e.line("func (s *state) addKeyAndUnmix%d(key *state) {", phase)
	column := func(i int) {
		e.line("a%d := s[%[1]d] ^ key[%[1]d]", i)
		e.line("d%d := a%[1]d ^ %s", i, below(fmt.Sprint("a", i), 2, phase))
	}
	column(6) // Multiplying by x^2 carries planes 6 and 7 into the first planes.
	column(7)
	for i := range 8 {
		if i < 6 {
			column(i)
		}
		e.line("s[%d] = a%[1]d%s", i, times("d", 2, i))
	}
	e.line("s.mixAndAddKey%d(&state{})", phase)
	e.line("}")
}
