package cfg

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Dominates reports whether a has always run before b does.
func Dominates(a, b ssa.Instruction) bool {
	if block := a.Block(); block == b.Block() {
		return slices.Index(block.Instrs, a) < slices.Index(block.Instrs, b)
	}
	return a.Block().Dominates(b.Block())
}

// Reaches reports whether to can run after from, with none of avoid in between.
func Reaches(from, to ssa.Instruction, avoid ...ssa.Instruction) bool {
	seen := make([]bool, len(from.Parent().Blocks))
	var walk func(b *ssa.BasicBlock, start int) bool
	walk = func(b *ssa.BasicBlock, start int) bool {
		for _, in := range b.Instrs[start:] {
			if in == to || slices.Contains(avoid, in) {
				return in == to
			}
		}
		return slices.ContainsFunc(b.Succs, func(next *ssa.BasicBlock) bool {
			first := !seen[next.Index]
			seen[next.Index] = true
			return first && walk(next, 0)
		})
	}
	return walk(from.Block(), slices.Index(from.Block().Instrs, from)+1)
}
