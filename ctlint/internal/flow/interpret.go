package flow

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/cfg"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/sink"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/typeset"
)

// order is what a frame needs to interpret a body from first to last.
type order struct {
	loops   cfg.Loops
	once    map[*ssa.BasicBlock]bool // blocks that run at most once
	late    []ssa.Instruction        // calls that may have effects after they return
	erased  []erasure
	retains bool // the current instruction leaves something running, or keeps a reference
	shared  bool // some instruction has done so

	masks
	live          []bool                          // by block: it is not compiled out
	current       ssa.Instruction                 // nil outside a body
	declassifying *declassifiedCall               // the current instruction, if it is one
	covered       map[ssa.Value][]ssa.Instruction // buffers, and the declassified calls that write to them
}

// An erasure is the content that a cell lost by being overwritten in a block.
type erasure struct {
	cell    *heap.Cell
	content taint.Value
	block   *ssa.BasicBlock
}

// interpret runs the body. Memory grows as it goes, so a load does not see a
// store that can only come after it.
func (f *frame) interpret(body *ssa.Function) {
	f.Filter, f.live = f.filterWrite, cfg.Live(body)
	defer func() { f.current = nil }()
	start := len(f.uses)
	regions := cfg.Regions(body)
	if f.precision != fine {
		f.shared = true // a widening works only while it is applied again and again
	} else if f.inOrder(regions) {
		return
	}
	f.uses = f.uses[:start]
	f.iterate(func() {
		for _, r := range regions {
			f.steps(r)
		}
	})
}

// inOrder runs each region until it settles, and reports whether that was enough.
func (f *frame) inOrder(regions []cfg.Region) bool {
	f.once = map[*ssa.BasicBlock]bool{}
	for _, r := range regions {
		f.region(r)
	}
	f.restore(nil)

	// If a late call finds more to write by the end, any load may see that.
	f.Changed, f.once = false, nil
	for _, in := range f.late {
		f.step(in)
	}
	return !f.Changed
}

func (f *frame) steps(r cfg.Region) {
	for _, b := range r.Blocks {
		for _, in := range b.Instrs {
			f.step(in)
		}
	}
}

func (f *frame) region(r cfg.Region) {
	f.restore(r.Blocks[0])
	if r.Loops {
		f.iterate(func() { f.steps(r) })
		return
	}
	f.once[r.Blocks[0]] = true
	for _, in := range r.Blocks[0].Instrs {
		f.current = in
		f.erase(in)
		if _, ok := in.(ssa.CallInstruction); ok {
			f.iterate(func() { f.step(in) }) // the arguments may alias each other
		} else {
			f.step(in)
		}
	}
}

// step interprets an instruction, and the calls that its callees have left open.
func (f *frame) step(in ssa.Instruction) {
	f.current = in
	if !f.live[in.Block().Index] {
		defer f.dropUses(len(f.uses))
	}
	if _, ok := in.(ssa.CallInstruction); !ok {
		f.instr(in)
		f.holdToPromise(in)
		if ret, ok := in.(*ssa.Return); ok {
			f.leaveRefills(ret)
		}
		return
	}
	_, f.retains = in.(*ssa.Go)
	f.declassifying = f.declassifiedCall(in)
	f.instr(in)
	f.dispatchLeftOpen(in)
	if f.declassifying != nil {
		f.coverBuffers(f.declassifying)
		f.declassifying = nil
	}
	f.shared = f.shared || f.retains
	if _, deferred := in.(*ssa.Defer); (deferred || f.retains) && f.once != nil && !slices.Contains(f.late, in) {
		f.late = append(f.late, in)
	}
}

// dropUses forgets the uses from start on, which are in code that is compiled out.
// The directives that they reach may serve another build, so those are not stale.
func (f *frame) dropUses(start int) {
	if !f.e.Marks.Empty() {
		seen := map[*sink.Sink]bool{}
		for _, u := range f.uses[start:] {
			f.e.Excuse(u.To, seen)
			for _, ig := range f.e.Marks.IgnoresAt(u.Pos) {
				ig.Used = true
			}
		}
	}
	f.uses = f.uses[:start]
}

func (f *frame) dispatchLeftOpen(in ssa.Instruction) {
	for i := 0; i < len(f.inherited[in]); i++ {
		f.dispatch(f.inherited[in][i])
	}
}

// erase empties the local buffer that in overwrites whole, if there is one.
func (f *frame) erase(in ssa.Instruction) {
	var buffer ssa.Value
	switch in := in.(type) {
	case *ssa.Store:
		if alloc, ok := in.Addr.(*ssa.Alloc); ok {
			buffer = alloc
		}
	case *ssa.Call:
		if fn, ok := in.Call.Value.(*ssa.Builtin); ok && fn.Name() == "clear" {
			buffer = allocationOf(in.Call.Args[0])
		}
	}
	if buffer == nil || f.shared || !f.once[buffer.(ssa.Instruction).Block()] {
		return
	}
	c, t := f.objects[objectKey{at: buffer}], typeset.Elem(buffer.Type())
	if c != nil && !c.Open && len(c.Content) > 0 && t != nil && typeset.IsData(t) {
		f.erased = append(f.erased, erasure{c, c.Content, in.Block()})
		c.Content = nil
		if _, stores := in.(*ssa.Store); !stores && len(f.masked[c]) > 0 {
			f.noteMasking(c, true)
		}
	}
}

// allocationOf returns the allocation that the slice v visibly spans, or nil.
func allocationOf(v ssa.Value) ssa.Value {
	switch v := v.(type) {
	case *ssa.MakeSlice:
		if v.Len == v.Cap {
			return v
		}
	case *ssa.Slice:
		if v.Low != nil {
			return nil
		}
		alloc, ok := v.X.(*ssa.Alloc)
		if !ok {
			if v.High != nil {
				return nil
			}
			return allocationOf(v.X)
		}
		array, _ := typeset.Elem(alloc.Type()).Underlying().(*types.Array)
		if high, ok := v.High.(*ssa.Const); v.High == nil || ok && array != nil && high.Int64() == array.Len() {
			return alloc
		}
	}
	return nil
}

// restore undoes the erasures that need not have happened on the way to b, or all if b is nil.
func (f *frame) restore(b *ssa.BasicBlock) {
	f.current = nil
	f.erased = slices.DeleteFunc(f.erased, func(e erasure) bool {
		if b != nil && e.block.Dominates(b) {
			return false
		}
		f.Write(e.cell, e.content)
		return true
	})
}
