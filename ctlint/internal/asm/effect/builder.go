package effect

import (
	"github.com/ctcrypto/ctcrypto/ctlint/internal/finding"
	"github.com/ctcrypto/ctcrypto/internal/asmparse"
)

// A Builder collects the steps of an instruction, which run in order. A method
// that returns a Loc computes into a new temporary, so an instruction with two
// outputs computes both and then sets both. Sizes are in bytes.
//
// Mix is right for any computation. The other operations also keep track of
// where in its object a pointer points.
type Builder struct {
	arch  *Arch
	frame Frame
	code  Code
	instr int32
	temp  Loc
}

// Word is the size of a pointer.
func (b *Builder) Word() int64 { return b.arch.Word }

func (b *Builder) emit(s Step) {
	if s.Instr = b.instr; b.Word() == 4 {
		s.N = int64(int32(s.N))
	}
	b.code.Steps = append(b.code.Steps, s)
}

func (b *Builder) compute(op Op, x, y Loc, n int64) Loc {
	t := b.temp
	if t == ^Loc(0) { // no real instruction has so many operands
		b.Unknown()
		return None
	}
	b.temp++
	b.emit(Step{Op: op, Dst: t, A: x, B: y, N: n})
	return t
}

func (b *Builder) symbol(sym asmparse.Symbol) int64 {
	b.code.Symbols = append(b.code.Symbols, sym)
	return int64(len(b.code.Symbols) - 1)
}

// Set replaces all of dst with x.
func (b *Builder) Set(dst, x Loc) { b.emit(Step{Op: Offset, Dst: dst, A: x}) }

// Insert replaces the low size bytes of dst with x and keeps the rest. To
// replace any other part, Set dst to Mix(dst, x).
func (b *Builder) Insert(dst, x Loc, size int64) {
	b.emit(Step{Op: Insert, Dst: dst, A: dst, B: x, N: size})
}

// Const is the number n.
func (b *Builder) Const(n int64) Loc { return b.compute(Const, None, None, n) }

// Offset is x + n.
func (b *Builder) Offset(x Loc, n int64) Loc { return b.compute(Offset, x, None, n) }

// Add is x + y, in a word.
func (b *Builder) Add(x, y Loc) Loc { return b.compute(Add, x, y, 0) }

// Sub is x - y, in a word.
func (b *Builder) Sub(x, y Loc) Loc { return b.compute(Sub, x, y, 0) }

// And is x & n, which may align a pointer or bound an index.
func (b *Builder) And(x Loc, n int64) Loc { return b.compute(And, x, None, n) }

// Scale is x * n, for n > 0.
func (b *Builder) Scale(x Loc, n int64) Loc {
	if n == 1 {
		return x
	}
	return b.compute(Scale, x, None, n)
}

// Narrow is the low size bytes of x, extended with zeros.
func (b *Builder) Narrow(x Loc, size int64) Loc { return b.compute(Narrow, x, None, size) }

// Mix is any function of xs.
func (b *Builder) Mix(xs ...Loc) Loc {
	var pair [2]Loc
	n := copy(pair[:], xs)
	t := b.compute(Mix, pair[0], pair[1], 0)
	for _, x := range xs[n:] {
		b.emit(Step{Op: Mix, Dst: t, A: t, B: x})
	}
	return t
}

// Select is x or y, as cond decides without a branch.
func (b *Builder) Select(cond, x, y Loc) Loc {
	return b.compute(Taint, b.compute(Either, x, y, 0), cond, 0)
}

// Choose is x in the given cases and y in the others, which cond tells apart.
func (b *Builder) Choose(cases Cases, cond, x, y Loc) Loc {
	either := b.compute(Either, x, y, 0)
	b.code.Steps[len(b.code.Steps)-1].Cases = cases
	return b.compute(Taint, either, cond, 0)
}

// Flag is a function of x that is no pointer, such as a condition flag.
func (b *Builder) Flag(x Loc) Loc { return b.compute(Taint, None, x, 0) }

// Pseudo is the address of m, less any index, if its base is FP, SB or the
// pseudo-register SP. Otherwise it reports false.
func (b *Builder) Pseudo(m asmparse.Mem) (Loc, bool) {
	switch {
	case m.Base == "FP":
		return b.inFrame(Args, m.Offset), true
	case m.Base == "SP" && m.Sym.Name != "":
		return b.inFrame(Locals, m.Offset), true
	case m.Base == "SB":
		return b.Offset(b.compute(Global, None, None, b.symbol(m.Sym)), m.Offset), true
	}
	return None, false
}

func (b *Builder) inFrame(base Op, offset int64) Loc {
	addr := b.compute(base, None, None, offset)
	if !b.arch.FixedOffsets {
		return addr
	}
	return b.Add(addr, b.Sub(b.arch.SP, b.compute(Locals, None, None, b.frame.SP-b.frame.Locals)))
}

// Load is the size bytes at addr. The address leaks.
func (b *Builder) Load(addr Loc, size int64) Loc { return b.compute(Load, addr, None, size) }

// Store replaces the size bytes at addr with x. The address leaks.
func (b *Builder) Store(addr, x Loc, size int64) { b.emit(Step{Op: Store, A: addr, B: x, N: size}) }

// MayStore is a Store that may leave some of the bytes as they were.
func (b *Builder) MayStore(addr, x Loc, size int64) {
	b.emit(Step{Op: MayStore, A: addr, B: x, N: size})
}

// Leak says that the time taken depends on xs.
func (b *Builder) Leak(kind finding.Kind, xs ...Loc) {
	for _, x := range xs {
		b.emit(Step{Op: Leak, A: x, Leak: kind})
	}
}

// Unknown says that the instruction may do anything with any data.
func (b *Builder) Unknown() { b.emit(Step{Op: Unknown}) }

// Call calls sym.
func (b *Builder) Call(sym asmparse.Symbol) { b.emit(Step{Op: Call, N: b.symbol(sym)}) }

// AtMost says that x <= limit if the Branch that comes next is taken, or else if
// it is not. It is optional: it keeps an indexed store from covering the frame.
func (b *Builder) AtMost(x Loc, limit int64, unsigned, ifTaken bool) {
	op := AtMostIfNot
	if ifTaken {
		op = AtMostIfTaken
	}
	b.emit(Step{Op: op, A: x, N: limit, Unsigned: unsigned})
}

// NewFlags says that the flags have been written, and have one of the given cases
// just if x is zero. Pass None if they tell nothing so simple.
func (b *Builder) NewFlags(x Loc, zero Cases) { b.emit(Step{Op: NewFlags, A: x, Cases: zero}) }

// Split follows the given cases apart from the others. No temporary lasts past it.
func (b *Builder) Split(cases Cases) { b.emit(Step{Op: Split, Cases: cases}) }

// SkipUnless goes on with this instruction only in the given cases, which conds
// tell apart. They leak. No temporary lasts past it.
func (b *Builder) SkipUnless(cases Cases, conds ...Loc) {
	b.BranchIn(^cases, asmparse.Target{Index: int(b.instr) + 1}, conds...)
}

// The methods below end an instruction: no step may follow them.

// Branch goes to t or to the next instruction, as conds decide. They leak.
func (b *Builder) Branch(t asmparse.Target, conds ...Loc) { b.BranchIn(0, t, conds...) }

// BranchIn is a Branch that is taken in the given cases.
func (b *Builder) BranchIn(cases Cases, t asmparse.Target, conds ...Loc) {
	b.Leak(finding.Condition, conds...)
	b.emit(Step{Op: Branch, Cases: cases, N: int64(t.Index)})
}

// Jump goes to t.
func (b *Builder) Jump(t asmparse.Target) { b.emit(Step{Op: Jump, N: int64(t.Index)}) }

// JumpVia goes to the address x, which leaks. Only a return is followed.
func (b *Builder) JumpVia(x Loc) {
	b.Leak(finding.Condition, x)
	b.emit(Step{Op: JumpVia, A: x})
}

// TailCall goes to sym, which takes over the arguments and returns to the caller.
func (b *Builder) TailCall(sym asmparse.Symbol) { b.emit(Step{Op: TailCall, N: b.symbol(sym)}) }

// Return goes back to the caller.
func (b *Builder) Return() { b.emit(Step{Op: Return}) }

// Stop goes nowhere: the instruction traps.
func (b *Builder) Stop() { b.emit(Step{Op: Stop}) }
