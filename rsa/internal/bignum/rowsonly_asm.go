//go:build (386 || arm) && !purego

package bignum

import "github.com/ctcrypto/ctcrypto/internal/ct"

// These ports have too few registers for more than a row at a time.

func montMulKernel(_ ct.NoDump, z, x, y Nat, m *Modulus, t *scratch) {
	montMulRows(ct.NoDump{}, z, x, y, m, t)
}

func montSquareKernel(_ ct.NoDump, z, x Nat, m *Modulus, t *scratch) {
	montSquareRows(ct.NoDump{}, z, x, m, t)
}
