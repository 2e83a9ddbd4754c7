//go:build (386 || arm) && !purego

package bignum

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// These ports have too few registers for more than a row at a time, and the rest is Go.

func montMulKernel(_ ct.NoDump, z, x, y Nat, m *Modulus, t *scratch) {
	montMulRows(ct.NoDump{}, z, x, y, m, t)
}

func montSquareKernel(_ ct.NoDump, z, x Nat, m *Modulus, t *scratch) {
	montSquareRows(ct.NoDump{}, z, x, m, t)
}

type (
	scanner       struct{}
	vectorModulus struct{}
)

func (m *Modulus) prepareVector(backend.Kernel) { m.scanner, m.vector = scanner{}, vectorModulus{} }

func lookUp(_ ct.NoDump, _ *Modulus, z, table Nat, index uint) {
	lookUpReference(ct.NoDump{}, z, table, index)
}

func exp2(zp, xp, ep Nat, p *Modulus, zq, xq, eq Nat, q *Modulus) {
	exp2Reference(zp, xp, ep, p, zq, xq, eq, q)
}

func expPublic(z, x Nat, e uint, m *Modulus) { expPublicReference(z, x, e, m) }
