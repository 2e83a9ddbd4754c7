package fieldtest

import (
	"math/big"
	"math/bits"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// limbBits is the size of a limb.
const limbBits = bits.UintSize

// limbs returns the memory of an element, which is exactly its limbs.
func (f field[E, P]) limbs(x P) []uint {
	return unsafe.Slice((*uint)(unsafe.Pointer(x)), 8*unsafe.Sizeof(*x)/limbBits)
}

func (f field[E, P]) fromLimbs(limbs []uint64) P {
	x := P(new(E))
	for i, limb := range limbs {
		f.limbs(x)[i] = uint(limb)
	}
	return x
}

// testLimbs gives the limb code and the kernels operands at the ends of their
// bounds, which SetBytes cannot make, and checks the bounds of each result.
func (f field[E, P]) testLimbs(t *testing.T) {
	n, rInverse := len(f.limbs(new(E))), one
	tight, loose := unsaturated(n, 1, f.p), unsaturated(n, 3, f.p)
	if !f.solinas {
		tight, rInverse = saturated(n, limbBits, f.p), new(big.Int).ModInverse(power(n*limbBits), f.p)
		loose = tight
	}
	value := func(limbs []uint64) *big.Int {
		x := tight.value(limbs)
		return x.Mul(x, rInverse)
	}
	r, samples := testutil.NewRand(t), 1000
	if testing.Short() {
		samples = 20
	}
	for _, op := range append(f.binary(), f.unary()...) {
		in := tight
		switch op.name {
		case "Multiply", "Square":
			in = loose
		case "Add", "Subtract", "Set":
		default:
			continue
		}
		check := func(a, b []uint64) {
			want := op.oracle(new(big.Int), value(a), value(b))
			for into := range 3 { // a dirty receiver, and then each argument
				v := [3]P{f.dirty(t), f.fromLimbs(a), f.fromLimbs(b)}
				op.method(v[into], v[1], v[2])
				var got []uint64
				for _, limb := range f.limbs(v[into]) {
					got = append(got, uint64(limb))
				}
				if excess := new(big.Int).Sub(value(got), want); !tight.holds(got) || excess.Mod(excess, f.p).Sign() != 0 {
					t.Fatalf("%s of limbs %x and %x into element %d gives %x", op.name, a, b, into, got)
				}
				f.check(t, op.name, v[into], want, in.value(a), in.value(b))
			}
		}
		for _, a := range in.corners() {
			for _, b := range in.corners() {
				check(a, b)
			}
		}
		for range samples {
			check(in.sample(r), in.sample(r))
		}
	}
}
