package main

import (
	"encoding/binary"

	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
)

// sha1ARM emits the kernel for Armv8's SHA-1 instructions, each of which runs
// a group's four rounds. They take e in the lowest lane of a register.
func sha1ARM(f *a64.File) {
	const (
		h, p, blocks, table a64.R = 0, 1, 2, 3

		startABCD, startE, abcd, sum a64.V = 0, 1, 2, 3
	)
	var (
		// Four rounds turn a into the next e. These take turns to hold it.
		saved     = [2]a64.V{4, 5}
		ring      = [4]a64.V{8, 9, 10, 11}
		k         = [4]a64.V{12, 13, 14, 15}
		functions = [4]string{"SHA1C", "SHA1P", "SHA1M", "SHA1P"}
	)
	group := func(g int) a64.Vector { return ring[g%len(ring)].S4() }
	block, done := f.NewLabel("block"), f.NewLabel("done")

	f.Op("MOVD", f.Param("p_len"), blocks)
	f.Op("LSR", a64.Imm(6), blocks)
	f.Op("CBZ", blocks, done)
	f.Op("MOVD", f.Param("h"), h)
	f.Op("MOVD", f.Param("p_base"), p)
	f.Op("FMOVQ", h.At(0), abcd.F())
	f.Op("FMOVS", h.At(16), startE.F())
	var lanes []byte
	for i := range 4 * len(k) {
		lanes = binary.LittleEndian.AppendUint32(lanes, sha1Constants[i/4])
	}
	f.Op("MOVD", f.Const("k", lanes), table)
	f.Op("VLD1", table.At(0), a64.List(k[0].S4(), k[1].S4(), k[2].S4(), k[3].S4()))

	f.Place(block)
	f.Op("VLD1.P", p.At(sha1BlockSize), a64.List(group(0), group(1), group(2), group(3)))
	for _, w := range ring {
		f.Op("VREV32", w.B16(), w.B16())
	}
	e := startE
	for g := range groups {
		f.Op("VADD", k[g/perStage].S4(), group(g), sum.S4())
		// SHA1H shares a pipe with the rounds. On a copy, it does not delay them.
		old := saved[g%2]
		if g == 0 {
			old = startABCD
		}
		f.Op("VMOV", abcd.B16(), old.B16())
		f.Op(functions[g/perStage], sum.S4(), e, abcd)
		e = saved[g%2]
		f.Op("SHA1H", old, e)
		if g+len(ring) < groups { // group g+4 replaces group g
			f.Op("SHA1SU0", group(g+2), group(g+1), group(g))
			f.Op("SHA1SU1", group(g+3), group(g))
		}
	}
	f.Op("VADD", startABCD.S4(), abcd.S4(), abcd.S4())
	f.Op("VADD", e.S4(), startE.S4(), startE.S4())
	f.Op("SUB", a64.Imm(1), blocks)
	f.Op("CBNZ", blocks, block)

	f.Op("FMOVQ", abcd.F(), h.At(0))
	f.Op("FMOVS", startE.F(), h.At(16))
	f.Place(done)
	f.Ret()
}
