package main

import (
	"github.com/ctcrypto/ctcrypto/gen/internal/a64"
	"github.com/ctcrypto/ctcrypto/internal/backend"
	core "github.com/ctcrypto/ctcrypto/internal/poly"
)

// The AEAD has no scalar blocks: Poly1305 takes their registers, and these.
const (
	rCursor, rPending = a64.R(6), a64.R(7) // the bytes that Poly1305 has yet to absorb
	rOpen             = a64.R(8)
	rKeying           = a64.R(9)  // 64 until block 0 has keyed Poly1305, then 0
	rSpan             = a64.R(10) // the bytes of text in this batch
	rS0, rS1          = a64.R(11), a64.R(12)
)

// An armMAC is Poly1305 inside a kernel.
type armMAC struct {
	armScalar
	k *armKernel
}

// armAEAD is aeadKernel for arm64.
func armAEAD(f *a64.File) {
	m := armMAC{armScalar: newARMScalar(f, a64.General[13:])}
	if m.T[0] != 16 || m.T[1] != 17 {
		panic("a call may overwrite R16 and R17, so they must be temporaries")
	}
	m.definePadded()

	f.Func("stitchedNEON", backend.ChaCha20Poly1305.Needs(backend.NEON), aeadSignature)
	k := armChaCha.newKernel(f)
	m.k = k
	next, hashed, finish := k.NewLabel("batch"), k.NewLabel("hashed"), k.NewLabel("finish")
	k.loadText()
	k.Op("MOVBU", k.Param("open"), rOpen)
	k.Op("MOVD", a64.ZR, rPending)
	k.Op("MOVD", rSrc, rCursor)
	k.Op("MOVD", a64.Imm(blockSize), rKeying)
	k.Op("CBZ", rCounter, next)
	k.Op("MOVD", a64.ZR, rKeying)
	k.Op("MOVD", k.Param("mac"), rTemp)
	m.Load(rTemp)

	k.Place(next)
	k.Op("ADD", rKeying, rLeft, rSpan)
	k.Op("CBZ", rSpan, k.short)
	k.choose([]shape{{0, 2, 0}, {4, 0, 0}, {4, 2, 0}}, rSpan, func(s shape) {
		m.batch(s)
		k.Op("B", next)
	})
	k.applyShort()

	k.Op("CBNZ", rOpen, hashed)
	k.Call("padded")
	k.Place(hashed)
	k.Op("MOVWU", k.Param("counter"), rTemp)
	k.Op("CBZ", rTemp, finish)
	k.Op("MOVD", k.Param("mac"), rTemp)
	m.Store(rTemp)
	k.Ret()

	k.Place(finish)
	k.Op("MOVD", k.Param("aad_len"), m.T[0])
	k.Op("MOVD", k.Param("src_len"), m.T[1])
	m.Absorb(m.T[0], m.T[1])
	m.Finish(rS0, rS1)
	k.Op("MOVD", k.Param("tag"), rTemp)
	k.Op("STP", a64.Pair(m.H[0], m.H[1]), rTemp.At(0))
	k.Ret()
}

// batch emits one batch. It leaves its output pending, which matters only if
// sealing.
func (m armMAC) batch(s shape) {
	k := m.k
	// hashInput makes the batch's input pending if opening, and places the label.
	hashInput := func(skip a64.Label) {
		k.Op("CBZ", rOpen, skip)
		k.Op("MOVD", rSrc, rCursor)
		k.Op("MOVD", rSpan, rPending)
		k.Place(skip)
	}
	k.start(s)
	k.Op("MOVD", a64.Imm(s.bytes()), rSpan)
	k.Op("SUB", rKeying, rSpan)
	k.Op("CMP", rLeft, rSpan)
	k.Op("CSEL", a64.HI, rLeft, rSpan, rSpan)
	sized := k.NewLabel("sized")
	k.Op("CBNZ", rKeying, sized)
	hashInput(sized)
	m.stitch(s)

	first := true
	for block := range k.keystream(s) {
		if !first {
			k.apply(block)
			continue
		}
		first = false
		keyed, applied := k.NewLabel("keyed"), k.NewLabel("firstApplied")
		k.Op("CBZ", rKeying, keyed)
		m.init()
		hashInput(keyed)
		k.Call("padded")
		k.Op("MOVD", rDst, rCursor)
		k.Op("MOVD", rSpan, rPending)
		k.Op("CBNZ", rKeying, applied)
		k.apply(block)
		k.Place(applied)
		k.Op("MOVD", a64.ZR, rKeying)
	}
}

// init keys Poly1305 from streamRows, and absorbs the additional data.
func (m armMAC) init() {
	m.Comment("Key Poly1305.")
	for i, r := range []a64.R{m.R0, m.R1, rS0, rS1} {
		m.Op("VMOV", streamRows[i/2].D(i%2), r)
	}
	m.Op("MOVD", a64.Word(core.Clamp0), m.T[0])
	m.Op("MOVD", a64.Word(core.Clamp1), m.T[1])
	m.Op("AND", m.T[0], m.R0)
	m.Op("AND", m.T[1], m.R1)
	m.SetKey()
	for _, h := range m.H {
		m.Op("MOVD", a64.ZR, h)
	}
	m.Op("MOVD", m.Param("aad_base"), rCursor)
	m.Op("MOVD", m.Param("aad_len"), rPending)
	m.Call("padded")
}

// stitch emits the twenty rounds. A double round absorbs three blocks while more
// are pending than there are rounds left, then two, and then none. That spreads
// the work evenly, as it must be on Neoverse N1, whose multiplier is as busy as
// its vector pipes.
func (m armMAC) stitch(s shape) {
	done := m.NewLabel("roundsDone")
	m.Op("MOVD", a64.Imm(20), rRounds)
	for _, count := range []int{3, 2, 0} {
		loop, fewer := m.NewLabel("rounds"), m.NewLabel("fewer")
		size := a64.Imm(count * core.BlockSize)
		m.Place(loop)
		switch count {
		case 3:
			m.Op("CMP", rPending.LSR(4), rRounds)
			m.Op("BHS", fewer)
		case 2:
			m.Op("CMP", size, rPending)
			m.Op("BLO", fewer)
		}
		m.Interleave(func() { m.k.vectorRounds(s) }, func() {
			for range count {
				m.Block(rCursor)
			}
		})
		if count > 0 {
			m.Op("SUB", size, rPending)
		}
		m.Op("SUBS", a64.Imm(2), rRounds)
		m.Op("BGT", loop)
		if count > 0 {
			m.Op("B", done)
			m.Place(fewer)
		}
	}
	m.Place(done)
}

// definePadded emits the subroutine that absorbs all that is pending, with zeros
// to fill the last block.
func (m armMAC) definePadded() {
	m.Subroutine("padded", backend.ChaCha20Poly1305.Needs(backend.NEON))
	low, high, piece := m.T[0], m.T[1], m.T[2]
	gathered, done := m.NewLabel("gathered"), m.NewLabel("done")
	m.Blocks(rCursor, rPending)
	m.Op("ANDS", a64.Imm(core.BlockSize-1), rPending)
	m.Op("BEQ", done)

	// The pieces are those in which applyShort stores, so each load is served by
	// one store.
	m.Comment("Gather a short block, from its end.")
	m.Op("MOVD", a64.ZR, low)
	m.Op("MOVD", a64.ZR, high)
	for bit, move := range moves[:3] {
		skip := m.NewLabel("gather")
		m.Op("TBZ", a64.Imm(bit), rPending, skip)
		m.Op("SUB", a64.Imm(1<<bit), rPending)
		m.Op(move, rCursor.Indexed(rPending), piece)
		m.Op("ORR", low.LSL(8<<bit), piece, low)
		m.Place(skip)
	}
	m.Op("CBZ", rPending, gathered)
	m.Op("MOVD", low, high)
	m.Op("MOVD", rCursor.At(0), low)
	m.Op("MOVD", a64.ZR, rPending)
	m.Place(gathered)
	m.Absorb(low, high)
	m.Place(done)
	m.Ret()
}
