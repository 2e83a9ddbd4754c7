package bignum

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/divstep"
)

// A Modulus is an odd number m above 1, which may be secret, prepared for
// Montgomery arithmetic with R = 2^(LimbBits·Limbs()). It holds no pointer, and
// is safe for concurrent use once set.
//
// Unless a comment says otherwise, operands and results have exactly Limbs()
// limbs, and are below m.
type Modulus struct {
	limbs   int            //ct:public
	inverse uint           // -1/m modulo 2^LimbBits
	value   [MaxLimbs]uint // m
	r       [MaxLimbs]uint // R mod m, which is 1 in Montgomery form
	rr      [MaxLimbs]uint // R² mod m
	vector  vectorModulus  // what the vector kernels keep
}

// A scratch is working space for montMul and montSquare. Whoever declares one
// wipes it.
type scratch [4*MaxLimbs + dotSpan]uint

func (t *scratch) wipe(m *Modulus) { clear(t[:4*m.limbs+dotSpan]) }

// Set sets m to x, which has 1 to MaxLimbs limbs, and may have leading zeros.
// Arithmetic modulo an even x, or 1, gives meaningless results.
func (m *Modulus) Set(x Nat) { m.set(x, len(x)-1) }

// SetFull is a quicker [Modulus.Set] for an x whose top limb is not zero.
func (m *Modulus) SetFull(x Nat) { m.set(x, 0) }

// set takes an x with at most the given number of leading zero limbs.
func (m *Modulus) set(x Nat, zeros int) {
	n := len(x)
	if n == 0 || n > MaxLimbs {
		panic(wrongLength)
	}
	Nat(m.value[:]).Set(x)
	m.limbs, m.inverse = n, -uint(divstep.WordInverse(ct.NoDump{}, uint64(x[0])))
	ct.ClearSlots()

	// R² is the Montgomery form of R. Division gives that of R's fourth root, or
	// of a lower root that is a power of the base, and squaring does the rest.
	squarings := min(bits.TrailingZeros(uint(n)), 2)
	Nat(m.rr[:]).setPowerOfBase(n+n>>squarings, m.Nat(), zeros)
	for range squarings {
		m.Square(m.rr[:n], m.rr[:n])
	}
	clear(m.r[n:])
	m.FromMont(m.r[:n], m.rr[:n])
	m.prepareVector()
}

// Wipe zeroes m, which is then unset.
func (m *Modulus) Wipe() { *m = Modulus{} }

// Limbs returns the length of m.
func (m *Modulus) Limbs() int { return m.limbs }

// Nat returns m itself, not a copy.
func (m *Modulus) Nat() Nat { return m.value[:m.limbs] }

// One returns 1 in Montgomery form, not a copy.
func (m *Modulus) One() Nat { return m.r[:m.limbs] }

// check panics unless three lengths are that of m, which has been set.
func (m *Modulus) check(a, b, c int) {
	if n := m.limbs; n == 0 || a != n || b != n || c != n {
		panic(wrongLength)
	}
}

// Add sets z to x + y mod m.
func (m *Modulus) Add(z, x, y Nat) {
	m.check(len(z), len(x), len(y))
	carry := z.Add(x, y)
	addIf(ct.NoDump{}, z.Sub(z, m.Nat())&^carry, z, m.Nat())
}

// Sub sets z to x - y mod m.
func (m *Modulus) Sub(z, x, y Nat) {
	m.check(len(z), len(x), len(y))
	addIf(ct.NoDump{}, z.Sub(x, y), z, m.Nat())
}

// Mul sets z to xy/R mod m: the plain product if just one operand is in
// Montgomery form. Here x need not be below m.
func (m *Modulus) Mul(z, x, y Nat) {
	ct.ClearSlots()
	m.check(len(z), len(x), len(y))
	var t scratch
	montMul(z, x, y, m, &t)
	t.wipe(m)
}

// Square sets z to x²/R mod m.
func (m *Modulus) Square(z, x Nat) {
	ct.ClearSlots()
	m.check(len(z), len(x), len(x))
	var t scratch
	montSquare(z, x, m, &t)
	t.wipe(m)
}

// ToMont sets z to xR mod m. Here x need not be below m.
func (m *Modulus) ToMont(z, x Nat) { m.Mul(z, x, m.rr[:m.limbs]) }

// FromMont sets z to x/R mod m. Here x need not be below m.
func (m *Modulus) FromMont(z, x Nat) {
	one := [MaxLimbs]uint{1}
	m.Mul(z, x, one[:m.limbs])
}

// Reduce sets z to x mod m, for x of any length.
func (m *Modulus) Reduce(z, x Nat) {
	ct.ClearSlots()
	m.check(len(z), len(z), len(z))
	n := m.limbs
	var space [2][MaxLimbs]uint
	sum, digit := Nat(space[0][:n]), Nat(space[1][:n])
	// Horner's rule in base R.
	i := max(len(x)-1, 0) / n * n
	sum.Set(x[i:])
	if i == 0 {
		m.Mul(sum, sum, m.One())
	}
	for ; i > 0; i -= n {
		m.ToMont(sum, sum)
		m.Mul(digit, x[i-n:i], m.One())
		m.Add(sum, sum, digit)
	}
	copy(z, sum)
	clear(sum)
	clear(digit)
}
