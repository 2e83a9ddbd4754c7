package main

import (
	"bytes"
	"fmt"
)

// unrolled writes the kernel in Go, for one block that is counted already.
// As in the scalar one, the third row of the
// working vector and the message stay in memory, which leaves the compiler enough
// registers for the rest.
func (b blake2) unrolled(w *bytes.Buffer) {
	bits := 8 * b.word
	line := func(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }
	rotate := func(v int, with string, by int) {
		line("v%d ^= %s\nv%[1]d = v%[1]d>>%[3]d | v%[1]d<<%[4]d", v, with, by, bits-by)
	}
	line("\n//go:noinline\nfunc %sUnrolled(_ ct.NoDump, s *[10]uint%d, m *[16]uint%[2]d, last uint%[2]d) {", b.name, bits)
	line("var t uint%d", bits)
	line("v0, v1, v2, v3, v4, v5, v6, v7 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]")
	line("c := [4]uint%d{%#x, %#x, %#x, %#x}", bits, b.iv(0), b.iv(1), b.iv(2), b.iv(3))
	line("v12, v13, v14, v15 := %#x^s[8], %#x^s[9], %#x^last, uint%d(%#x)", b.iv(4), b.iv(5), b.iv(6), bits, b.iv(7))
	for n, layer := range b.layers() {
		line("\n// %s", layerName(n))
		for _, g := range layer {
			for half, by := range b.rotations {
				line("v%d = v%[1]d + m[%d] + v%d", g.a, g.message[half]/b.word, g.b)
				rotate(g.d, fmt.Sprint("v", g.a), by[0])
				if half == 0 {
					line("t = c[%d] + v%d", g.c-8, g.d)
				} else {
					line("t += v%d\nc[%d] = t", g.d, g.c-8)
				}
				rotate(g.b, "t", by[1])
			}
		}
	}
	for i := range 4 {
		line("s[%d] ^= v%[1]d ^ c[%[1]d]\ns[%d] ^= v%[2]d ^ v%d", i, 4+i, 12+i)
	}
	line("}")
}
