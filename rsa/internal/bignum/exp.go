package bignum

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
)

const (
	maxWindow  = 5
	tableLimbs = 1 << maxWindow * 4096 / LimbBits // longer moduli get narrower windows
)

// Exp sets z to x^e mod m. Neither x nor z is in Montgomery form. The exponent
// is secret and of any length.
func (m *Modulus) Exp(z, x, e Nat) {
	ct.ClearSlots()
	m.check(len(z), len(x), len(x))
	n := m.limbs
	width := maxWindow
	for n<<width > tableLimbs {
		width--
	}
	var tableSpace [tableLimbs]uint
	var space [2][MaxLimbs]uint
	var t scratch
	table, power, factor := Nat(tableSpace[:n<<width]), Nat(space[0][:n]), Nat(space[1][:n])

	entry := func(i int) Nat { return table[i*n:][:n] }
	copy(entry(0), m.One())
	montMul(entry(1), x, m.rr[:n], m, &t)
	for i := 2; i < 1<<width; i += 2 {
		montSquare(entry(i), entry(i/2), m, &t)
		montMul(entry(i+1), entry(i), entry(1), m, &t)
	}

	at := max(len(e)*LimbBits-1, 0) / width * width
	scan(ct.NoDump{}, power, table, e.window(at, width))
	for at -= width; at >= 0; at -= width {
		for range width {
			montSquare(power, power, m, &t)
		}
		scan(ct.NoDump{}, factor, table, e.window(at, width))
		montMul(power, power, factor, m, &t)
	}
	m.FromMont(z, power)

	clear(table)
	clear(power)
	clear(factor)
	t.wipe(m)
}

// window returns width bits of x, from bit at upwards.
func (x Nat) window(at, width int) uint {
	i, shift := at/LimbBits, at%LimbBits
	return (x.limb(i)>>shift | x.limb(i+1)<<1<<(LimbBits-1-shift)) & (1<<width - 1)
}

// scanGeneric sets z to the given entry of table, whose entries are as long as
// z and number 8, 16 or 32. It reads them all.
func scanGeneric(_ ct.NoDump, z, table Nat, index uint) {
	clear(z)
	n := len(z)
	for i := uint64(0); len(table) > 0; i, table = i+4, table[4*n:] {
		mask := func(j uint64) uint { return uint(ct.Equal(i+j, uint64(index)).Mask()) }
		m0, m1, m2, m3 := mask(0), mask(1), mask(2), mask(3)
		e0, e1, e2, e3 := table[:n], table[n:][:n], table[2*n:][:n], table[3*n:][:n]
		for j := range z {
			z[j] |= e0[j]&m0 | e1[j]&m1 | e2[j]&m2 | e3[j]&m3
		}
	}
}

// Exp2 is p.Exp(zp, xp, ep) and q.Exp(zq, xq, eq), which a kernel may run
// together. The results may not overlap the other half's operands.
func Exp2(zp, xp, ep Nat, p *Modulus, zq, xq, eq Nat, q *Modulus) {
	ct.ClearSlots()
	p.check(len(zp), len(xp), len(xp))
	q.check(len(zq), len(xq), len(xq))
	exp2(zp, xp, ep, p, zq, xq, eq, q)
}

func exp2Generic(zp, xp, ep Nat, p *Modulus, zq, xq, eq Nat, q *Modulus) {
	ct.ClearSlots()
	p.Exp(zp, xp, ep)
	q.Exp(zq, xq, eq)
}

// ExpVarTimeExponent sets z to x^e mod m, for an e of at least 2. Neither x
// nor z is in Montgomery form. The time taken depends on e, but not on x or m.
//
//ct:public e
func (m *Modulus) ExpVarTimeExponent(z, x Nat, e uint) {
	ct.ClearSlots()
	m.check(len(z), len(x), len(x))
	if e < 2 {
		panic("bignum: a public exponent must be at least 2")
	}
	expPublic(z, x, e, m)
}

func expPublicGeneric(z, x Nat, e uint, m *Modulus) {
	ct.ClearSlots()
	n := m.limbs
	var space [2][MaxLimbs]uint
	var t scratch
	base, power := Nat(space[0][:n]), Nat(space[1][:n])
	montMul(base, x, m.rr[:n], m, &t)
	montSquare(power, base, m, &t)
	for i := bits.Len(e) - 2; i > 0; i-- {
		if e>>i&1 == 1 {
			montMul(power, power, base, m, &t)
		}
		montSquare(power, power, m, &t)
	}
	// The last factor, x or 1, is plain, which ends the Montgomery form.
	if e&1 == 1 {
		copy(base, x)
	} else {
		base.SetUint(1)
	}
	montMul(z, base, power, m, &t)
	clear(base)
	clear(power)
	t.wipe(m)
}
