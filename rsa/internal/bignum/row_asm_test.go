//go:build (amd64 || arm64 || 386 || arm) && !purego

package bignum

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/ct"
	"github.com/ctcrypto/ctcrypto/internal/divstep"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// A fence makes operands that touch a guard page, one at a time.
type fence struct{ testutil.Guarded }

func newFence(t *testing.T) fence { return fence{testutil.NewGuarded(t, limbBytes*MaxLimbs)} }

// operand returns n limbs in runs of one edge value, so that carries go far.
func (f fence) operand(r *rand.Rand, n int) Nat {
	memory := testutil.Placements[r.IntN(2)](f.Guarded, make([]byte, limbBytes*n))
	x := Nat(unsafe.Slice((*uint)(unsafe.Pointer(unsafe.SliceData(memory))), n))
	run := 1 << r.IntN(8)
	for i := range x {
		if i > 0 && r.IntN(run) != 0 {
			x[i] = x[i-1]
		} else {
			x[i] = []uint{0, 1, math.MaxInt + 1, math.MaxInt, math.MaxUint - 1, math.MaxUint, math.MaxUint, r.Uint(), r.Uint()}[r.IntN(9)]
		}
	}
	return x
}

func needKernels(t *testing.T) *rand.Rand {
	if !cpu.Enabled().Contains(backend.RSAWords.Needs(backend.Words)) {
		t.Skipf("the kernels need %v", backend.Words)
	}
	return testutil.NewRand(t).Rand
}

func TestRowKernelEqualsReference(t *testing.T) {
	r, zs, xs := needKernels(t), newFence(t), newFence(t)
	for n := range 42 {
		for range 50 {
			y := xs.operand(r, 1)[0]
			z, x := zs.operand(r, n), xs.operand(r, n)
			want := slices.Clone(z)
			if addMul(ct.NoDump{}, want, x, y) != addMulKernel(ct.NoDump{}, z, x, y) || !slices.Equal(z, want) {
				t.Fatalf("adding %x times %x: got %x, want %x, or another carry", x, y, z, want)
			}
		}
	}
}

func TestMontgomeryEqualsReference(t *testing.T) {
	testutil.EachKernel(t, testMontgomery, backend.RSAWords)
}

func testMontgomery(t *testing.T) {
	r, zs, xs, ys := testutil.NewRand(t).Rand, newFence(t), newFence(t), newFence(t)
	m := Modulus{kernel: backend.RSAWords.Select()}
	var space scratch
	for _, n := range []int{1, 2, 7, 8, 9, 16, 17, 24, 32, 33, 48, 64, 65, MaxLimbs} {
		trials := 20000 / n
		if testing.Short() {
			trials = 2
		}
		for range trials {
			// Only these fields are read, and Set would take most of the time.
			m.limbs = n
			copy(m.value[:], zs.operand(r, n))
			m.value[0] |= 1
			m.value[n-1] |= 2
			m.inverse = -uint(divstep.WordInverse(ct.NoDump{}, uint64(m.value[0])))

			x, y := xs.operand(r, n), ys.operand(r, n)
			if r.IntN(8) == 0 {
				copy(y, m.Nat())
				y[0]--
			} else {
				y[n-1] = min(y[n-1], m.value[n-1]-1)
			}
			product, square := make(Nat, n), make(Nat, n)
			montReference(ct.NoDump{}, product, x, y, &m, &space)
			montReference(ct.NoDump{}, square, y, y, &m, &space)

			z := zs.operand(r, n)
			check := func(what string, want Nat) {
				if !slices.Equal(z, want) {
					t.Fatalf("%s for x = %x, y = %x, m = %x: got %x, want %x", what, x, y, m.Nat(), z, want)
				}
			}
			montMul(z, x, y, &m, &space)
			check("xy", product)
			montSquare(z, y, &m, &space)
			check("y²", square)
			copy(z, x)
			montMul(z, z, y, &m, &space)
			check("xy over x", product)
			copy(z, y)
			montMul(z, x, z, &m, &space)
			check("xy over y", product)
			copy(z, y)
			montSquare(z, z, &m, &space)
			check("y² over y", square)
			if space.wipe(&m); space != (scratch{}) {
				t.Fatalf("%d limbs: wiping misses some of the scratch", n)
			}
		}
	}
}
