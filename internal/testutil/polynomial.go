package testutil

import (
	"iter"
	"testing"
	"unsafe"
)

// Polynomial returns 256 integers below a limit. Often all of them are at its two
// ends, where lazy reduction comes nearest to overflow.
func Polynomial[T uint16 | uint32](r *Rand, limit int) (f [256]T) {
	style, period := r.IntN(6), r.IntN(9)
	for i := range f {
		switch style {
		case 0:
			f[i] = T(r.IntN(2) * (limit - 1))
		case 1:
			f[i] = T((^i >> period & 1) * (limit - 1))
		default:
			f[i] = T(r.IntN(limit))
		}
	}
	return f
}

// EveryCoefficient yields polynomials that hold each integer below a limit, in order.
func EveryCoefficient[T uint16 | uint32](limit int) iter.Seq[*[256]T] {
	return func(yield func(*[256]T) bool) {
		var f [256]T
		for first := 0; first < limit; first += len(f) {
			for i := range f {
				f[i] = T(min(first+i, limit-1))
			}
			if !yield(&f) {
				return
			}
		}
	}
}

// A Fence keeps one array, which has no pointers, against a guard page.
type Fence[A any] struct {
	region Guarded
	turn   int
}

// NewFence returns a Fence that lasts as long as the test.
func NewFence[A any](t testing.TB) *Fence[A] {
	return &Fence[A]{region: NewGuarded(t, int(unsafe.Sizeof(*new(A))))}
}

// Put returns a copy of a, which is at each end of the region in turn.
func (f *Fence[A]) Put(a A) *A {
	f.turn++
	placed := Placements[f.turn%2](f.region, unsafe.Slice((*byte)(unsafe.Pointer(&a)), unsafe.Sizeof(a)))
	return (*A)(unsafe.Pointer(&placed[0]))
}
