// Package cfg answers questions about a function's control flow: in which order to
// interpret its blocks, where its loops are, and what can run after what.
package cfg

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A Region is a basic block, or all the blocks of a loop nest, dominators first.
type Region struct {
	Blocks []*ssa.BasicBlock
	Loops  bool
}

// Regions returns the strongly connected components of a function's blocks,
// each before those that it leads to. The algorithm is Tarjan's.
func Regions(fn *ssa.Function) []Region {
	n := len(fn.Blocks)
	number, low, component := make([]int, n), make([]int, n), make([]int, n)
	var stack []int
	visited, found := 0, 0
	var visit func(b *ssa.BasicBlock)
	visit = func(b *ssa.BasicBlock) {
		i, base := b.Index, len(stack)
		visited++
		number[i], low[i] = visited, visited
		stack = append(stack, i)
		for _, next := range slices.Backward(b.Succs) { // so that an early exit comes early
			if number[next.Index] == 0 {
				visit(next)
			}
			if component[next.Index] == 0 {
				low[i] = min(low[i], low[next.Index])
			}
		}
		if low[i] == number[i] {
			found++
			for _, j := range stack[base:] {
				component[j] = found
			}
			stack = stack[:base]
		}
	}
	if fn.Recover != nil {
		visit(fn.Recover)
	}
	visit(fn.Blocks[0])

	regions := make([]Region, found)
	for _, b := range fn.DomPreorder() {
		r := &regions[found-component[b.Index]]
		r.Blocks = append(r.Blocks, b)
		r.Loops = len(r.Blocks) > 1 || slices.Contains(b.Succs, b)
	}
	return regions
}
