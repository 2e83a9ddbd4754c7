package sink

import "go/token"

// An Assumption is something that the analysis accepted without proof.
type Assumption struct {
	Kind   AssumptionKind
	Pos    token.Pos
	Name   string // the function, as types.Func.FullName spells it; empty for Declassified
	Reason string // of a directive that gives one
}

// An AssumptionKind says who vouches for an Assumption.
type AssumptionKind uint8

// The kinds of assumption.
const (
	Declassified    AssumptionKind = iota + 1 // a //ct:declassify
	VarTime                                   // a function marked //ct:vartime
	TableEntry                                // a secret is handed to a function that package known describes
	InterfaceMethod                           // a secret is handed to an unknown implementation of an annotated method
	PublicResult                              // an assembly function's result is marked //ct:public
	Ignored                                   // a //ct:ignore; Name is the rule
	AssumedSecret                             // a //ct:assume of a type
	AssumedConstant                           // a //ct:assume of a function
)

// Trust returns the sink that notes a secret being handed to the named function.
func (g *Graph) Trust(kind AssumptionKind, name string) *Sink {
	key := Assumption{Kind: kind, Name: name}
	if g.trusts[key] == nil {
		g.trusts[key] = &Sink{trust: &key}
	}
	return g.trusts[key]
}
