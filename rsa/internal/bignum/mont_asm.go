//go:build (amd64 || arm64) && !purego

package bignum

import (
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/scan"
)

type scanner = scan.Scanner

// lookUp is lookUpReference on m's kernel.
func lookUp(_ ct.NoDump, m *Modulus, z, table Nat, index uint) {
	ct.ClearSlots()
	if len(z) >= 4 {
		m.scanner.Select(z.words(), table.words(), uint64(index)+1)
	} else {
		lookUpReference(ct.NoDump{}, z, table, index)
	}
}

func (x Nat) words() []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(&x[0])), len(x))
}

func montMulKernel(_ ct.NoDump, z, x, y Nat, m *Modulus, t *scratch) {
	switch v := m.Nat(); len(v) {
	case 16:
		montMul16(ct.NoDump{}, (*[16]uint)(z), (*[16]uint)(x), (*[16]uint)(y), (*[16]uint)(v), (*[42]uint)(t[:]), m.inverse)
	case 24:
		montMul24(ct.NoDump{}, (*[24]uint)(z), (*[24]uint)(x), (*[24]uint)(y), (*[24]uint)(v), (*[58]uint)(t[:]), m.inverse)
	case 32:
		montMul32(ct.NoDump{}, (*[32]uint)(z), (*[32]uint)(x), (*[32]uint)(y), (*[32]uint)(v), (*[74]uint)(t[:]), m.inverse)
	case 48:
		montMul48(ct.NoDump{}, (*[48]uint)(z), (*[48]uint)(x), (*[48]uint)(y), (*[48]uint)(v), (*[106]uint)(t[:]), m.inverse)
	case 64:
		montMul64(ct.NoDump{}, (*[64]uint)(z), (*[64]uint)(x), (*[64]uint)(y), (*[64]uint)(v), (*[138]uint)(t[:]), m.inverse)
	default:
		montMulRows(ct.NoDump{}, z, x, y, m, t)
	}
}

func montSquareKernel(_ ct.NoDump, z, x Nat, m *Modulus, t *scratch) {
	switch v := m.Nat(); len(v) {
	case 16:
		montSquare16(ct.NoDump{}, (*[16]uint)(z), (*[16]uint)(x), (*[16]uint)(v), (*[42]uint)(t[:]), m.inverse)
	case 24:
		montSquare24(ct.NoDump{}, (*[24]uint)(z), (*[24]uint)(x), (*[24]uint)(v), (*[58]uint)(t[:]), m.inverse)
	case 32:
		montSquare32(ct.NoDump{}, (*[32]uint)(z), (*[32]uint)(x), (*[32]uint)(v), (*[74]uint)(t[:]), m.inverse)
	case 48:
		montSquare48(ct.NoDump{}, (*[48]uint)(z), (*[48]uint)(x), (*[48]uint)(v), (*[106]uint)(t[:]), m.inverse)
	case 64:
		montSquare64(ct.NoDump{}, (*[64]uint)(z), (*[64]uint)(x), (*[64]uint)(v), (*[138]uint)(t[:]), m.inverse)
	default:
		montSquareRows(ct.NoDump{}, z, x, m, t)
	}
}

// Given m0inv = -1/m mod 2^64, each kernel below finds the q < R for which
// s = (xy + qm)/R is whole, and sets z to s if s < m, and otherwise to s - m.
// So z < m if xy < mR. In squaring y is x, and z may be x or y. The scratch t
// overlaps nothing, and is the only other memory that gets a secret.

//go:noescape
func montMul16(_ ct.NoDump, z, x, y, m *[16]uint, t *[42]uint, m0inv uint)

//go:noescape
func montSquare16(_ ct.NoDump, z, x, m *[16]uint, t *[42]uint, m0inv uint)

//go:noescape
func montMul24(_ ct.NoDump, z, x, y, m *[24]uint, t *[58]uint, m0inv uint)

//go:noescape
func montSquare24(_ ct.NoDump, z, x, m *[24]uint, t *[58]uint, m0inv uint)

//go:noescape
func montMul32(_ ct.NoDump, z, x, y, m *[32]uint, t *[74]uint, m0inv uint)

//go:noescape
func montSquare32(_ ct.NoDump, z, x, m *[32]uint, t *[74]uint, m0inv uint)

//go:noescape
func montMul48(_ ct.NoDump, z, x, y, m *[48]uint, t *[106]uint, m0inv uint)

//go:noescape
func montSquare48(_ ct.NoDump, z, x, m *[48]uint, t *[106]uint, m0inv uint)

//go:noescape
func montMul64(_ ct.NoDump, z, x, y, m *[64]uint, t *[138]uint, m0inv uint)

//go:noescape
func montSquare64(_ ct.NoDump, z, x, m *[64]uint, t *[138]uint, m0inv uint)
