package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// wording completes the sentence "the secret ...". NAME stands for Cause.Name.
var wording = [...]struct {
	rule       Rule
	does, cure string
}{
	Condition:   {Branch, "decides a branch", "compute both sides and select with a mask"},
	MinMax:      {Branch, "is an operand of min or max, which may branch", "select with a mask"},
	Element:     {Index, "is used as an index", "read every element and select with a mask"},
	Bound:       {Index, "is used as a slice bound", "keep the length public and mask the contents"},
	MapKey:      {Index, "is used as a map key", "look up by a public identifier"},
	Size:        {Index, "sets the size of an allocation", "allocate for the largest case"},
	Address:     {Index, "is part of an address", "read every candidate and select with a mask"},
	Division:    {Arith, "is an operand of a division", "multiply by a reciprocal and shift"},
	ShiftCount:  {Arith, "is a shift or rotation count", "shift by each power of two and select with a mask"},
	Float:       {Arith, "is a floating-point operand", "use integers"},
	TableArith:  {Arith, "is passed to NAME, which uses a table or branches on some targets", "use shifts and masks"},
	Comparison:  {Compare, "is in a comparison that stops at the first difference", "use subtle.ConstantTimeCompare"},
	Runes:       {Compare, "is converted to or from UTF-8, which branches on each character", "work on bytes"},
	VarTime:     {Call, "is passed to NAME, which takes variable time", "pass it public data only"},
	Unfollowed:  {Call, "is passed to NAME, which is not known to be constant time", "pass it public data only"},
	Unresolved:  {Call, "is passed to NAME, whose target is unknown", "call a known function, or put //ct:secret on the interface method"},
	LeakyCallee: {Call, "is passed to NAME, which leaks it", "pass it public data only, or cure the leak there if the code is yours"},
	TooComplex:  {Call, "reaches NAME, which is too complex to follow", "keep the secret out of it, or review it and add //ct:ignore call with a reason"},
	NotPublic:   {Public, "reaches NAME, which is marked //ct:public", "remove the mark, or declassify what is published"},
	UnknownOp:   {Asm, "may reach an instruction whose effect is not known", "use an instruction that ctlint knows"},
	StrayStore:  {Asm, "is stored in memory that has no Go declaration", "store it in the frame, or through a pointer argument"},
}

func (c Cause) does() string {
	text := strings.ReplaceAll(wording[c.Kind].does, "NAME", cmp.Or(c.Name, "a function value"))
	if c.Instr != "" {
		text += " (" + c.Instr + ")"
	}
	return text
}

func (s Step) String() string {
	s = Names{}.Shorten(s)
	var text string
	switch s.Kind {
	case Origin:
		text = s.Name + " is secret"
	case ComesFrom:
		text = "it comes out of " + s.Name
	case PassedTo:
		text = "it is passed to " + s.Name
	case Leaks:
		text = "it " + s.Cause.does()
	}
	return text
}

func (f Finding) rule() Rule {
	switch {
	case f.InAsm:
		return Asm
	case f.Fault != "":
		return Directive
	}
	return f.Cause.Rule()
}

func (f Finding) message(names Names) string {
	if f.Fault != "" {
		return f.Fault
	}
	subject := "a secret"
	if len(f.Path) > 0 && f.Path[0].Kind == Origin {
		subject += " from " + names.shorten(f.Path[0].Name)
	}
	short := f.Cause
	short.Name = names.shorten(short.Name)
	return fmt.Sprintf("%s %s; %s", subject, short.does(), f.Cause.cure())
}

// Report turns findings into diagnostics: in source order, one for each rule on a line.
func Report(pass *analysis.Pass, findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		p, q := pass.Fset.Position(a.Pos), pass.Fset.Position(b.Pos)
		return cmp.Or(cmp.Compare(p.Filename, q.Filename), cmp.Compare(p.Offset, q.Offset))
	})
	type key struct {
		file string
		line int
		rule Rule
	}
	seen, names := map[key]bool{}, NamesOf(pass.Pkg)
	for _, f := range findings {
		at := pass.Fset.Position(f.Pos)
		k := key{at.Filename, at.Line, f.rule()}
		if seen[k] {
			continue
		}
		seen[k] = true
		d := analysis.Diagnostic{Pos: f.Pos, Category: string(k.rule), Message: fmt.Sprintf("[%s] %s", k.rule, f.message(names))}
		d.SuggestedFixes = suggest(pass, f)
		for _, s := range f.Path {
			pos := cmp.Or(s.Pos, s.Where.pos(pass.Fset), f.Pos)
			d.Related = append(d.Related, analysis.RelatedInformation{Pos: pos, Message: names.Shorten(s).String()})
		}
		pass.Report(d)
	}
}
