//go:build (amd64 || arm64 || 386 || arm) && !purego

package bignum

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// montMul is montReference on m's kernel.
func montMul(z, x, y Nat, m *Modulus, t *scratch) {
	if m.kernel == backend.Words {
		montMulKernel(ct.NoDump{}, z, x, y, m, t)
	} else {
		montGo(ct.NoDump{}, z, x, y, false, m, t)
	}
}

// montSquare is montMul for an x that is y.
func montSquare(z, x Nat, m *Modulus, t *scratch) {
	if m.kernel == backend.Words {
		montSquareKernel(ct.NoDump{}, z, x, m, t)
	} else {
		montGo(ct.NoDump{}, z, x, x, true, m, t)
	}
}

func montMulRows(_ ct.NoDump, z, x, y Nat, m *Modulus, t *scratch) {
	n := m.limbs
	clear(t[:n])
	for i, v := range x[:n] {
		t[n+i] = addMulKernel(ct.NoDump{}, t[i:i+n], y[:n], v)
	}
	reduceRows(ct.NoDump{}, z, m, t)
}

// montSquareRows sums the products of distinct limbs once, and doubles that.
func montSquareRows(_ ct.NoDump, z, x Nat, m *Modulus, t *scratch) {
	n := m.limbs
	clear(t[:n])
	for i, v := range x[:n] {
		t[n+i] = addMulKernel(ct.NoDump{}, t[2*i+1:i+n], x[i+1:n], v)
	}
	var shifted, carry uint
	for i, v := range x[:n] {
		hi, lo := bits.Mul(v, v)
		even, odd := t[2*i], t[2*i+1]
		t[2*i], carry = bits.Add(even<<1|shifted, lo, carry)
		t[2*i+1], carry = bits.Add(odd<<1|even>>(LimbBits-1), hi, carry)
		shifted = odd >> (LimbBits - 1)
	}
	reduceRows(ct.NoDump{}, z, m, t)
}

// reduceRows sets z to t/R mod m, for t < mR.
func reduceRows(_ ct.NoDump, z Nat, m *Modulus, t *scratch) {
	n := m.limbs
	var carry uint
	for i := range n {
		top := addMulKernel(ct.NoDump{}, t[i:i+n], m.value[:n], t[i]*m.inverse)
		t[n+i], carry = bits.Add(t[n+i], top, carry)
	}
	reduceOnce(ct.NoDump{}, z, t[n:2*n], carry, m.Nat())
}

// addMulKernel is addMul, for z and x of one length.
//
//go:noescape
func addMulKernel(_ ct.NoDump, z, x []uint, y uint) (carry uint)
