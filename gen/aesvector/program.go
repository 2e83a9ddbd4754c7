package main

import (
	"bytes"
	"slices"
)

// A value is a vector that is computed once. The zero value is none.
type value int

// An operation is one step of straight-line code.
type operation struct {
	opcode
	result, a, b value
	n            int
	memory       place // of a load or a store
}

// constants has the vectors of a file's one table.
type constants [][]byte

func (c constants) bytes() []byte { return slices.Concat(c...) }

// A program is a function being written. Operations on vectors wait until flush,
// which must come before any use of the target, and be told what is still needed.
type program struct {
	target
	allocator
	table   *constants
	pending []operation
	values  value
	named   map[int]value // the constants, by their index in the table
	kept    []value       // constants that stay in registers around a loop
}

func newProgram(t target, table *constants) *program {
	return &program{target: t, allocator: newAllocator(t), table: table, named: map[int]value{}}
}

func (p *program) newValue() value {
	p.values++
	return p.values
}

func (p *program) do(o operation) value {
	o.result = p.newValue()
	p.pending = append(p.pending, o)
	return o.result
}

// constant returns the vector whose byte i is f(i).
func (p *program) constant(f func(i byte) byte) value {
	var data []byte
	for i := range byte(blockSize) {
		data = append(data, f(i))
	}
	i := slices.IndexFunc(*p.table, func(old []byte) bool { return bytes.Equal(old, data) })
	if i < 0 {
		i, *p.table = len(*p.table), append(*p.table, data)
	}
	if p.named[i] == 0 {
		p.named[i] = p.newValue()
		p.stored[p.named[i]] = place{constantsAt, i * blockSize}
	}
	return p.named[i]
}

func (p *program) repeated(b byte) value { return p.constant(func(byte) byte { return b }) }

func (p *program) xor(a value, more ...value) value {
	for _, b := range more {
		a = p.do(operation{opcode: opXor, a: a, b: b})
	}
	return a
}

func (p *program) and(a, b value) value { return p.do(operation{opcode: opAnd, a: a, b: b}) }

func (p *program) left(a value, n int) value  { return p.do(operation{opcode: opLeft, a: a, n: n}) }
func (p *program) right(a value, n int) value { return p.do(operation{opcode: opRight, a: a, n: n}) }

func (p *program) rotate(a value, n int) value { return p.do(operation{opcode: opRotate, a: a, n: n}) }

// lookUp applies f to each byte of index. A byte with its top bit set gives zero.
func (p *program) lookUp(f func(nibble byte) byte, index value) value {
	return p.do(operation{opcode: opLookUp, a: p.constant(f), b: index})
}

// shuffle returns the vector whose byte i is byte from(i) of a.
func (p *program) shuffle(a value, from func(i byte) byte) value {
	return p.do(operation{opcode: opLookUp, a: a, b: p.constant(from)})
}

func (p *program) load(base scalar, offset int) value {
	return p.do(operation{opcode: opLoad, memory: place{base, offset}})
}

func (p *program) store(base scalar, offset int, a value) {
	p.do(operation{opcode: opStore, a: a, memory: place{base, offset}})
}

// flush emits the pending operations. Of their results, only live are left.
func (p *program) flush(live ...value) {
	p.run(schedule(p.pending, p.traits().window), slices.Concat(live, p.kept))
	p.pending = nil
}

// keep holds in registers, from here on, the constants that the code of f uses, as far
// as that leaves room to work. It emits nothing of f. Where a lookup overwrites its
// table, a copy costs as much as a load, so nothing is kept.
func (p *program) keep(f func()) {
	const working = 5
	before := len(p.pending)
	f()
	for _, o := range p.pending[before:] {
		for _, v := range []value{o.a, o.b} {
			if p.stored[v].base == constantsAt && !slices.Contains(p.kept, v) && len(p.kept) < p.traits().registers-working && !p.traits().twoOperands {
				p.kept = append(p.kept, v)
			}
		}
	}
	p.pending = p.pending[:before]
}

// A loop has the registers of the values that a pass starts with.
type loop struct {
	name      string
	registers []int
}

// loop starts one, whose first pass has those values.
func (p *program) loop(name string, carried ...value) loop {
	p.flush(carried...)
	l := loop{name, p.gather(slices.Concat(carried, p.kept))}
	p.label(name)
	return l
}

// endPass puts the next pass's values where l wants them. The jump must follow.
func (p *program) endPass(l loop, carried ...value) {
	p.wanted = map[value]int{}
	for i, v := range slices.Concat(carried, p.kept) {
		p.wanted[v] = l.registers[i]
	}
	p.flush(carried...)
	p.arrange(slices.Concat(carried, p.kept), l.registers)
	p.wanted = nil
}

// finish leaves no secret where a goroutine dump could show it, and returns how many
// slots the frame has.
func (p *program) finish() int {
	p.flush()
	if r := (place{n: 0}); p.slots > 0 {
		p.compute(opXor, r, r, r, 0)
	}
	for i := range p.slots {
		p.move(place{slotsAt, i * blockSize}, place{n: 0})
	}
	p.Ret()
	return p.slots
}

// schedule reorders operations for a core that runs them in order. Each step takes, of
// the next few, the first one that waits least for its operands. No store moves up.
func schedule(operations []operation, window int) (ordered []operation) {
	const latency, never = 4, 1 << 30
	ready := map[value]int{}
	for _, o := range operations {
		ready[o.result] = never
	}
	for now := 0; len(operations) > 0; now++ {
		start := func(i int) int { return max(now, ready[operations[i].a], ready[operations[i].b]) }
		best := 0
		for i, o := range operations[:min(window, len(operations))] {
			if o.opcode != opStore && start(i) < start(best) {
				best = i
			}
		}
		now = start(best)
		ready[operations[best].result] = now + latency
		ordered, operations = append(ordered, operations[best]), slices.Delete(operations, best, best+1)
	}
	return ordered
}
