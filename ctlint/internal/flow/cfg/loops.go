package cfg

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Loops finds the natural loops of a function. The zero value is ready for use.
type Loops struct {
	bodies map[*ssa.BasicBlock]map[*ssa.BasicBlock]bool // by their first block
}

// Innermost returns the blocks of the smallest loop that holds b, or nil.
func (l *Loops) Innermost(b *ssa.BasicBlock) map[*ssa.BasicBlock]bool {
	for head := b; head != nil; head = head.Idom() {
		if body := l.body(head); body[b] {
			return body
		}
	}
	return nil
}

// body returns the blocks below head that lead back to it.
func (l *Loops) body(head *ssa.BasicBlock) map[*ssa.BasicBlock]bool {
	body, ok := l.bodies[head]
	if ok {
		return body
	}
	work := slices.DeleteFunc(slices.Clone(head.Preds), func(b *ssa.BasicBlock) bool { return !head.Dominates(b) })
	if len(work) > 0 {
		body = map[*ssa.BasicBlock]bool{head: true}
	}
	for i := 0; i < len(work); i++ {
		if b := work[i]; !body[b] {
			body[b] = true
			work = append(work, b.Preds...)
		}
	}
	if l.bodies == nil {
		l.bodies = map[*ssa.BasicBlock]map[*ssa.BasicBlock]bool{}
	}
	l.bodies[head] = body
	return body
}
