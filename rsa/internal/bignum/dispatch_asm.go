//go:build (amd64 || arm64) && !purego

package bignum

import (
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	vectorscan "github.com/ctcrypto/ctcrypto/internal/scan"
)

func montMul(z, x, y Nat, m *Modulus, t *scratch) {
	if backend.RSAWords.Select() == backend.Words {
		montMulKernel(ct.NoDump{}, z, x, y, m, t)
	} else {
		montMulGeneric(z, x, y, m, t)
	}
}

func montSquare(z, x Nat, m *Modulus, t *scratch) {
	if backend.RSAWords.Select() == backend.Words {
		montSquareKernel(ct.NoDump{}, z, x, m, t)
	} else {
		montSquareGeneric(z, x, m, t)
	}
}

func scan(_ ct.NoDump, z, table Nat, index uint) {
	ct.ClearSlots()
	if len(z) >= 4 {
		vectorscan.New().Select(z.words(), table.words(), uint64(index)+1)
	} else {
		scanGeneric(ct.NoDump{}, z, table, index)
	}
}

func (x Nat) words() []uint64 {
	return unsafe.Slice((*uint64)(unsafe.Pointer(unsafe.SliceData(x))), len(x))
}
