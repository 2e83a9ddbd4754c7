//go:build !purego

package curve25519

import (
	"math/big"
	"slices"
	"testing"
	"unsafe"

	"github.com/ctcrypto/ctcrypto/internal/backend"
	"github.com/ctcrypto/ctcrypto/internal/cpu"
	"github.com/ctcrypto/ctcrypto/internal/testutil"
)

const laneBound = 1<<51 + 1<<24

// A shape is so many bundles of so many lanes.
type shape struct{ bundles, lanes int }

// A bundled operand is the same values for a kernel and for its twin.
type bundled struct {
	shape
	words    []uint64
	elements []element // by bundle, and then by lane
}

func forKernel[T any](o bundled) *T { return (*T)(unsafe.Pointer(&o.words[0])) }
func forTwin[T any](o bundled) *T   { return (*T)(unsafe.Pointer(&o.elements[0])) }

func (o bundled) limb(element, i int) *uint64 {
	return &o.words[(element/o.lanes*len(limbs{})+i)*o.lanes+element%o.lanes]
}

// value converts an element's limbs by way of math/big.
func (o bundled) value(t *testing.T, element int) *element {
	x := new(big.Int)
	for i := range len(limbs{}) {
		x.Add(x, new(big.Int).Lsh(new(big.Int).SetUint64(*o.limb(element, i)), uint(51*i)))
	}
	w := readWords(toBytes(x.Mod(x, prime)))
	return elementOf(t, w[:])
}

// newBundled fills a shape with edge limbs, next to a guard page.
func newBundled(t *testing.T, r *testutil.Rand, g testutil.Guarded, s shape) bundled {
	n := s.bundles * s.lanes
	memory := testutil.Placements[r.IntN(2)](g, make([]byte, n*int(unsafe.Sizeof(limbs{}))))
	o := bundled{shape: s, words: unsafe.Slice((*uint64)(unsafe.Pointer(&memory[0])), len(memory)/8)}
	for j := range n {
		first, kinds := r.IntN(2), 1+r.IntN(5) // often, every limb is at the same edge
		for i := range len(limbs{}) {
			*o.limb(j, i) = [...]uint64{0, laneBound, r.Uint64N(laneBound), 1<<51 - 1, 1, 1<<51 - 19}[first+r.IntN(kinds)]
		}
		o.elements = append(o.elements, *o.value(t, j))
	}
	return o
}

// eachLane runs a twin on the elements of one lane at a time, and keeps those of
// its first operand.
func eachLane(operands []bundled, twin func(o []bundled)) {
	for lane := range 8 {
		one := make([]bundled, len(operands))
		for i, o := range operands {
			for b := range o.bundles {
				one[i].elements = append(one[i].elements, o.elements[8*b+lane])
			}
		}
		twin(one)
		for b, e := range one[0].elements {
			operands[0].elements[8*b+lane] = e
		}
	}
}

var onePoint, eightPoints = shape{1, 4}, shape{4, 8}

var laneKernels = []struct {
	name     string
	shapes   []shape
	mayAlias bool // the first two operands
	both     func(o []bundled, bit int)
}{
	{"doubleAcross", []shape{onePoint, onePoint}, true, func(o []bundled, _ int) {
		doubleAcross(forKernel[quad](o[0]), forKernel[quad](o[1]))
		doubleElements(forTwin[elementPoint](o[0]), forTwin[elementPoint](o[1]))
	}},
	{"cacheAcross", []shape{onePoint, onePoint, {1, 1}}, false, func(o []bundled, _ int) {
		cacheAcross(forKernel[quad](o[0]), forKernel[quad](o[1]), forKernel[limbs](o[2]))
		cacheElements(forTwin[cached](o[0]), forTwin[elementPoint](o[1]), forTwin[element](o[2]))
	}},
	{"addCachedAcross", []shape{onePoint, onePoint, onePoint}, true, func(o []bundled, bit int) {
		addCachedAcross(forKernel[quad](o[0]), forKernel[quad](o[1]), forKernel[quad](o[2]), uint64(bit))
		addCachedElements(forTwin[elementPoint](o[0]), forTwin[elementPoint](o[1]), forTwin[cached](o[2]), bit)
	}},
	{"ladderStepAcross", []shape{onePoint, {1, 1}}, false, func(o []bundled, bit int) {
		ladderStepAcross(forKernel[quad](o[0]), forKernel[limbs](o[1]), uint64(bit))
		ladderStepElements(forTwin[ladder](o[0]), forTwin[element](o[1]), bit)
	}},
	{"cacheParallel", []shape{eightPoints, eightPoints, {1, 8}}, false, func(o []bundled, _ int) {
		cacheParallel(forKernel[[4]octet](o[0]), forKernel[[4]octet](o[1]), forKernel[octet](o[2]))
		eachLane(o, func(o []bundled) {
			cacheElements(forTwin[cached](o[0]), forTwin[elementPoint](o[1]), forTwin[element](o[2]))
		})
	}},
	{"addAffineParallel", []shape{eightPoints, eightPoints, {3, 8}}, true, func(o []bundled, _ int) {
		addAffineParallel(forKernel[[4]octet](o[0]), forKernel[[4]octet](o[1]), forKernel[[3]octet](o[2]))
		eachLane(o, func(o []bundled) {
			addAffineElements(forTwin[elementPoint](o[0]), forTwin[elementPoint](o[1]), forTwin[affine](o[2]), 0)
		})
	}},
}

// laneRounds skips a test without the kernels, and says how long to run it.
func laneRounds(t *testing.T) int {
	if !cpu.Enabled().Contains(backend.Curve25519.Needs(backend.IFMA)) {
		t.Skip("the kernels are not enabled")
	}
	if testing.Short() {
		return 20
	}
	return 1000
}

// check compares the kernel's elements with the twin's, and their limbs with the bound.
func (o bundled) check(t *testing.T, round int) {
	t.Helper()
	for j := range o.elements {
		got := limbs{*o.limb(j, 0), *o.limb(j, 1), *o.limb(j, 2), *o.limb(j, 3), *o.limb(j, 4)}
		if slices.Max(got[:]) > laneBound || o.value(t, j).Equal(&o.elements[j]) != 1 {
			t.Fatalf("round %d: element %d has the limbs %x, want %x", round, j, got, o.elements[j].Bytes())
		}
	}
}

func TestLaneKernelsMatchTwins(t *testing.T) {
	rounds := laneRounds(t)
	guarded := []testutil.Guarded{testutil.NewGuarded(t, 2048), testutil.NewGuarded(t, 2048), testutil.NewGuarded(t, 2048)}
	for _, k := range laneKernels {
		t.Run(k.name, func(t *testing.T) {
			r := testutil.NewRand(t)
			for round := range rounds {
				var operands []bundled
				for i, s := range k.shapes {
					operands = append(operands, newBundled(t, r, guarded[i], s))
				}
				if k.mayAlias && round&2 != 0 {
					operands[0] = operands[1]
				}
				k.both(operands, round&1)
				for _, o := range operands {
					o.check(t, round)
				}
			}
		})
	}
}

func TestWideStep(t *testing.T) {
	rounds := laneRounds(t)
	r, g := testutil.NewRand(t), testutil.NewGuarded(t, 2048)
	for round := range rounds {
		o := newBundled(t, r, g, shape{1, 8})
		e := o.elements
		u := &e[6] // a spare lane, which the kernel must ignore
		e[4].Multiply(u, &e[2])
		e[5].Multiply(u, &e[3])
		for i := range len(limbs{}) {
			*o.limb(4, i), *o.limb(5, i) = limbsOf(&e[4])[i], limbsOf(&e[5])[i]
		}
		wideStepAcross(forKernel[octet](o), uint64(round&1))
		ladderStepElements(forTwin[ladder](o), u, round&1)
		e[4].Multiply(u, &e[2])
		e[5].Multiply(u, &e[3])
		o.elements = e[:6]
		o.check(t, round)
	}
}

func TestFromLanes(t *testing.T) {
	r, g := testutil.NewRand(t), testutil.NewGuarded(t, 2048)
	for range 200 {
		o := newBundled(t, r, g, onePoint)
		var p Point
		forKernel[lanePoint](o).toPoint(&p)
		for j, got := range p.coordinates() {
			if slices.Max(limbsOf(got)[:]) > 1<<51 || got.Equal(&o.elements[j]) != 1 {
				t.Fatalf("element %d has the limbs %x, want %x", j, *limbsOf(got), o.elements[j].Bytes())
			}
		}
	}
}
