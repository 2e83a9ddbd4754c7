package main

import (
	"maps"
	"slices"
)

// An allocator gives registers to values as it emits straight-line code. When none is
// free, it takes that of the value whose next use is furthest away.
type allocator struct {
	to target
	locations
	slots  int           // how many the frame needs
	wanted map[value]int // where values should end up, if that costs nothing

	ahead []operation // not yet emitted
	live  []value     // needed after those
}

// locations says where each value is. It may be both in a register and in memory.
type locations struct {
	holds  []value // by register
	stored map[value]place
}

func (l locations) clone() locations { return locations{slices.Clone(l.holds), maps.Clone(l.stored)} }

func newAllocator(t target) allocator {
	return allocator{to: t, locations: locations{make([]value, t.traits().registers), map[value]place{}}}
}

func (a *allocator) find(v value) place {
	if r := slices.Index(a.holds, v); r >= 0 {
		return place{n: r}
	}
	at, ok := a.stored[v]
	if !ok {
		panic("a value is used after a flush that did not keep it")
	}
	return at
}

// nextUse returns how many operations come before one that needs v, or -1.
func (a *allocator) nextUse(v value) int {
	i := slices.IndexFunc(a.ahead, func(o operation) bool { return o.a == v || o.b == v })
	if i < 0 && slices.Contains(a.live, v) {
		return len(a.ahead)
	}
	return i
}

// release frees the registers and slots of values that have no more use.
func (a *allocator) release(except ...value) {
	dead := func(v value) bool { return !slices.Contains(except, v) && a.nextUse(v) < 0 }
	for r, v := range a.holds {
		if v != 0 && dead(v) {
			a.holds[r] = 0
		}
	}
	maps.DeleteFunc(a.stored, func(v value, at place) bool { return at.base == slotsAt && dead(v) })
}

// evict empties a register, and stores its value unless memory has it.
func (a *allocator) evict(r int) {
	v := a.holds[r]
	if _, ok := a.stored[v]; !ok {
		slot, taken := place{slotsAt, 0}, slices.Collect(maps.Values(a.stored))
		for slices.Contains(taken, slot) {
			slot.n += blockSize
		}
		a.to.move(slot, place{n: r})
		a.stored[v], a.slots = slot, max(a.slots, slot.n/blockSize+1)
	}
	a.holds[r] = 0
}

// take returns a free register for v. It evicts none of locked.
func (a *allocator) take(v value, locked ...value) place {
	if r, ok := a.wanted[v]; ok && a.holds[r] == 0 {
		return place{n: r}
	}
	best, bestScore := 0, -1
	wanted := slices.Collect(maps.Values(a.wanted))
	for r, held := range a.holds {
		score := a.nextUse(held)
		switch {
		case held == 0 && slices.Contains(wanted, r):
			score = len(a.ahead) + 1
		case held == 0:
			return place{n: r}
		case slices.Contains(locked, held):
			continue
		}
		if score > bestScore {
			best, bestScore = r, score
		}
	}
	if a.holds[best] != 0 {
		a.evict(best)
	}
	return place{n: best}
}

// fetch brings v to a register.
func (a *allocator) fetch(v value, locked ...value) place {
	at := a.find(v)
	if !at.inMemory() {
		return at
	}
	r := a.take(v, locked...)
	a.to.move(r, at)
	a.holds[r.n] = v
	return r
}

// run emits operations, after which only live are needed.
func (a *allocator) run(operations []operation, live []value) {
	a.ahead, a.live = operations, live
	two := a.to.traits().twoOperands
	for _, o := range slices.Backward(operations) {
		if r, ok := a.wanted[o.result]; ok && two && o.a != 0 && o.opcode != opRotate {
			a.wanted[o.a] = r
		}
	}
	for a.release(); len(a.ahead) > 0; a.release() {
		o := a.ahead[0]
		a.ahead = a.ahead[1:]
		switch {
		case o.opcode == opLoad:
			r := a.take(o.result)
			a.to.move(r, o.memory)
			a.holds[r.n] = o.result
		case o.opcode == opStore:
			a.to.move(o.memory, a.fetch(o.a))
		case two && o.opcode != opRotate:
			a.overwriting(o)
		default:
			a.preserving(o)
		}
	}
}

// preserving emits an operation that may write any register.
func (a *allocator) preserving(o operation) {
	x, y := a.fetch(o.a, o.b), place{}
	if o.b != 0 {
		y = a.fetch(o.b, o.a)
	}
	var table value // 32-bit ARM looks up in two halves, and the first must not change it
	if o.opcode == opLookUp {
		table = o.a
	}
	a.release(table)
	r := a.take(o.result, table)
	a.to.compute(o.opcode, r, x, y, o.n)
	a.holds[r.n] = o.result
}

// overwriting emits an operation that writes its first operand, or else a copy of that.
func (a *allocator) overwriting(o operation) {
	spent := func(v value) bool { return !a.find(v).inMemory() && a.nextUse(v) < 0 }
	if (o.opcode == opXor || o.opcode == opAnd) && !spent(o.a) && spent(o.b) {
		o.a, o.b = o.b, o.a
	}
	x, y := a.find(o.a), place{}
	r := x
	if !spent(o.a) {
		if r = a.take(o.result, o.b); r != x {
			a.to.move(r, x)
		}
	}
	if o.b != 0 {
		y = a.find(o.b)
	}
	a.to.compute(o.opcode, r, r, y, o.n)
	a.holds[r.n] = o.result
}

// gather brings values to registers, leaves them in no slot, and returns the registers.
func (a *allocator) gather(values []value) (registers []int) {
	for _, v := range values {
		registers = append(registers, a.fetch(v, values...).n)
		if a.stored[v].base == slotsAt {
			delete(a.stored, v)
		}
	}
	return registers
}

// arrange moves values, which are all that is live, to those registers.
func (a *allocator) arrange(values []value, registers []int) {
	for {
		blocked, moved := -1, false
		for i, v := range values {
			switch r, at := registers[i], a.find(v); a.holds[r] {
			case v:
			case 0:
				if a.to.move(place{n: r}, at); !at.inMemory() {
					a.holds[at.n] = 0
				}
				a.holds[r], moved = v, true
			default:
				blocked = r
			}
		}
		if blocked < 0 {
			return
		} else if !moved {
			panic("values wait for each other's registers")
		}
	}
}
