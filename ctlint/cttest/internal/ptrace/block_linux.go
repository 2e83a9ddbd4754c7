//go:build amd64 || 386

package ptrace

import (
	"fmt"
	"runtime"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/cttest/internal/trace"
)

// A block is a run of instructions whose accesses all follow from the
// registers at its start. Only the last may change the flow.
type block struct {
	instructions []instruction
	writes       regSet
	exits        []uint64 // where it may end, if the code alone tells
}

func (b *block) last() *instruction { return &b.instructions[len(b.instructions)-1] }

// exits returns the addresses that may follow in, or nil if they are unknown.
func (in *instruction) exits() []uint64 {
	switch in.flow {
	case onward:
		return []uint64{in.next}
	case jump:
		return []uint64{in.target}
	case branch:
		return []uint64{in.target, in.next}
	}
	return nil
}

// A program caches the blocks of the code that all forks share.
type program struct {
	blocks map[uint64]*block
	limit  int // on the instructions in a block
}

// clocks lists the functions that run untraced, to their return. They take no
// argument, and retry whenever the kernel's clock ticks during a read.
var clocks = []string{"runtime.nanotime1", "runtime.walltime", "time.now"}

// block returns the block at pc, reading the code from a child if it is new.
func (p *program) block(c *child, pc uint64) (*block, error) {
	if b := p.blocks[pc]; b != nil {
		return b, nil
	}
	function := runtime.FuncForPC(uintptr(pc)).Name()
	if err := trace.Forbidden(pc); err != nil {
		return nil, err
	}
	if slices.Contains(clocks, function) {
		return &block{instructions: []instruction{{pc: pc, flow: ret}}, writes: allRegs}, nil
	}
	b := new(block)
	for at := pc; len(b.instructions) < p.limit; {
		in, err := decode(c.code(at), at)
		if err != nil {
			return nil, fmt.Errorf("%w, at %s", err, trace.Place(at))
		}
		exits := in.exits()
		// A breakpoint inside the block would be hit too early.
		if slices.ContainsFunc(exits, func(exit uint64) bool { return exit >= pc && exit < in.next }) {
			exits = nil
		}
		if at != pc && (exits == nil || in.reads&b.writes != 0 || slices.ContainsFunc(in.selectors, selector.isVector)) {
			break
		}
		b.instructions, b.exits = append(b.instructions, in), exits
		b.writes |= in.writes
		if in.flow != onward {
			break
		}
		at = in.next
	}
	p.blocks[pc] = b
	return b, nil
}
