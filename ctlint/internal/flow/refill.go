package flow

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/cfg"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

// A mask hides all that a cell ever holds, but stands only for what it held when the
// mask was made. So a frame notes where each cell was masked, and what was written to
// it afterwards. That data shows through a mask wherever control can come from the
// write without the cell being declassified or cleared again.
type masks struct {
	masked  map[*heap.Cell][]masking // by root
	refills []refill
}

// A masking is an instruction that makes a masked reference to a cell.
type masking struct {
	cell   *heap.Cell
	at     ssa.Instruction
	renews bool // all that the cell holds there is public
}

// A refill is data that an instruction writes to a cell after a masking.
type refill struct {
	cell *heap.Cell
	at   ssa.Instruction
	data taint.Value
}

// mask returns v as seen through a mask that the current instruction makes.
func (f *frame) mask(v taint.Value, mask taint.Mask) taint.Value {
	if mask&taint.Hiding != 0 && f.current != nil && v.Refers() {
		for _, c := range f.Targets(v) {
			f.noteMasking(c, mask&taint.Declassified != 0)
		}
	}
	return v.Masked(mask)
}

func (f *frame) noteMasking(c *heap.Cell, renews bool) {
	if f.masked == nil {
		f.masked = map[*heap.Cell][]masking{}
	}
	if m := (masking{c, f.current, renews}); !slices.Contains(f.masked[c.Root], m) {
		f.masked[c.Root] = append(f.masked[c.Root], m)
		f.Changed = true
	}
}

// noteWrite records that the current instruction writes v to c, if that is a refill.
func (f *frame) noteWrite(c *heap.Cell, v taint.Value) {
	if f.current == nil || len(f.masked[c.Root]) == 0 {
		return
	}
	data := f.Bits(v)
	if len(data) == 0 {
		return
	}
	i := slices.IndexFunc(f.refills, func(r refill) bool { return r.cell == c && r.at == f.current })
	if i < 0 {
		// Each time that an allocation runs, its cell stands for new memory.
		if !slices.ContainsFunc(f.masked[c.Root], func(m masking) bool {
			return m.cell.Overlaps(c) && cfg.Reaches(m.at, f.current, f.allocation(c.Root))
		}) {
			return
		}
		i, f.refills = len(f.refills), append(f.refills, refill{cell: c, at: f.current})
	}
	if r := &f.refills[i]; !r.data.Covers(data) {
		r.data, f.Changed = r.data.Union(data), true
	}
}

// allocation returns the instruction that makes a root, or nil.
func (f *frame) allocation(root *heap.Cell) ssa.Instruction {
	for key, c := range f.objects {
		if in, ok := key.at.(ssa.Instruction); ok && c == root {
			return in
		}
	}
	return nil
}

// showing calls visit with each refill that shows, at the current instruction, through
// a masked reference in v, which the operand x leads to.
func (f *frame) showing(x ssa.Value, v taint.Value, visit func(refill, taint.Mask)) {
	for _, a := range v {
		if a.Mask()&taint.Hiding == 0 || a.Kind() != taint.Pointer && a.Kind() != taint.Input {
			continue
		}
		f.Spend(len(f.refills) / 8)
		for _, r := range f.refills {
			if !r.cell.Overlaps(f.Cell(a)) {
				continue
			}
			var renewals []ssa.Instruction
			for _, m := range f.masked[r.cell.Root] {
				// A directive on another value may cover another part of the buffer.
				at, _ := m.at.(ssa.Value)
				other := f.isDeclassified(x) && f.isDeclassified(at) && at != x
				if m.renews && !other && r.cell.Within(m.cell) {
					renewals = append(renewals, m.at)
				}
			}
			if !slices.Contains(renewals, r.at) && cfg.Reaches(r.at, f.current, renewals...) {
				visit(r, a.Mask())
			}
		}
	}
}

// withRefills returns v, the value of the operand x, with the data that shows
// through its masks. A callee or a caller may look at any depth.
func (f *frame) withRefills(x ssa.Value, v taint.Value) taint.Value {
	if len(f.refills) == 0 || f.current == nil {
		return v
	}
	visible := v
	switch f.current.(type) {
	case ssa.CallInstruction, *ssa.Return:
		visible = f.Reach(v)
	}
	f.showing(x, visible, func(r refill, _ taint.Mask) { v = v.Union(r.data) })
	return v
}

// leaveRefills accounts, at a return, for the refills that callers could meet only
// through a mask. What is marked public must be so by then.
func (f *frame) leaveRefills(ret *ssa.Return) {
	if len(f.refills) == 0 {
		return
	}
	check := func(holder *heap.Cell, v taint.Value) {
		f.showing(nil, f.Reach(v), func(r refill, mask taint.Mask) {
			if mask&taint.MarkedPublic != 0 {
				f.demand(r.data, f.position(r.at), finding.Cause{Kind: finding.NotPublic, Name: "memory"})
			} else if holder != nil {
				f.Write(holder, r.data)
			}
		})
	}
	for _, result := range ret.Results {
		check(nil, f.values[result])
	}
	for _, c := range f.Cells {
		if c.Root.Open {
			check(c, c.Content)
		}
	}
}
