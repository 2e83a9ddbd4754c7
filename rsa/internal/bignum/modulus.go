package bignum

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/divstep"
)

// A Modulus is an odd number m above 1, which may be secret, prepared for
// Montgomery arithmetic with R = 2^(LimbBits·Limbs()). It holds no pointer, and
// is safe for concurrent use once set. Setting it chooses its kernels.
//
// Unless a comment says otherwise, operands and results have exactly Limbs()
// limbs, and are below m.
type Modulus struct {
	limbs   int            //ct:public
	inverse uint           // -1/m modulo 2^LimbBits
	value   [MaxLimbs]uint // m
	r       [MaxLimbs]uint // R mod m, which is 1 in Montgomery form
	rr      [MaxLimbs]uint // R² mod m
	kernel  backend.Kernel // of backend.RSAWords
	scanner scanner        // of backend.TableScan
	vector  vectorModulus  // what backend.RSA's kernel keeps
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
	m.kernel = backend.RSAWords.Select()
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
	m.prepareVector(backend.RSA.Select())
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

// montReference sets z to xy/R mod m, fully reduced, for x < R and y < m: a
// schoolbook product, and then algorithm 14.32 of the Handbook of Applied
// Cryptography.
func montReference(_ ct.NoDump, z, x, y Nat, m *Modulus, t *scratch) {
	n := m.limbs
	clear(t[:n])
	for i := range n {
		t[n+i] = addMul(ct.NoDump{}, t[i:], y, x[i])
	}
	var carry uint
	for i := range n { // add the multiple of m that clears limb i
		top := addMul(ct.NoDump{}, t[i:], m.Nat(), t[i]*m.inverse)
		t[n+i], carry = bits.Add(t[n+i], top, carry)
	}
	reduceOnce(ct.NoDump{}, z, t[n:2*n], carry, m.Nat())
}

// montGo is montMul, or if square is set montSquare, on the kernels that every
// build has. In a square y is x.
func montGo(_ ct.NoDump, z, x, y Nat, square bool, m *Modulus, t *scratch) {
	switch {
	case m.kernel != backend.Unrolled:
		montReference(ct.NoDump{}, z, x, y, m, t)
	case LimbBits == 64 && len(x) == unrolledLimbs:
		montUnrolled(ct.NoDump{}, z, x, y, square, m, t)
	default:
		montColumns(ct.NoDump{}, z, x, y, square, m, t)
	}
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

const (
	maxWindow  = 5
	tableLimbs = 1 << maxWindow * 4096 / LimbBits // longer moduli get narrower windows
)

// Exp sets z to x^e mod m, by fixed windows (the Handbook's algorithm 14.82).
// Neither x nor z is in Montgomery form. The exponent is secret and of any length.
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
	lookUp(ct.NoDump{}, m, power, table, e.window(at, width))
	for at -= width; at >= 0; at -= width {
		for range width {
			montSquare(power, power, m, &t)
		}
		lookUp(ct.NoDump{}, m, factor, table, e.window(at, width))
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

// lookUpReference sets z to the given entry of table, whose entries are as long as
// z and number 8, 16 or 32. It reads them all.
func lookUpReference(_ ct.NoDump, z, table Nat, index uint) {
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

func exp2Reference(zp, xp, ep Nat, p *Modulus, zq, xq, eq Nat, q *Modulus) {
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

func expPublicReference(z, x Nat, e uint, m *Modulus) {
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
