package main

import "github.com/ctcrypto/ctcrypto/gen/internal/a64"

var armChaCha = &armCipher{
	cipher:     chacha,
	loadInput:  (*armKernel).loadChaCha,
	vectorLine: func(k *armKernel, l line, quads []vQuad) { chachaVectorLine(k, l, quads, temporaries) },
	scalarLine: func(k *armKernel, l line, q [4]a64.R) {
		k.Op("ADDW", q[l.y], q[l.x])
		k.Op("EORW", q[l.x], q[l.target])
		k.Op("RORW", a64.Imm(32-l.bits), q[l.target])
	},
	shuffles: true,
	shapes:   []shape{{0, 0, 1}, {0, 2, 1}, {4, 0, 1}, {4, 2, 2}},
}

var armSalsa = &armCipher{
	cipher:     salsa,
	loadInput:  (*armKernel).loadSalsa,
	vectorLine: (*armKernel).salsaLine,
	scalarLine: func(k *armKernel, l line, q [4]a64.R) {
		k.Op("ADDW", q[l.x], q[l.y], rTemp)
		k.Op("EORW", rTemp.ROR(32-l.bits), q[l.target], q[l.target])
	},
	shapes: []shape{{0, 0, 1}, {0, 0, 2}, {4, 0, 2}},
}

// salsaLine rotates each sum into the register that ChaCha gives to rotate8.
func (k *armKernel) salsaLine(l line, quads []vQuad) {
	for i, q := range quads {
		k.add(q[l.x], q[l.y], temporaries[i])
	}
	for i, q := range quads {
		k.rotate(l.bits, temporaries[i], rotate8)
		k.xor(rotate8, q[l.target], q[l.target])
	}
}

func (k *armKernel) add(x, y, to a64.V) { k.Op("VADD", x.S4(), y.S4(), to.S4()) }
func (k *armKernel) xor(x, y, to a64.V) { k.Op("VEOR", x.B16(), y.B16(), to.B16()) }

func (k *armKernel) turn(words int, x a64.V) {
	k.Op("VEXT", a64.Imm(4*words), x.B16(), x.B16(), x.B16())
}

func (k *armKernel) rotate(bits int, from, to a64.V) {
	switch bits {
	case 8:
		k.Op("VTBL", rotate8.B16(), a64.List(from.B16()), to.B16())
	case 16:
		k.Op("VREV32", from.H8(), to.H8())
	default:
		k.Op("VSHL", a64.Imm(bits), from.S4(), to.S4())
		k.Op("VSRI", a64.Imm(32-bits), from.S4(), to.S4())
	}
}

func (k *armKernel) loadChaCha() {
	k.Comment("The input: constants, key, counter and nonce.")
	k.loadConst("sigma", []byte(sigma), inputRows[a])
	k.Op("MOVD", k.Param("key"), rTemp)
	k.Op("FLDPQ", rTemp.At(0), a64.Pair(inputRows[b].F(), inputRows[c].F()))
	k.Op("MOVD", k.Param("nonce"), rTemp)
	k.Op("VLD1R.P", rTemp.At(4), a64.List(inputRows[d].S4()))
	k.Op("VLD1", rTemp.At(0), inputRows[d].D(1))
	k.Op("MOVWU", k.Param("counter"), rCounter)
}

// loadSalsa makes the layout that the amd64 function of that name shows.
func (k *armKernel) loadSalsa() {
	k.Comment("The input: key, nonce and counter, around the constants.")
	low, high, constants := temporaries[0], temporaries[1], temporaries[2]
	k.Op("MOVD", k.Param("key"), rTemp)
	k.Op("FLDPQ", rTemp.At(0), a64.Pair(low.F(), high.F()))
	for i := range 2 {
		k.Op("VEXT", a64.Imm(12), low.B16(), low.B16(), inputRows[a+i].B16())
		k.Op("VEXT", a64.Imm(4), high.B16(), high.B16(), inputRows[c+i].B16())
	}
	k.Op("MOVD", k.Param("nonce"), rTemp)
	k.Op("VLD1", rTemp.At(0), inputRows[b].D(1))
	k.Op("MOVD", k.Param("counter"), rCounter)
	k.Op("VMOV", rCounter, inputRows[c].D(0))
	k.loadConst("sigma", []byte(sigma), constants)
	for i, row := range inputRows {
		k.Op("VMOV", constants.S(i), row.S(i))
	}
}
