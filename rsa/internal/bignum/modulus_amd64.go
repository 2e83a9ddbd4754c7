//go:build !purego

package bignum

import (
	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/scan"
	"github.com/ctcrypto/ctcrypto/rsa/internal/bignum/radix52"
)

type vectorModulus = radix52.Modulus

// prepareVector chooses the table scan, and readies backend.RSA's kernel.
func (m *Modulus) prepareVector(kernel backend.Kernel) {
	ct.ClearSlots()
	m.scanner, m.vector = scan.New(), vectorModulus{}
	if kernel == backend.IFMA { // without it, 52-bit limbs are slower than words
		m.prepareRadix52(kernel)
	}
}

func exp2(zp, xp, ep Nat, p *Modulus, zq, xq, eq Nat, q *Modulus) {
	ct.ClearSlots()
	if p.vector.Pairs(&q.vector) {
		radix52.Exp2(zp, xp, ep, &p.vector, zq, xq, eq, &q.vector)
	} else {
		exp2Reference(zp, xp, ep, p, zq, xq, eq, q)
	}
}

func expPublic(z, x Nat, e uint, m *Modulus) {
	ct.ClearSlots()
	if m.vector.RunsAlone() {
		m.vector.ExpVarTimeExponent(z, x, e)
	} else {
		expPublicReference(z, x, e, m)
	}
}

// prepareRadix52 sets m.vector, if m has a size that it serves. Its R is up to
// 64 bits longer than ours, so R² takes only a short division more.
func (m *Modulus) prepareRadix52(kernel backend.Kernel) {
	ct.ClearSlots()
	n := m.limbs
	size := radix52.Bits(n)
	if size == 0 {
		return
	}
	shift := 2 * (size - n*LimbBits)
	var scale [3]uint
	scale[shift/LimbBits] = 1 << (shift % LimbBits)
	var space [2][4096/LimbBits + len(scale)]uint
	wide, rr := Nat(space[0][:n+len(scale)]), Nat(space[1][:n])
	wide.Mul(m.rr[:n], scale[:])
	rr.Mod(wide, m.Nat())
	m.vector.Set(kernel, m.Nat(), rr, &m.inverse)
	clear(wide)
	clear(rr)
}
