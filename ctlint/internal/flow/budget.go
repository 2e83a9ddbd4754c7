package flow

import (
	"go/token"
	"slices"

	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/heap"
	"github.com/ctcrypto/ctcrypto/ctlint/internal/flow/taint"
)

// A precision says how much of memory a frame keeps apart. A function that costs too
// much is tried again at the next, which may add findings but loses none.
type precision uint8

const (
	fine      precision = iota
	coarse              // short paths, one object for all that a call allocates, and widenings
	abandoned           // the body is not interpreted, and may leak all that it can reach
)

// finest is the precision that is tried first. Only tests change it.
var finest = fine

// maxDepth bounds the number of steps from a root to a cell.
var maxDepth = [...]int{fine: 12, coarse: 6, abandoned: 6}

// The work allowed for a frame, in atoms handled, and the size allowed for its
// summary, in cells and atoms.
const (
	baseBudget     = 1_000_000
	budgetPerInstr = 2_000
	maxSummary     = 32_000
	unlimited      = 1<<31 - 1

	// A package with no directive is most often a dependency that no secret
	// reaches. A function there that has none of its own gets a fraction of the
	// work, and a smaller one once the package has cost lateAfter.
	unmarkedShare = 2
	lateAfter     = 3_000_000
	lateShare     = 50

	// maxUnmarkedSummary takes the place of maxSummary for such a function.
	maxUnmarkedSummary = 4000

	// maxRevisions bounds how often recursion may change a summary at one precision.
	maxRevisions = 12
)

// summarise returns the summary of fn at the highest precision that it can afford.
func (e *engine) summarise(fn *function) *summary {
	fn.precision = max(fn.precision, finest)
	for {
		f := e.newFrame(fn, fn.precision)
		unmarked := e.Marks.Empty() && !fn.hasSecret
		size := maxSummary
		if unmarked {
			size = maxUnmarkedSummary
		}
		for _, b := range fn.body.Blocks {
			f.Budget = min(f.Budget+budgetPerInstr*len(b.Instrs), unlimited/2)
			size += len(b.Instrs)
		}
		switch {
		case fn.precision == abandoned:
			f.Budget, size = unlimited, unlimited
			fn.model = e.conservativeModel(fn)
		case fn.body.Synthetic == "package initializer": // it is called once
			size = unlimited
		case unmarked && e.spent > lateAfter:
			f.Budget /= lateShare
		case unmarked:
			f.Budget /= unmarkedShare
		}
		var s *summary
		allowed := f.Budget
		ok := heap.Within(func() { s = f.run(size) })
		e.spent += allowed - f.Budget
		switch {
		case ok:
			return s
		case unmarked && f.metSecret:
			fn.hasSecret = true
		default:
			fn.precision++
			fn.revisions = 0
		}
	}
}

// maxTargets is the number of cells beyond which a pointer is vague.
const maxTargets = 3

// isVague reports whether a store through p could land in many places.
func (f *frame) isVague(p taint.Value) bool {
	return len(p) > maxTargets || slices.ContainsFunc(p, func(a taint.Atom) bool { return a.Kind() == taint.Pointer && f.Cell(a).Op == heap.OpRest })
}

// widen returns a stand-in for v that has one pointer in place of all of its
// own, since storing many pointers in many places is what makes a frame costly.
// The object it points to trades marked secrets both ways with all that v can reach.
func (f *frame) widen(v taint.Value, pos token.Pos) taint.Value {
	c := f.object(objectKey{at: pos})
	all := f.Reach(v)
	standIn := c.Atom(taint.Pointer).Union(taint.Unknown).Union(f.Bits(all)).Masked(f.Guess)
	f.Write(c, standIn)
	back := f.Deep(c.Atom(taint.Pointer)).DeclaredPart()
	for _, a := range f.Pointers(all) {
		if a.Kind() == taint.Pointer && a.Mask()&taint.MarkedPublic == 0 {
			f.Write(f.Cell(a), back)
		}
	}
	return standIn
}
