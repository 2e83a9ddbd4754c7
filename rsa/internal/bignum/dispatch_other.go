//go:build !(amd64 || arm64) || purego

package bignum

import "github.com/ctcrypto/ctcrypto/internal/ct"

func montMul(z, x, y Nat, m *Modulus, t *scratch) { montMulGeneric(z, x, y, m, t) }

func montSquare(z, x Nat, m *Modulus, t *scratch) { montSquareGeneric(z, x, m, t) }

func scan(_ ct.NoDump, z, table Nat, index uint) { scanGeneric(ct.NoDump{}, z, table, index) }
