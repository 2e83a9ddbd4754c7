// Package finding defines what ctlint reports, and words it.
package finding

import "go/token"

// A Rule is a kind of finding. Its spelling is public API.
type Rule string

// The rules.
const (
	Branch    Rule = "branch"
	Index     Rule = "index"
	Arith     Rule = "arith"
	Compare   Rule = "compare"
	Call      Rule = "call"
	Public    Rule = "public"
	Asm       Rule = "asm"
	Directive Rule = "directive"
	Compiled  Rule = "compiled"
)

// Rules lists them, each with what it reports.
var Rules = map[Rule]string{
	Branch:    "A secret decides a branch",
	Index:     "A secret is an index, a bound, a map key, a size or an address",
	Arith:     "A secret is an operand of arithmetic that takes variable time",
	Compare:   "A secret is compared or decoded by an operation that stops early",
	Call:      "A secret goes to a function that leaks it or cannot be followed",
	Public:    "A secret reaches something marked public",
	Asm:       "Assembly leaks a secret, or cannot be read",
	Directive: "A //ct: comment is malformed, misplaced or without effect",
	Compiled:  "The compiler made an instruction depend on a secret",
}

// A Cause says what a secret does that it should not.
type Cause struct {
	Kind Kind
	Name string // the function or variable concerned, for the kinds that have one

	// Instr is the instruction concerned, if it is in assembly. The rule is then Asm.
	Instr string

	Elementwise bool // the Condition compares elements in a loop
}

// Rule returns the rule that the cause breaks.
func (c Cause) Rule() Rule {
	if c.Instr != "" {
		return Asm
	}
	return c.Kind.Rule()
}

// A Kind is a way to leak.
type Kind uint8

// The ways to leak.
const (
	Condition Kind = iota + 1
	MinMax
	Element
	Bound
	MapKey
	Size
	Address
	Division
	ShiftCount
	Float
	TableArith
	Comparison
	Runes
	VarTime     // Name is declared or known to take variable time
	Unfollowed  // Name cannot be analysed
	Unresolved  // the callee is not known; Name is the method, if it is one
	LeakyCallee // Name is in another package, and leaks
	TooComplex  // the analysis of Name gave up
	NotPublic   // Name is marked public
	UnknownOp   // the effect of Instr is not known
	StrayStore  // Instr stores it where it cannot be followed
)

// Rule returns the rule that the kind breaks.
func (k Kind) Rule() Rule { return wording[k].rule }

// A Step is one place on the way from a secret's source to its leak.
type Step struct {
	Kind  StepKind
	Name  string    // the secret for Origin, or else the function
	Cause Cause     // for Leaks
	Pos   token.Pos // in the package being checked
	Where Place     // in place of Pos, in any other package
}

// A Place is a position that means the same in every process.
type Place struct {
	File         string
	Line, Column int
}

// pos returns a position in fset that prints as p.
func (p Place) pos(fset *token.FileSet) token.Pos {
	if p.File == "" {
		return token.NoPos
	}
	file := fset.AddFile(p.File, -1, 1)
	file.AddLineColumnInfo(0, p.File, p.Line, p.Column)
	return file.Pos(0)
}

// A StepKind says what happens to the secret at a Step.
type StepKind uint8

// The kinds of step.
const (
	Origin StepKind = iota
	ComesFrom
	PassedTo
	Leaks
)

// A Finding is a leak or a faulty directive.
type Finding struct {
	Pos   token.Pos
	Cause Cause
	Path  []Step // starts with the Origin, if one is known
	Fault string // what is wrong with a directive; if set, only Pos is set besides
	InAsm bool   // the Fault is in an assembly file instead
}
