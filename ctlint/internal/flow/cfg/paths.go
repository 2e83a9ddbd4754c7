package cfg

import (
	"go/constant"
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

// Live reports, by index, which blocks of fn no constant condition rules out.
func Live(fn *ssa.Function) []bool {
	live := make([]bool, len(fn.Blocks))
	var visit func(b *ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		if b == nil || live[b.Index] {
			return
		}
		live[b.Index] = true
		var cond *ssa.Const
		if branch, ok := b.Instrs[len(b.Instrs)-1].(*ssa.If); ok {
			cond, _ = branch.Cond.(*ssa.Const)
		}
		for i, next := range b.Succs {
			if cond == nil || cond.Value == nil || constant.BoolVal(cond.Value) == (i == 0) {
				visit(next)
			}
		}
	}
	visit(fn.Blocks[0])
	visit(fn.Recover)
	return live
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
