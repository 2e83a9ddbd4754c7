//go:build !purego

package radix52

import (
	"math/bits"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/ct"
)

// A Modulus is an odd number m, which may be secret, in limbs. It holds no
// pointer. The zero Modulus serves for nothing.
type Modulus struct {
	limbs     int //ct:public
	kernel    backend.Kernel
	inverse   uint64
	value, rr vector // m, and R² mod m
}

// Bits returns log₂ R for a modulus of so many words, or 0 if no kernel takes
// that size.
func Bits(words int) int {
	switch words {
	case 16, 24, 32, 48, 64:
		return words / 4 * 5 * limbBits
	}
	return 0
}

// Set sets m to x, given R² mod x and -1/x mod 2⁶⁴. Bits(len(x)) must not be 0.
func (m *Modulus) Set(kernel backend.Kernel, x, rr []uint, inverse *uint) {
	ct.ClearSlots()
	*m = Modulus{kernel: kernel, limbs: Bits(len(x)) / limbBits, inverse: uint64(*inverse) & limbMask}
	r := ring{lanes: m.limbs, ways: 1}
	r.split(&m.value, 0, x)
	r.split(&m.rr, 0, rr)
}

// fits reports whether the kernels take vectors of so many lanes.
func fits(lanes int) bool { return lanes == 40 || lanes == 60 || lanes == 80 }

// Pairs reports whether m and other can go to [Exp2].
func (m *Modulus) Pairs(other *Modulus) bool { return m.limbs == other.limbs && fits(2*m.limbs) }

// RunsAlone reports whether m can go to [Modulus.ExpVarTimeExponent].
func (m *Modulus) RunsAlone() bool { return fits(m.limbs) }

// Exp2 sets zp to xp^ep mod p, and zq to xq^eq mod q. Bases and results have as
// many words as their modulus. The exponents are secret and of any length.
func Exp2(zp, xp, ep []uint, p *Modulus, zq, xq, eq []uint, q *Modulus) {
	ct.ClearSlots()
	var unaligned [(entries+4)*maxLanes + 7]uint64
	space := align(unaligned[:])
	powers, power, factor := (*table)(space), at(space, entries), at(space, entries+1)
	r := ring{kernel: p.kernel, lanes: 2 * p.limbs, ways: 2, modulus: at(space, entries+2), scaled: at(space, entries+3), inverse: [2]uint64{p.inverse, q.inverse}}
	for i := range p.limbs {
		r.modulus[2*i], r.modulus[2*i+1] = p.value[i], q.value[i]
		factor[2*i], factor[2*i+1] = p.rr[i], q.rr[i]
	}
	r.scale()

	power[0], power[1] = 1, 1
	r.mul(at(space, 0), power, factor)
	r.split(power, 0, xp)
	r.split(power, 1, xq)
	r.mul(at(space, 1), power, factor)
	for i := 2; i < entries; i += 2 {
		*at(space, i) = *at(space, i/2)
		r.square(at(space, i), 1)
		r.mul(at(space, i+1), at(space, i), at(space, 1))
	}

	position := max(64*len(ep)-1, 64*len(eq)-1, 0) / window * window
	r.lookup(ct.NoDump{}, power, powers, digit(ep, position), digit(eq, position))
	for position -= window; position >= 0; position -= window {
		r.lookup(ct.NoDump{}, factor, powers, digit(ep, position), digit(eq, position))
		r.square(power, window)
		r.mul(power, power, factor)
	}

	*factor = vector{1, 1}
	r.mul(power, power, factor)
	r.join(zp, power, 0)
	r.join(zq, power, 1)
	r.wipe(space)
}

// digit returns the window of e that starts at a position.
func digit(e []uint, position int) uint64 { return bitsAt(e, position) & (entries - 1) }

// ExpVarTimeExponent sets z to x^e mod m, for an e of at least 2. Both have as
// many words as m. The time taken depends on e, but not on x or m.
//
//ct:public e
func (m *Modulus) ExpVarTimeExponent(z, x []uint, e uint) {
	ct.ClearSlots()
	var unaligned [5*maxLanes + 7]uint64
	space := align(unaligned[:])
	plain, base, power := at(space, 0), at(space, 1), at(space, 2)
	r := ring{lanes: m.limbs, kernel: m.kernel, ways: 1, modulus: at(space, 3), scaled: at(space, 4), inverse: [2]uint64{m.inverse}}
	*r.modulus = m.value
	r.scale()

	r.split(plain, 0, x)
	r.mul(base, plain, &m.rr)
	*power = *base
	squarings := 1
	for i := bits.Len(e) - 2; i > 0; i-- {
		if e>>i&1 == 1 {
			r.square(power, squarings)
			r.mul(power, power, base)
			squarings = 0
		}
		squarings++
	}
	r.square(power, squarings)
	if e&1 == 0 {
		*plain = vector{1}
	}
	r.mul(power, power, plain) // a plain factor ends the Montgomery form
	r.join(z, power, 0)
	r.wipe(space)
}

// wipe clears r's secrets and its working space. Inlined, the stores could be
// dropped as dead.
//
//go:noinline
func (r *ring) wipe(space []uint64) {
	clear(space)
	clear(r.inverse[:])
}
