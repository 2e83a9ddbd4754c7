//go:build !purego

package bignum

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/scan"
)

// Vectors only scan tables on arm64.
type vectorModulus struct{}

// prepareVector chooses the table scan, and readies backend.RSA's kernel.
func (m *Modulus) prepareVector(backend.Kernel) { m.scanner, m.vector = scan.New(), vectorModulus{} }

func exp2(zp, xp, ep Nat, p *Modulus, zq, xq, eq Nat, q *Modulus) {
	exp2Reference(zp, xp, ep, p, zq, xq, eq, q)
}

func expPublic(z, x Nat, e uint, m *Modulus) { expPublicReference(z, x, e, m) }
