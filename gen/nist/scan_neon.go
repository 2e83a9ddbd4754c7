package main

import (
	"fmt"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// neonWidest is the most vectors that one pass down the table gathers.
const neonWidest = 14

// A neon is the arm64 kernel being emitted. Its registers are used as amd64's are.
type neon struct {
	*a64.File
	out, first, last, stride, left, entry, edge a64.R
	tail                                        a64.R // entry + edge
	count, mask, one, digit                     a64.V
}

// neonKernel is [scanKernel] for arm64.
func neonKernel(f *a64.File) {
	const bytes = 16
	k := neon{f, 0, 1, 2, 3, 4, 5, 6, 7, 28, 29, 30, 31}
	k.Func("selectNEON", backend.TableScan.Needs(backend.NEON), scanSignature)
	k.Op("MOVD", k.Param("out_base"), k.out)
	k.Op("MOVD", k.Param("out_len"), k.stride)
	k.Op("MOVD", k.Param("table_base"), k.first)
	k.Op("MOVD", k.Param("table_len"), k.last)
	k.Op("SUB", k.stride, k.last)
	k.Op("ADD", k.last.LSL(3), k.first, k.last)
	k.Op("LSL", a64.Imm(3), k.stride)
	k.Op("MOVD", k.stride, k.left)
	k.Op("MOVD", k.Param("digit"), k.entry)
	k.Op("VDUP", k.entry, k.digit.S4())
	k.Op("MOVD", a64.Imm(1), k.entry)
	k.Op("VDUP", k.entry, k.one.S4())

	columns := k.NewLabel("columns")
	lastPass := func(n int) a64.Label { return a64.Label(fmt.Sprint("last", n)) }
	k.Place(columns)
	k.Op("SUB", a64.Imm(bytes), k.left, k.edge)
	for n := 1; n <= neonWidest; n++ {
		k.Op("CMP", a64.Imm(n*bytes), k.left)
		k.Op("BLE", lastPass(n))
	}
	k.Op("MOVD", a64.Imm((neonWidest-1)*bytes), k.edge)
	k.pass(neonWidest)
	step := a64.Imm(neonWidest * bytes)
	k.Op("ADD", step, k.out)
	k.Op("ADD", step, k.first)
	k.Op("ADD", step, k.last)
	k.Op("SUB", step, k.left)
	k.Op("B", columns)

	for n := 1; n <= neonWidest; n++ {
		k.Place(lastPass(n))
		k.pass(n)
		k.Ret()
	}
}

// pass gathers n vectors from every entry into V0 onwards, and stores them.
func (k neon) pass(n int) {
	loaded := func(i int) a64.V { return a64.V(neonWidest + i) }
	zero := func(v a64.V) { k.Op("VMOVI", a64.Imm(0), v.B16()) }
	zero(k.count)
	for i := range n {
		zero(a64.V(i))
	}
	k.Op("MOVD", k.first, k.entry)

	loop := k.NewLabel("entries")
	k.Place(loop)
	k.Op("ADD", k.edge, k.entry, k.tail)
	for i := 0; i < n-1; i += 2 {
		if i+1 < n-1 {
			k.Op("FLDPQ", k.entry.At(16*i), a64.Pair(loaded(i).F(), loaded(i+1).F()))
		} else {
			k.Op("FMOVQ", k.entry.At(16*i), loaded(i).F())
		}
	}
	k.Op("FMOVQ", k.tail.At(0), loaded(n-1).F())
	k.Op("VADD", k.one.S4(), k.count.S4(), k.count.S4())
	k.Op("VCMEQ", k.digit.S4(), k.count.S4(), k.mask.S4())
	for i := range n {
		k.Op("VBIT", k.mask.B16(), loaded(i).B16(), a64.V(i).B16())
	}
	k.Op("ADD", k.stride, k.entry)
	k.Op("CMP", k.last, k.entry)
	k.Op("BLS", loop)

	for i := range n - 1 {
		k.Op("FMOVQ", a64.V(i).F(), k.out.At(16*i))
	}
	k.Op("ADD", k.edge, k.out, k.tail)
	k.Op("FMOVQ", a64.V(n-1).F(), k.tail.At(0))
}
