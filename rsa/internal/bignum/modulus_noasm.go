//go:build !(386 || amd64 || arm || arm64) || purego

package bignum

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

type (
	scanner       struct{}
	vectorModulus struct{}
)

func (m *Modulus) prepareVector(backend.Kernel) { m.scanner, m.vector = scanner{}, vectorModulus{} }

func montMul(z, x, y Nat, m *Modulus, t *scratch) { montGo(ct.NoDump{}, z, x, y, false, m, t) }

func montSquare(z, x Nat, m *Modulus, t *scratch) { montGo(ct.NoDump{}, z, x, x, true, m, t) }

func lookUp(_ ct.NoDump, _ *Modulus, z, table Nat, index uint) {
	lookUpReference(ct.NoDump{}, z, table, index)
}

func exp2(zp, xp, ep Nat, p *Modulus, zq, xq, eq Nat, q *Modulus) {
	exp2Reference(zp, xp, ep, p, zq, xq, eq, q)
}

func expPublic(z, x Nat, e uint, m *Modulus) { expPublicReference(z, x, e, m) }
