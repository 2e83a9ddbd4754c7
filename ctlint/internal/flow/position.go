package flow

import (
	"go/token"

	"golang.org/x/tools/go/ssa"
)

// position returns the position of instr, or of something near it that has one.
func (f *frame) position(instr ssa.Instruction) token.Pos {
	own := func(instr ssa.Instruction) token.Pos {
		if v, ok := instr.(ssa.Value); ok {
			if m, ok := f.e.Program.Marker(v); ok {
				return m.Pos
			}
		}
		return instr.Pos()
	}
	if pos := own(instr); pos.IsValid() || f.fn.isWrapper() {
		return pos
	}
	if part, ok := instr.(*ssa.Extract); ok {
		return f.position(part.Tuple.(ssa.Instruction))
	}
	pos, passed := token.NoPos, false
	for _, other := range instr.Block().Instrs {
		if passed = passed || other == instr; passed && pos.IsValid() {
			break
		}
		if p := own(other); p.IsValid() {
			pos = p
		}
	}
	if !pos.IsValid() {
		return instr.Parent().Pos()
	}
	return pos
}

// isWrapper reports whether the compiler made fn up, so that it has no source.
func (fn *function) isWrapper() bool {
	return fn.body.Syntax() == nil && fn.body.Name() != "init"
}

// position returns where fn is declared, if it is.
func (fn *function) position() token.Pos {
	if fn.isWrapper() {
		return token.NoPos
	}
	return fn.body.Pos()
}

// somewhere returns pos if it is in the files being checked, or else the package clause.
func (e *engine) somewhere(pos token.Pos) token.Pos {
	if e.inventory.Covers(pos) {
		return pos
	}
	return e.Files[0].Name.Pos()
}
