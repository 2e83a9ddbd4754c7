//go:build (amd64 || arm64) && !purego

package curve25519

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

// An operand is the same values for a kernel and for its twin.
type operand struct {
	words    []uint64
	elements []element
}

func (o operand) w1() *words      { return (*words)(o.words) }
func (o operand) w4() *[16]uint64 { return (*[16]uint64)(o.words) }
func (o operand) e1() *element    { return &o.elements[0] }

func as[T any](o operand) *T { return (*T)(unsafe.Pointer(&o.elements[0])) }

var kernels = []struct {
	name     string
	sizes    []int // of each operand, in elements
	mayAlias bool  // the first two operands
	both     func(o []operand, bit int)
}{
	{"double", []int{4, 4}, true, func(o []operand, _ int) {
		doubleKernel(o[0].w4(), o[1].w4())
		doubleElements(as[elementPoint](o[0]), as[elementPoint](o[1]))
	}},
	{"cache", []int{4, 4, 1}, false, func(o []operand, _ int) {
		cacheKernel(o[0].w4(), o[1].w4(), o[2].w1())
		cacheElements(as[cached](o[0]), as[elementPoint](o[1]), o[2].e1())
	}},
	{"addCached", []int{4, 4, 4}, true, func(o []operand, bit int) {
		addCachedKernel(o[0].w4(), o[1].w4(), o[2].w4(), uint64(bit))
		addCachedElements(as[elementPoint](o[0]), as[elementPoint](o[1]), as[cached](o[2]), bit)
	}},
	{"addAffine", []int{4, 4, 3}, true, func(o []operand, bit int) {
		addAffineKernel(o[0].w4(), o[1].w4(), (*entry)(o[2].words), uint64(bit))
		addAffineElements(as[elementPoint](o[0]), as[elementPoint](o[1]), as[affine](o[2]), bit)
	}},
	{"ladderStep", []int{4, 1}, false, func(o []operand, bit int) {
		ladderStepKernel(o[0].w4(), o[1].w1(), uint64(bit))
		ladderStepElements(as[ladder](o[0]), o[1].e1(), bit)
	}},
	{"square", []int{1}, false, func(o []operand, _ int) {
		squareKernel(o[0].w1())
		o[0].e1().Square(o[0].e1())
	}},
	{"multiply", []int{1, 1}, false, func(o []operand, _ int) {
		multiplyKernel(o[0].w1(), o[1].w1())
		o[0].e1().Multiply(o[0].e1(), o[1].e1())
	}},
}

// newOperand fills n elements with edge values, next to a guard page.
func newOperand(t *testing.T, r *testutil.Rand, g testutil.Guarded, n int) operand {
	memory := testutil.Placements[r.IntN(2)](g, make([]byte, 32*n))
	o := operand{words: unsafe.Slice((*uint64)(unsafe.Pointer(&memory[0])), 4*n)}
	for w := range slices.Chunk(o.words, 4) {
		*(*words)(w) = edgeWords(r)
		o.elements = append(o.elements, *elementOf(t, w))
	}
	return o
}

func TestKernelsMatchTwins(t *testing.T) {
	if !cpu.Enabled().Contains(backend.Curve25519.Needs(backend.Words)) {
		t.Skip("the kernels are not enabled")
	}
	rounds := 3000
	if testing.Short() {
		rounds = 50
	}
	guarded := []testutil.Guarded{testutil.NewGuarded(t, 128), testutil.NewGuarded(t, 128), testutil.NewGuarded(t, 128)}
	for _, k := range kernels {
		t.Run(k.name, func(t *testing.T) {
			r := testutil.NewRand(t)
			for round := range rounds {
				var operands []operand
				for i, n := range k.sizes {
					operands = append(operands, newOperand(t, r, guarded[i], n))
				}
				if k.mayAlias && round&2 != 0 {
					operands[0] = operands[1]
				}
				k.both(operands, round&1)
				for i, o := range operands {
					for j := range o.elements {
						if w := o.words[4*j:][:4]; w[3] > 1<<63 || elementOf(t, w).Equal(&o.elements[j]) != 1 {
							t.Fatalf("round %d: operand %d has %x at %d, want %x", round, i, w, j, o.elements[j].Bytes())
						}
					}
				}
			}
		})
	}
}
