package lanes

import (
	"math"
	"slices"
)

// never is the next use of a value that is no longer needed.
const never = math.MaxInt

// Registers decides which values of a straight-line program are in registers, by
// Belady's rule: the one to leave is that whose next use is furthest off.
type Registers[V comparable] struct {
	Holder []V // of each register
	Slots  []V // of the frame

	uses map[V][]int // the steps that have yet to read each value
}

// NewRegisters returns n free registers.
func NewRegisters[V comparable](n int) Registers[V] {
	return Registers[V]{Holder: make([]V, n), uses: map[V][]int{}}
}

// Expect notes the inputs of a step. It takes every step, in order, before the
// first is emitted.
func (r *Registers[V]) Expect(step int, inputs ...V) {
	for _, v := range inputs {
		r.uses[v] = append(r.uses[v], step)
	}
}

// NextUse returns the first step that has yet to read v.
func (r *Registers[V]) NextUse(v V) int { return r.LaterUse(v, -1) }

// LaterUse returns the first use of v after a step.
func (r *Registers[V]) LaterUse(v V, step int) int {
	if i := slices.IndexFunc(r.uses[v], func(use int) bool { return use > step }); i >= 0 {
		return r.uses[v][i]
	}
	return never
}

// Find returns the register that holds v, or -1.
func (r *Registers[V]) Find(v V) int { return slices.Index(r.Holder, v) }

// Victim returns the register that is best reused, the lowest if several are free.
func (r *Registers[V]) Victim() (best int) {
	for i, v := range r.Holder {
		if r.NextUse(v) > r.NextUse(r.Holder[best]) {
			best = i
		}
	}
	return best
}

// Slot returns the frame slot of v, and whether it has just been given one.
func (r *Registers[V]) Slot(v V) (index int, fresh bool) {
	if i := slices.Index(r.Slots, v); i >= 0 {
		return i, false
	}
	if i := slices.IndexFunc(r.Slots, func(old V) bool { return r.NextUse(old) == never }); i >= 0 {
		r.Slots[i] = v
		return i, true
	}
	r.Slots = append(r.Slots, v)
	return len(r.Slots) - 1, true
}

// Finish notes that a step has read its inputs.
func (r *Registers[V]) Finish(inputs []V) {
	for _, v := range inputs {
		r.uses[v] = r.uses[v][1:]
	}
}
