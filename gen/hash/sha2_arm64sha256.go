package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
)

// SHA-256's registers. Its rounds also use V6 and V7, and leave V8 to V15 free.
var (
	state256     = vectors(0, 2) // abcd and efgh
	message256   = vectors(2, 4)
	constants256 = vectors(16, 16)
)

// begin256 starts a function, with K in its registers.
func (f arm) begin256(name, signature string) {
	f.Func(name, backend.SHA256.Needs(backend.ARMCrypto), signature)
	f.pointAtConstants(sha256)
	f.LoadVectors(rTable.At(0), constants256...)
}

// rounds256 emits the 64 rounds, four at a time, without the final addition.
// It destroys the message.
func (f arm) rounds256() {
	const sum, oldABCD a64.V = 6, 7
	abcd, efgh := state256[0], state256[1]
	w := func(i int) a64.Vector { return message256[i%4].S4() }
	for i, k := range constants256 {
		f.Op("VADD", k.S4(), w(i), sum.S4())
		f.Op("VMOV", abcd.B16(), oldABCD.B16())
		f.Op("SHA256H", sum.S4(), efgh, abcd)
		f.Op("SHA256H2", sum.S4(), oldABCD, efgh)
		if i+4 < len(constants256) {
			f.Op("SHA256SU0", w(i+1), w(i))
			f.Op("SHA256SU1", w(i+3), w(i+2), w(i))
		}
	}
}

func (f arm) blocks256(name string) {
	f.begin256(name, sha256.signature())
	f.blocks(sha256, state256, vectors(8, 2), message256, f.rounds256)
}

// pbkdf2 is [pbkdf2Kernel] for arm64.
func (f arm) pbkdf2(name string) {
	f.begin256(name, pbkdf2Signature)
	at := func(param string, base a64.R) a64.Mem {
		f.Op("MOVD", f.Param(param), base)
		return base.At(0)
	}
	inner, outer, sum := vectors(8, 2), vectors(10, 2), vectors(12, 2)
	digest, padding := message256[:2], message256[2:]
	f.LoadVectors(at("inner", rHash), inner...)
	f.LoadVectors(at("outer", rHash), outer...)
	total, block := at("total", rHash), at("block", rInput)
	f.LoadVectors(total, sum...)
	f.LoadVectors(block, digest...)
	f.Op("MOVD", f.Param("n"), rLeft)

	iteration := f.NewLabel("iteration")
	f.Place(iteration)
	for _, keyed := range [][]a64.V{inner, outer} {
		f.LoadVectors(block.Plus(32), padding...)
		f.move(keyed, state256)
		f.rounds256()
		f.add(sha256, keyed, state256, digest)
	}
	for i, v := range sum {
		f.Op("VEOR", digest[i].B16(), v.B16(), v.B16())
	}
	f.Op("SUB", a64.Imm(1), rLeft)
	f.Op("CBNZ", rLeft, iteration)

	f.StoreVectors(total, sum...)
	f.StoreVectors(block, digest...)
	f.Ret()
}
