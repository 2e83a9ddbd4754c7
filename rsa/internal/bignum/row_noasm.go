//go:build !(amd64 || arm64 || 386 || arm) || purego

package bignum

import "github.com/ctcrypto/ctcrypto/internal/ct"

func montMul(z, x, y Nat, m *Modulus, t *scratch) { montGo(ct.NoDump{}, z, x, y, false, m, t) }

func montSquare(z, x Nat, m *Modulus, t *scratch) { montGo(ct.NoDump{}, z, x, x, true, m, t) }
